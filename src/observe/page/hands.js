// Lets a probe use the real keyboard and pointer: it says what it wishes done, and waits until the page has settled.
import { pointOn } from './acting.js';
import { describe, finishAnimations } from './elements.js';
import { lookAgain } from './exposure.js';
import { focused } from './focus.js';
import { selectorsAround } from './judge.js';

/** @type {(wish: Wire.Wish) => void} */
let tell = () => {};
/** @type {(error: unknown) => void} */
let fail = () => {};
/** @type {(wasRefused: boolean) => void} */
let resume = () => {};
/** @type {Wire.Brief} */
let brief;
/** @type {Wire.Errand} */
let given;

export const errand = () => given;

/** @type {() => Promise<Wire.Wish>} */
const nextWish = () => new Promise((resolve, reject) => { [tell, fail] = [resolve, reject]; });

/**
 * @param {Wire.Errand} task
 * @param {Wire.Brief} settings
 * @param {() => Promise<Wire.Sighting[]>} work
 */
export function begin(task, settings, work) {
  [given, brief, kept.scope] = [task, settings, undefined];
  const first = nextWish();
  work().then((done) => tell({ done }), (error) => fail(error));
  return first;
}

/** @param {boolean} wasRefused The last wish would have made the page write or leave. */
export function goOn(wasRefused) {
  const next = nextWish();
  resume(wasRefused);
  return next;
}

let refusals = 0;
/** How often the page has been kept from writing or leaving. What it shows after that proves nothing. */
export const countRefusals = () => refusals;

/** @param {Wire.Wish} wish */
async function have(wish) {
  const wasRefused = await new Promise((resolve) => { resume = resolve; tell(wish); });
  refusals += Number(wasRefused);
  finishAnimations();
  lookAgain();
}

/** @type {(chord: string) => Promise<void>} */
export const press = (chord) => have({ press: chord });

/** @type {(ms: number) => Promise<void>} Runs the page's long timers that are due by then. */
export const linger = (ms) => have({ linger: ms });

export const parkPointer = () => have({ hover: [-10, -10] });

/** @type {(point: [number, number]) => Promise<void>} */
export const hoverAt = (point) => have({ hover: point });

/**
 * Tells whether the pointer could get at it.
 * @param {Element} element
 * @param {'click' | 'hover'} gesture
 */
export async function point(element, gesture) {
  if (!Array.isArray(pointOn(element))) element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
  const at = pointOn(element);
  if (Array.isArray(at)) await have(gesture === 'click' ? { click: at } : { hover: at });
  return Array.isArray(at);
}

/** @param {Element | null} element Gets the focus as if by the keyboard. With none, the focus is taken away. */
export async function focusOn(element) {
  if (element) {
    element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    /** @type {HTMLElement} */ (element).focus({ preventScroll: true });
  } else {
    /** @type {HTMLElement | null} */ (focused())?.blur();
  }
  await have('settle');
}

/** @typedef {Pick<Seen, 'element' | 'noted'>} Noted */

/** @type {(element: Element) => Noted} Describes it now, as it may be gone by the time that it is reported. */
export const noted = (element) => ({ element, noted: { described: describe(element), sparedBy: selectorsAround(brief, element) } });

/**
 * For what several probes read, and only the first may do.
 * @template T
 * @param {() => T} work
 * @returns {() => T}
 */
export function once(work) {
  /** @type {[T] | undefined} */
  let done;
  return () => (done ??= [work()])[0];
}
