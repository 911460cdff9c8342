// Repaints texts that axe could not judge, so that screenshots show their letters and what lies behind.
import { finishAnimations, ownOrigin, parentOf } from './elements.js';
import { floats, forgetOpenings, intersect, linesOf, visiblePart } from './geometry.js';

/** @type {Map<number, Element>} By index among the page's sightings. */
const waiting = new Map();
/** @type {(HTMLElement | SVGElement)[]} */
let band = [];
/** @type {Map<HTMLElement | SVGElement, string | null>} */
const ownStyles = new Map();

/**
 * Whether the pixels behind an element differ from what visitors see, or keep changing.
 * @param {Element} element
 * @param {boolean} offline
 * @returns {boolean}
 */
function isMisleading(element, offline) {
  const box = element.getBoundingClientRect();
  const behind = document.elementsFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  for (let /** @type {Element | null} */ at = element; at; at = parentOf(at)) behind.push(at);
  const isOutside = (/** @type {string} */ image) => [...image.matchAll(/url\("(https?:[^"]*)/g)].some(([, url]) => !url.startsWith(ownOrigin()));
  return getComputedStyle(element).backgroundClip === 'text' || behind.some((other) => other.matches('video,iframe')
    || (other instanceof HTMLImageElement && !other.naturalWidth)
    || (offline && [null, '::before', '::after'].some((part) => isOutside(getComputedStyle(other, part).backgroundImage))));
}

/** @type {Map<Element, boolean>} */
const filtered = new Map();

/** @type {(element: Element | null) => boolean} Whether a filter or a blend changes its colours. A shadow or a blur does not. */
export function isFiltered(element) {
  if (element && !filtered.has(element)) {
    const { filter, mixBlendMode } = getComputedStyle(element);
    filtered.set(element, /\b(opacity|brightness|contrast|invert|grayscale|sepia|saturate|hue-rotate)\(/.test(filter) || mixBlendMode !== 'normal' || isFiltered(parentOf(element)));
  }
  return element !== null && filtered.get(element) === true;
}

/** @type {Map<number, Element>} */
const queued = new Map();
/** @type {Set<number>} Those that are to be read again, in the middle of the window. */
const veiled = new Set();

/** @type {(index: number, element: Element) => void} */
export const queueForInk = (index, element) => { waiting.set(index, element); queued.set(index, element); };

/**
 * For texts that something lay over. Each gets one more look.
 * @param {number[]} indexes
 * @returns {number[]} Those that will get it.
 */
export function lookAgain(indexes) {
  return indexes.filter((index) => {
    const element = queued.get(index);
    return element && queued.delete(index) && waiting.set(index, element) && veiled.add(index);
  });
}

/** @type {(element: Element) => Wire.Area[]} */
const boxesOf = (element) => (element.matches('input,select,textarea') ? [element.getBoundingClientRect()] : linesOf(element));

/**
 * Paints the band's letters thick and in one colour; `null` gives them their own look back.
 * @param {string | null} color
 */
export function inkBand(color) {
  // No script can finish the transition of a placeholder, which a screenshot would catch halfway.
  const roots = new Set(band.filter((element) => element.matches(':placeholder-shown')).map((element) => /** @type {Document | ShadowRoot} */ (element.getRootNode())));
  const still = new CSSStyleSheet();
  still.replaceSync('::placeholder { transition: none !important }');
  for (const root of roots) root.adoptedStyleSheets.push(still);
  for (const element of band) {
    if (!ownStyles.has(element)) ownStyles.set(element, element.getAttribute('style'));
    const own = ownStyles.get(element);
    if (own) element.setAttribute('style', own); else element.removeAttribute('style');
    const paint = element instanceof SVGElement ? { fill: color, stroke: color, 'stroke-width': '1.5px' }
      : { '-webkit-text-fill-color': color, '-webkit-text-stroke': `1.5px ${color}`, 'text-decoration-color': 'transparent' };
    for (const [name, value] of color ? Object.entries(paint) : []) element.style.setProperty(name, value, 'important');
  }
  finishAnimations();
  for (const root of roots) root.adoptedStyleSheets.pop();
}

/**
 * Whether an element lies in a box that is closed to nothing, as in a collapsed menu.
 * @param {Element | null} element
 * @returns {boolean}
 */
export function isFoldedAway(element) {
  if (!element || element.matches('html,body')) return false;
  const { overflow, position, display } = getComputedStyle(element);
  const { width, height } = element.getBoundingClientRect();
  if (/hidden|clip/.test(overflow) && !['inline', 'contents'].includes(display) && Math.min(width, height) < 1) return true;
  return !['absolute', 'fixed'].includes(position) && isFoldedAway(parentOf(element));
}

/** @type {(element: Element) => Wire.Area[]} */
const boxesInSight = (element) => boxesOf(element)
  .map((box) => intersect(intersect(box, visiblePart(parentOf(element))), { left: 0, top: 0, right: innerWidth, bottom: innerHeight }))
  .filter((box) => box.right - box.left > 2 && box.bottom - box.top > 4);

/**
 * Whether the window shows a text, clear of any bar that only the scrolling has put over it.
 * @param {Element} element
 * @returns {boolean}
 */
function isInSight(element) {
  const [box] = boxesInSight(element);
  const top = box && document.elementFromPoint((box.left + box.right) / 2, (box.top + box.bottom) / 2);
  return Boolean(top) && (floats(element) || !floats(top));
}

/**
 * Returns the waiting texts that the window shows, after scrolling to the next if it shows none.
 * @param {boolean} offline
 * @returns {Wire.Band}
 */
export function nextBand(offline) {
  inkBand(null);
  const inSight = () => [...waiting].filter(([index, element]) => !veiled.has(index) && isInSight(element));
  let chosen = inSight();
  for (const first of chosen.length ? [] : [...waiting].slice(0, 1)) {
    first[1].scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
    forgetOpenings();
    veiled.delete(first[0]);
    chosen = inSight();
    waiting.delete(first[0]);
  }
  for (const [index] of chosen) waiting.delete(index);
  const readable = chosen.filter(([, element]) => !isMisleading(element, offline));
  band = readable.map(([, element]) => /** @type {HTMLElement} */ (element));
  const texts = readable.map(([sighting, element]) => ({ sighting, boxes: boxesInSight(element), is_filtered: isFiltered(element) }));
  return { texts, scroll: [scrollX, scrollY], more: waiting.size > 0 };
}
