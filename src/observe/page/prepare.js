// Runs in the page's own world before its scripts, to make renderings repeatable and quick.

/** @param {number} shift Milliseconds by which the page's clock runs ahead. */
function shiftClock(shift) {
  const now = Date.now.bind(Date);
  Date.now = () => now() + shift;
  window.Date = new Proxy(Date, { construct: (real, given, derived) => Reflect.construct(real, given.length ? given : [Date.now()], derived) });
}

/**
 * Watches for listeners and scripted animations, which a page cannot be asked about afterwards.
 * @param {() => boolean} isFrozen
 * @returns {() => void} Writes them on their elements, where the isolated world can read them.
 */
function watchListeners(isFrozen) {
  const watched = ['click', 'submit', 'keydown', 'blur', 'focusout', 'focus', 'focusin', 'hashchange', 'popstate'];
  /** @type {Map<EventTarget, Set<string>>} */
  const heard = new Map();
  /** @type {(target: EventTarget, type: string) => void} */
  const note = (target, type) => { heard.set(target, (heard.get(target) ?? new Set()).add(type)); };
  /** @type {WeakMap<Node, number>} What a script restyles again and again is being animated. */
  const restyled = new WeakMap();
  /** @type {(records: MutationRecord[], enough: number) => void} */
  const count = (records, enough) => {
    for (const { target: changed, attributeName } of records) {
      // A chart is animated by changing or replacing its shapes, and moves as a whole.
      const redraws = attributeName ? !/^(class|data-|aria-)/.test(attributeName) : document.readyState === 'complete';
      const drawing = changed instanceof SVGElement && redraws ? changed.ownerSVGElement : null;
      const target = drawing ?? (attributeName === 'style' ? changed : null);
      if (!target) continue;
      restyled.set(target, (restyled.get(target) ?? 0) + 1);
      if ((restyled.get(target) ?? 0) >= enough && target !== document.body && target !== document.documentElement) note(target, 'restless');
    }
  };
  const observer = new MutationObserver((records) => count(records, 4));
  observer.observe(document, { subtree: true, attributes: true, childList: true });
  const frame = window.requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (draw) => frame((time) => {
    if (!isFrozen()) draw(time);
    count(observer.takeRecords(), 1);
  });
  const add = EventTarget.prototype.addEventListener;
  /** @type {(this: EventTarget, ...given: Parameters<typeof add>) => void} */
  EventTarget.prototype.addEventListener = function addEventListener(type, ...rest) {
    if (watched.includes(type)) note(this instanceof Element ? this : document, type);
    return add.call(this ?? window, type, ...rest);
  };
  return () => {
    for (const target of [window, document, ...document.querySelectorAll('*')]) {
      for (const type of watched) if (Reflect.get(target, `on${type}`)) note(target instanceof Element ? target : document, type);
    }
    for (const [target, types] of heard) {
      (target instanceof Element ? target : document.documentElement).setAttribute('data-design-loop-listens', [...types].join(' '));
    }
  };
}

/**
 * Scrolls through the page, if it has anything that waits to be scrolled to.
 * @returns {() => Promise<boolean>} Tells whether it did.
 */
function lazyLoader() {
  let observes = false;
  const { observe } = IntersectionObserver.prototype;
  /** @type {(this: IntersectionObserver, target: Element) => void} */
  IntersectionObserver.prototype.observe = function watch(target) {
    observes = true;
    observe.call(this, target);
  };
  const frame = window.requestAnimationFrame.bind(window);
  return async () => {
    const lazy = [...document.querySelectorAll('[loading=lazy]')];
    for (const element of lazy) element.setAttribute('loading', 'eager');
    if (!observes && !document.querySelector('[data-src],[data-aos],[data-lazy],.wow')) return lazy.length > 0;
    // As far as it reached at first: an endless list would grow for ever.
    const { scrollHeight } = document.documentElement;
    const step = Math.max(innerHeight * 0.9, scrollHeight / 40);
    for (let top = 0; top < scrollHeight + step; top += step) {
      scrollTo({ top: top < scrollHeight ? top : 0, behavior: 'instant' });
      await new Promise((resume) => { frame(() => frame(resume)); });
    }
    return true;
  };
}

/**
 * React renders and hydrates in slices, each of which asks for the next through a message, and shows nothing until the last.
 * @returns {() => number} When that was last done.
 */
function watchSlices() {
  let last = -Infinity;
  MessagePort.prototype.postMessage = new Proxy(MessagePort.prototype.postMessage, {
    apply: (post, port, given) => {
      last = performance.now();
      return Reflect.apply(post, port, given);
    },
  });
  return () => last;
}

/** They run on timers, and would be frozen at another point each time. */
function finishJqueryAnimations() {
  try {
    Reflect.get(window, 'jQuery')?.(':animated').stop(false, true);
  } catch {
    // A build without effects, or the error of a callback of the page's.
  }
}

