// Notes what goes wrong in a page: script errors, failed requests, and what a policy refuses. Runs in the page's own world.

/** @type {(error: any) => string} Without numbers and short words, as a minifier names things anew in each build. */
const gistOf = (error) => String(error?.message ?? error).slice(0, 200).replace(/\d+/g, '0').replace(/(?<![\w$])[\w$]{1,2}(?=[.(]| is )/g, '…').toWellFormed();

/** @type {(address: string) => string} */
function placeOf(address) {
  const url = URL.parse(address, location.href);
  return url?.origin === location.origin ? url.pathname : url?.host ?? '';
}

/** @returns {{all: () => string[], errors: string[]}} Each completes "it …". */
export function watchTroubles() {
  /** @type {string[][]} */
  const [errors, refused] = [[], []];
  /** @type {Map<string, number>} */
  const violations = new Map();
  const resources = performance.getEntriesByType.bind(performance, 'resource');
  performance.setResourceTimingBufferSize(2000);
  addEventListener('error', (event) => {
    const { target } = event;
    if (event instanceof ErrorEvent) errors.push(`caused the script error "${gistOf(event)}"`);
    else if (target instanceof HTMLLinkElement || target instanceof HTMLScriptElement) refused.push(`kept ${placeOf('src' in target ? target.src : target.href)} from loading`);
  }, true);
  addEventListener('unhandledrejection', ({ reason }) => errors.push(`caused the script error "${gistOf(reason)}"`));
  addEventListener('securitypolicyviolation', ({ effectiveDirective, disposition }) => {
    if (disposition !== 'enforce') return;
    const number = (violations.get(effectiveDirective) ?? 0) + 1;
    violations.set(effectiveDirective, number);
    refused.push(`broke the content security policy (${effectiveDirective}${number > 1 ? `, ${number} times` : ''})`);
  }, true);
  const requests = () => /** @type {PerformanceResourceTiming[]} */ (resources()).flatMap(({ name, responseStatus }) => {
    if (!name.startsWith(`${location.origin}/`)) return name.startsWith('http') ? `sent a request to ${placeOf(name)}` : [];
    return responseStatus >= 400 ? `asked for ${placeOf(name)}, which failed` : [];
  });
  return { errors, all: () => [...new Set([...errors, ...refused, ...requests()])] };
}
