// Keeps a page from writing and from leaving while we look around by ourselves. Runs in the page's own world.

/**
 * @param {any} owner
 * @param {string} name
 * @param {(self: any, given: any[], carryOn: () => unknown) => unknown} instead
 */
function intercept(owner, name, instead) {
  if (typeof owner?.[name] !== 'function') return;
  owner[name] = new Proxy(owner[name], { apply: (real, self, given) => instead(self, given, () => Reflect.apply(real, self, given)) });
}

/**
 * @typedef {object} Restraint
 * @property {Set<Wire.Refusal> | null} refusals
 * @property {(deed: Wire.Deed, given: unknown) => void} [hold] Is told of each request, and then not even one that reads is sent.
 */

/** @type {(method: unknown) => boolean} */
const reads = (method) => /^(GET|HEAD)$/i.test(String(method));

/**
 * Installed before the page's scripts can keep the real functions, and idle until `refusals` is set.
 * @returns {Restraint} Shared with the page's own frames.
 */
export function restrain() {
  /** @type {Restraint} */
  let shared = { refusals: null };
  try {
    if (top && top !== self) shared = Reflect.get(top, '__designLoop').restraint;
  } catch {
    // A frame of another site, in which nothing is operated.
  }
  /** @type {(refusal: Wire.Refusal | null, answer?: unknown) => Parameters<typeof intercept>[2]} With no refusal, nothing that is shown can depend on it. */
  const refuse = (refusal, answer) => (_, given, carryOn) => {
    if (!shared.refusals) return carryOn();
    if (refusal) shared.hold?.(refusal === 'write' ? 'writes' : 'leaves', given);
    if (refusal) shared.refusals.add(refusal);
    return answer;
  };

  intercept(window, 'fetch', (self, [input, init], carryOn) => {
    /** @type {(name: string) => unknown} */
    const option = (name) => init?.[name] ?? input?.[name];
    if (shared.hold) {
      shared.hold(reads(option('method') ?? 'GET') ? 'reads' : 'writes', [input, option('method'), option('body')]);
      return new Promise(() => {});
    }
    if (!shared.refusals || reads(option('method') ?? 'GET')) return carryOn();
    const isElsewhere = URL.parse(input?.url ?? input, location.href)?.origin !== location.origin;
    const isBeacon = isElsewhere && (option('keepalive') || option('mode') === 'no-cors');
    return refuse(isBeacon ? null : 'write', new Promise(() => {}))(self, [], carryOn);
  });
  const writing = new WeakSet();
  intercept(XMLHttpRequest.prototype, 'open', (request, [method, address], carryOn) => {
    shared.hold?.(reads(method) ? 'reads' : 'writes', [method, address]);
    if (reads(method)) writing.delete(request); else writing.add(request);
    return carryOn();
  });
  intercept(XMLHttpRequest.prototype, 'send', (request, given, carryOn) => (writing.has(request) ? refuse('write')(request, given, carryOn) : shared.hold || carryOn()));
  intercept(Navigator.prototype, 'sendBeacon', refuse(null, true));
  for (const name of ['WebSocket', 'RTCDataChannel']) {
    // An answer to the server's own message, such as a ping, is not the doing of the control that is being tried.
    intercept(Reflect.get(window, name)?.prototype, 'send', (socket, given, carryOn) => refuse(Reflect.get(window, 'event')?.target === socket ? null : 'write')(socket, given, carryOn));
  }
  // What a worker does with a message cannot be seen from here.
  for (const name of ['Worker', 'ServiceWorker', 'BroadcastChannel']) intercept(Reflect.get(window, name)?.prototype, 'postMessage', refuse(null));
  const port = Object.getOwnPropertyDescriptor(Reflect.get(window, 'SharedWorker')?.prototype ?? {}, 'port');
  if (port) {
    const toWorkers = new WeakSet();
    intercept(port, 'get', (_, __, carryOn) => { toWorkers.add(/** @type {MessagePort} */ (carryOn())); return carryOn(); });
    Object.defineProperty(SharedWorker.prototype, 'port', port);
    intercept(MessagePort.prototype, 'postMessage', (own, given, carryOn) => (toWorkers.has(own) ? refuse(null)(own, given, carryOn) : carryOn()));
  }

  intercept(window, 'open', refuse('departure', null));
  intercept(window, 'print', () => {});
  for (const name of ['back', 'forward', 'go']) intercept(History.prototype, name, refuse('departure'));
  Reflect.get(window, 'navigation')?.addEventListener('navigate', (/** @type {any} */ event) => {
    const to = new URL(event.destination.url);
    /** @type {(hash: string) => string} */
    const route = (hash) => hash.match(/^#\/[^?]*/)?.[0] ?? '';
    const stays = event.destination.sameDocument && to.pathname === location.pathname && route(to.hash) === route(location.hash);
    shared.hold?.(stays ? 'content' : 'leaves', to);
    if (!shared.refusals || stays || (top !== self && !event.formData)) return;
    shared.refusals.add(event.formData ? 'write' : 'departure');
    event.preventDefault();
  });
  return shared;
}

/**
 * A `<meta>` may not take the page away while it is measured. One that at once leads to another page of the site is a redirect, and is followed.
 * @param {boolean} isFile No server decides what the page says, so it is no login that sends this visitor alone to another site.
 */
export function ignoreRefresh(isFile) {
  Reflect.get(window, 'navigation')?.addEventListener('navigate', (/** @type {any} */ event) => {
    const refreshes = [...document.querySelectorAll('meta[http-equiv=refresh i]')].flatMap((meta) => {
      const [, delay, address] = meta.getAttribute('content')?.match(/^\s*([\d.]+)[\s;,]*(?:url\s*=\s*)?['"]?([^'"]*)/i) ?? [];
      return delay ? { delay: parseInt(delay) || 0, to: URL.parse(address.trim(), document.baseURI) } : [];
    });
    const { delay, to } = refreshes.find((own) => own.to?.href === event.destination.url) ?? {};
    if (to && !event.userInitiated && (delay || to.href === location.href || (isFile && to.origin !== location.origin))) event.preventDefault();
  });
}
