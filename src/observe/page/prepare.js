// Runs in the page's own world before its scripts, to make renderings repeatable and quick.
import { restrain } from './restraint.js';
import { watchStory } from './stories.js';
import { takeOverTimers } from './timers.js';

const MOST_PANELS = 5;
/** A longer one may be a countdown, at whose end a notice goes. */
const LONGEST_TRANSITION_MS = 1500;

/** @param {number} shift Milliseconds by which the page's clock runs ahead. */
function shiftClock(shift) {
  const now = Date.now.bind(Date);
  Date.now = () => now() + shift;
  window.Date = new Proxy(Date, { construct: (real, given, derived) => Reflect.construct(real, given.length ? given : [Date.now()], derived) });
}

/**
 * Watches for listeners and scripted animations, which a page cannot be asked about afterwards.
 * @param {(draw: () => void) => void} unlessFrozen
 */
function watchListeners(unlessFrozen) {
  const watched = ['click', 'mousedown', 'pointerdown', 'mouseenter', 'mouseover', 'submit', 'keydown', 'blur', 'focusout', 'focus', 'focusin', 'hashchange', 'popstate'];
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
    unlessFrozen(() => draw(time));
    count(observer.takeRecords(), 1);
  });
  const add = EventTarget.prototype.addEventListener;
  /** @type {(this: EventTarget, ...given: Parameters<typeof add>) => void} */
  EventTarget.prototype.addEventListener = function addEventListener(type, ...rest) {
    if (watched.includes(type)) note(this instanceof Element ? this : document, type);
    return add.call(this ?? window, type, ...rest);
  };
  /** Writes them on their elements, where the isolated world can read them. */
  const mark = () => {
    for (const target of [window, document, ...document.querySelectorAll('*')]) {
      for (const type of watched) if (Reflect.get(target, `on${type}`)) note(target instanceof Element ? target : document, type);
    }
    for (const [target, types] of heard) {
      (target instanceof Element ? target : document.documentElement).setAttribute('data-design-loop-listens', [...types].join(' '));
    }
  };
  return { mark, restless: () => new Set([...heard].flatMap(([target, types]) => (types.has('restless') ? target : []))) };
}

/**
 * Scrolls through the page, if it has anything that waits to be scrolled to.
 * @returns {(withPanels: boolean) => Promise<boolean>} Tells whether it did.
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
  return async (withPanels) => {
    const lazy = [...document.querySelectorAll('[loading=lazy]')];
    for (const element of lazy) element.setAttribute('loading', 'eager');
    if (!observes && !document.querySelector('[data-src],[data-aos],[data-lazy],.wow')) return lazy.length > 0;
    /** @type {(element: Element) => boolean} */
    const isPanel = (element) => element.clientHeight > 0 && element.scrollHeight > element.clientHeight * 1.1 && /auto|scroll/.test(getComputedStyle(element).overflowY);
    const panels = withPanels ? [...document.querySelectorAll('body,body *')].filter(isPanel).slice(0, MOST_PANELS) : [];
    for (const panel of [document.scrollingElement ?? document.documentElement, ...panels]) {
      // As far as it reached at first: an endless list would grow for ever.
      const { scrollHeight, scrollTop } = panel;
      const step = Math.max(Math.min(panel.clientHeight, innerHeight) * 0.9, scrollHeight / 40, 1);
      for (let top = 0; top < scrollHeight + step; top += step) {
        panel.scrollTo({ top: top < scrollHeight ? top : panels.includes(panel) ? scrollTop : 0, behavior: 'instant' });
        await new Promise((resume) => { frame(() => frame(resume)); });
      }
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

/** Takes what a step has set in motion to its end, and tells whether there was anything. */
function finishTransitions() {
  finishJqueryAnimations();
  const running = document.getAnimations().filter((own) => own.playState === 'running' && own.timeline === document.timeline
    && own.playbackRate !== 0 && Number(own.effect?.getComputedTiming().endTime) <= LONGEST_TRANSITION_MS);
  for (const animation of running) animation.finish();
  return running.length > 0;
}

/** @type {(seed: number, clockShift: number, properties: string[], isStory: boolean) => void} The properties are those that probes trace. */
export function prepare(seed, clockShift, properties, isStory) {
  Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  if (clockShift) shiftClock(clockShift);
  let frozen = false;
  // Scrolling for a screenshot, or to a control of our choice, must not restyle the page.
  for (const type of ['scroll', 'resize']) addEventListener(type, (event) => (frozen || (type === 'scroll' && restraint.refusals)) && event.stopImmediatePropagation(), true);
  /** @type {(() => void)[]} */
  const undrawn = [];
  const listeners = watchListeners((draw) => (frozen ? undrawn.push(draw) : draw()));
  const [reveal, lastSlice, timers, restraint] = [lazyLoader(), watchSlices(), takeOverTimers(), restrain()];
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

  /** How long a page may go on rendering in slices, over all waits. */
  let slicePatienceMs = 5000;
  /** @type {Set<EventTarget> | null} Once steps are taken: what moved by itself before the first. */
  let restless = null;

  /**
   * Resolves once the DOM has kept its shape for `quietMs`, or after `limitMs` beyond the time spent in slices.
   * @param {number} quietMs
   * @param {number} limitMs
   */
  async function quiet(quietMs, limitMs) {
    const start = performance.now();
    let changed = start;
    const observer = new MutationObserver((records) => {
      if (records.some(({ target }) => !restless?.has(target))) changed = performance.now();
    });
    observer.observe(document, { subtree: true, childList: true, characterData: true, ...restless && { attributeFilter: ['style', 'class'] } });
    await Promise.race([document.fonts.ready, timers.wait(limitMs)]);
    for (let [patience, isQuiet] = [limitMs, false]; !isQuiet && performance.now() - start < patience;) {
      const began = performance.now();
      await timers.wait(10);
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

  /** Tells whether anything was waiting. */
  async function hurry() {
    const hasMoved = restless !== null && finishTransitions();
    return await timers.hurry() || hasMoved;
  }

  /** @param {boolean} isOurs We chose it, so the page may not write or leave, and does nothing else meanwhile. */
  function beginStep(isOurs) {
    restless ??= listeners.restless();
    slicePatienceMs = 5000;
    if (isOurs) {
      finishJqueryAnimations();
      timers.dropAll();
      timers.holdLateOnes();
      restraint.refusals = new Set();
    }
    timers.beginStep();
  }

  /** @param {boolean} forGood Else `thaw` lets the page go on. */
  function freeze(forGood) {
    finishJqueryAnimations();
    if (forGood) timers.dropAll(); else timers.pause();
    listeners.mark();
    frozen = true;
  }

  function thaw() {
    frozen = false;
    for (const draw of undrawn.splice(0)) requestAnimationFrame(draw);
    timers.resume();
  }

  const story = isStory ? watchStory() : null;
  const refusals = () => [...restraint.refusals ?? []];
  Object.defineProperty(window, '__designLoop', { value: { hurry, quiet, reveal, beginStep, freeze, thaw, restraint, refusals, story } });
}