/** @type {(seed: number, clockShift: number, properties: string[]) => void} The properties are those that probes trace. */
export function prepare(seed, clockShift, properties) {
  Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  if (clockShift) shiftClock(clockShift);
  let frozen = false;
  // Scrolling for a screenshot must not restyle the page.
  for (const type of ['scroll', 'resize']) addEventListener(type, (event) => frozen && event.stopImmediatePropagation(), true);
  const [markListeners, reveal, lastSlice] = [watchListeners(() => frozen), lazyLoader(), watchSlices()];
  const crafted = ['margin-top', 'margin-bottom', 'padding-top', 'padding-bottom', 'font-size', 'line-height', 'transition-duration'];
  for (const name of new Set(['outline', 'border', 'opacity', 'gradient', ...crafted, ...properties])) {
    CSS.registerProperty({ name: `--dl-${name}`, syntax: '*', inherits: false });
  }

  // Stamps must not inherit: the element that has one is the one that the declaration matched.
  for (const role of ['color', 'background', 'fill']) {
    CSS.registerProperty({ name: `--dl-${role}`, syntax: '*', inherits: false });
    CSS.registerProperty({
      name: `--dl-${role}-value`, syntax: '<color>', inherits: false, initialValue: 'transparent',
    });
  }

  /** Timers due this long after the load are run at once rather than waited for. */
  const HORIZON_MS = 2000;
  const MOST_HURRIED = 200;
  /** How long a page may go on rendering in slices, over all waits. */
  let slicePatienceMs = 5000;
  const realTimeout = window.setTimeout.bind(window);
  const realClear = window.clearTimeout.bind(window);
  /** @type {Map<number, {due: number, isPrompt: boolean, run: () => void}>} */
  const pending = new Map();
  /** From the first hurry on only timers move it, so that a slow machine runs the same ones as a fast one. */
  let clock = NaN;
  let horizon = Infinity;
  const now = () => clock || performance.now();

  Object.assign(window, {
    /** @type {(handler: TimerHandler, delay?: number, ...rest: unknown[]) => number} */
    setTimeout: (handler, delay, ...rest) => {
      if (typeof handler !== 'function') return realTimeout(handler, delay);
      const run = () => {
        clock = Math.max(clock, pending.get(id)?.due ?? 0);
        pending.delete(id);
        handler.apply(window, rest);
      };
      const id = realTimeout(run, delay);
      pending.set(id, { due: now() + (Number(delay) || 0), isPrompt: !(Number(delay) > 1), run });
      return id;
    },
    /** @type {(id: number) => void} */
    clearTimeout: (id) => {
      pending.delete(id);
      realClear(id);
    },
  });
  window.clearInterval = window.clearTimeout;

  /** @type {(ms: number) => Promise<void>} */
  const pause = (ms) => new Promise((resume) => realTimeout(resume, ms));

  /** @param {number} id */
  function runEarly(id) {
    realClear(id);
    try {
      pending.get(id)?.run();
    } catch {
      // The page's own error, as it would have been had we waited.
    }
  }

  // Over a network, `load` comes after the timers that have no delay, such as jQuery's `ready`. On loopback they race.
  document.addEventListener('readystatechange', () => {
    if (document.readyState !== 'complete') return;
    let ran = 0;
    for (const [id, { isPrompt }] of pending) if (isPrompt && ran++ < MOST_HURRIED) runEarly(id);
  });

  /** Runs the timers that are due soon, in order; tells whether there were any. */
  async function hurry() {
    clock = now();
    horizon = Math.min(horizon, clock + HORIZON_MS);
    let ran = 0;
    for (; ran < MOST_HURRIED; ran++) {
      const [next] = [...pending].sort(([, a], [, b]) => a.due - b.due);
      if (!next || next[1].due > horizon) break;
      runEarly(next[0]);
      await Promise.resolve();
    }
    return ran > 0;
  }

  /**
   * Resolves once the DOM has kept its shape for `quietMs`, or after `limitMs` beyond the time spent in slices.
   * @param {number} quietMs
   * @param {number} limitMs
   */
  async function quiet(quietMs, limitMs) {
    const start = performance.now();
    let changed = start;
    const observer = new MutationObserver(() => { changed = performance.now(); });
    observer.observe(document, { subtree: true, childList: true, characterData: true });
    await Promise.race([document.fonts.ready, pause(limitMs)]);
    for (let [patience, isQuiet] = [limitMs, false]; !isQuiet && performance.now() - start < patience;) {
      const began = performance.now();
      await pause(10);
      // Against the pause's start, as on a busy machine the pause may outlast `quietMs`.
      if (slicePatienceMs > 0 && lastSlice() > began - quietMs) {
        changed = performance.now();
        slicePatienceMs -= changed - began;
        patience += changed - began;
      }
      isQuiet = performance.now() - changed >= quietMs;
    }
    observer.disconnect();
  }

  /** Stops every timer, so that the page holds still while it is measured. */
  function freeze() {
    finishJqueryAnimations();
    for (let id = realTimeout(() => {}); id > 0; id--) realClear(id);
    pending.clear();
    markListeners();
    frozen = true;
  }

  Object.defineProperty(window, '__designLoop', { value: { hurry, quiet, reveal, freeze } });
}
