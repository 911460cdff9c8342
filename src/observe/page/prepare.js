// Runs in the page's own world before its scripts, to make renderings repeatable and quick.
import { MOST_ELEMENTS, answerWith, hash } from './census.js';
import { takeOverClock } from './clock.js';
import { watchTemplates } from './drawn.js';
import { watchInternals } from './internals.js';
import { lazyLoader } from './lazy.js';
import { operate } from './operating.js';
import { ignoreRefresh, restrain } from './restraint.js';
import { watchStory } from './stories.js';
import { LOAD_HORIZON_MS, STEP_HORIZON_MS, takeOverTimers } from './timers.js';
import { watchTroubles } from './troubles.js';
import { delegatedBy, watchWiring } from './wiring.js';

/** A longer one may be a countdown, at whose end a notice goes. */
const LONGEST_TRANSITION_MS = 1500;

/** Watches for listeners and scripted animations, which a page cannot be asked about afterwards. */
function watchListeners() {
  const watched = ['click', 'mousedown', 'pointerdown', 'mouseenter', 'mouseover', 'pointerenter', 'submit', 'keydown', 'blur', 'focusout', 'focus', 'focusin', 'hashchange', 'popstate', 'scroll', 'wheel'];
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
  const all = document.getElementsByTagName('*');
  let added = 0;
  const observer = new MutationObserver((records) => {
    count(records, 4);
    // A page past the limit is refused, so it need not finish loading, nor be drawn.
    for (const { addedNodes } of records) for (const node of addedNodes) added += 1 + (node instanceof Element ? node.childElementCount : 0);
    if (added < MOST_ELEMENTS / 10) return;
    added = 0;
    if (all.length <= MOST_ELEMENTS) return;
    observer.disconnect();
    document.documentElement.style.display = 'none';
    stop();
  });
  observer.observe(document, { subtree: true, attributes: true, childList: true });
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
      if (target instanceof Element) for (const type of delegatedBy(target)) if (/^(click|mouseenter|mouseover|pointerenter)$/.test(type)) note(target, type);
    }
    for (const [target, types] of heard) {
      (target instanceof Element ? target : document.documentElement).setAttribute('data-design-loop-listens', [...types].join(' '));
    }
  };
  return { mark, afterFrame: () => count(observer.takeRecords(), 1), restless: () => new Set([...heard].flatMap(([target, types]) => (types.has('restless') ? target : []))) };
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

/** @param {() => boolean} isHeld Whether the page is kept from hearing that its window or medium changed. */
function holdQueries(isHeld) {
  window.matchMedia = new Proxy(matchMedia, {
    apply(real, _, given) {
      const query = Reflect.apply(real, window, given);
      query.addEventListener('change', (/** @type {Event} */ event) => isHeld() && event.stopImmediatePropagation());
      return query;
    },
  });
  window.ResizeObserver = new Proxy(ResizeObserver, {
    construct: (real, [hear], derived) => Reflect.construct(real, [(/** @type {unknown[]} */ ...given) => isHeld() || hear(...given)], derived),
  });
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

/** @type {(seed: number, clockShift: number, properties: string[], isStory: boolean, isProving: boolean, isFile: boolean, hasTemplates: boolean) => void} The properties are those that probes trace. */
export function prepare(seed, clockShift, properties, isStory, isProving, isFile, hasTemplates) {
  Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  let [frozen, isLooking, isHeld] = [false, false, false];
  const [troubles, writeInternals] = [watchTroubles(), watchInternals()];
  // Scrolling for a screenshot, or to a control of our choice, must not restyle the page.
  for (const type of ['scroll', 'resize']) addEventListener(type, (event) => (frozen || (type === 'scroll' && isLooking)) && event.stopImmediatePropagation(), true);
  /** @type {(() => void)[]} */
  const undrawn = [];
  const listeners = watchListeners();
  const clock = takeOverClock(clockShift, (draw) => {
    if (frozen) undrawn.push(draw); else draw();
    listeners.afterFrame();
  });
  /** How much further scripted animations may be hurried. An endless one uses that up. */
  let frameReachMs = LOAD_HORIZON_MS;
  const [lazy, lastSlice, timers, restraint] = [lazyLoader(), watchSlices(), takeOverTimers(clock), restrain()];
  ignoreRefresh(isFile);
  const wiring = isProving ? watchWiring() : null;
  if (isProving) holdQueries(() => isHeld);
  const crafted = ['margin-top', 'margin-bottom', 'padding-top', 'padding-bottom', 'font-size', 'line-height', 'transition-duration', 'border-radius'];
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
    const [hasRun, drawnMs] = [await timers.hurry(), await clock.hurry(frameReachMs)];
    frameReachMs -= drawnMs;
    return hasRun || hasMoved || drawnMs > 0;
  }

  /**
   * @param {boolean} isOurs We chose it, so the page may not write or leave, and does nothing else meanwhile.
   * @param {string} [words] The step draws the same random numbers, whichever were tried before it.
   */
  function beginStep(isOurs, words) {
    if (words) seed = parseInt(hash(words)) % 2147483646 + 1;
    restless ??= listeners.restless();
    [slicePatienceMs, frameReachMs] = [5000, STEP_HORIZON_MS];
    if (isOurs) {
      finishJqueryAnimations();
      timers.dropAll();
      timers.holdLateOnes();
      // Until `endInput`. Else the machine's speed would decide which come between a move, a press and a release.
      timers.pause();
      [restraint.refusals, isLooking] = [new Set(), true];
    }
    timers.beginStep();
  }

  /** @param {boolean} forGood Else `thaw` lets the page go on. */
  function freeze(forGood) {
    finishJqueryAnimations();
    if (forGood) timers.dropAll(); else timers.pause();
    writeInternals();
    listeners.mark();
    frozen = true;
  }

  function thaw() {
    frozen = false;
    for (const draw of undrawn.splice(0)) requestAnimationFrame(draw);
    timers.resume();
  }

  /** @type {(controls: number[], isBuilt: boolean) => Promise<Wire.Operation[]> | never[]} */
  function operateAll(controls, isBuilt) {
    // An animation has drawn as many numbers as it had frames.
    seed = 7;
    clock.stop();
    timers.dropAll();
    timers.holdLateOnes();
    return wiring ? operate(controls, isBuilt, { wiring, restraint, errors: troubles.errors, hurry: () => { timers.beginStep(); return timers.hurry(); } }) : [];
  }

  answerWith({
    wiring: () => wiring?.report(),
    troubles: troubles.all,
    late: timers.lateOnes,
    wake() { frozen = false; timers.beginStep(); timers.hurry(); },
    rest() { finishJqueryAnimations(); frozen = true; timers.dropAll(); },
  });
  const story = isStory ? watchStory() : null;
  const drawn = hasTemplates ? watchTemplates() : null;
  const hold = (/** @type {boolean} */ held) => { isHeld = held; };
  const refusals = () => [...restraint.refusals ?? []];
  Object.defineProperty(window, '__designLoop', { value: { ...lazy, allowLateOnes: timers.allowLateOnes, runLateOnes: timers.runLateOnes, hurry, quiet, beginStep, endInput: timers.resume, freeze, thaw, restraint, refusals, story, drawn, operateAll, hold } });
}
