import { tidy } from '../../../observe/page/elements.js';
import { exposed } from '../../../observe/page/exposure.js';
import { says } from '../../../observe/page/languages.js';

/** @type {(host: string) => string} */
const siteOf = (host) => host.split('.').slice(-2).join('.');

/** @type {(link: Element) => boolean} What WCAG counts as its context says more than it does. */
const hasContext = (link) => tidy(link.closest('p,li,td,dd')?.textContent).length > tidy(link.textContent).length + 10;

/** @type {Probe} */
export function probe() {
  const links = [...exposed()].filter((own) => own instanceof HTMLAnchorElement).filter((own) => /^https?:/.test(own.href) && !own.matches('[aria-label],[aria-labelledby],[aria-describedby],[title]'));
  const elsewhere = links.flatMap((element) => {
    const words = tidy(element.textContent);
    const shown = /^(https?:\/\/|www\.)\S+$/i.test(words) ? URL.parse(words.replace(/^www/i, 'https://www'))?.hostname : undefined;
    // The site's own address is not known here.
    return shown && element.origin !== location.origin && siteOf(shown) !== siteOf(element.hostname) ? { element, detail: `The link says ${shown}, and leads to ${element.hostname}` } : [];
  });
  const generic = links.filter((own) => says('generic_link', tidy(own.textContent), own) && !hasContext(own));
  const alike = [...Map.groupBy(generic, (own) => tidy(own.textContent).toLowerCase())].filter(([, own]) => new Set(own.map((link) => link.href)).size > 1);
  return [...elsewhere, ...alike.flatMap(([words, own]) => own.map((element) => ({ element, detail: `Several links say only "${tidy(element.textContent)}", and lead to different places`, cause: words })))];
}
