// What a visitor can get at: not hidden, folded away, off the canvas, inert, or under a veil.
import { everyElement, forgetElements, isShown, parentOf } from './elements.js';
import { forgetTexts, intersect, shownTexts } from './geometry.js';

/** The share of the window that a veil covers. */
const VEILED = 0.9;
const BOUNDLESS = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

/** @type {(area: Wire.Area) => boolean} */
const hasRoom = ({ left, top, right, bottom }) => right > left && bottom > top;
const wholeWindow = () => ({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });

/** @type {(outer: Element, inner: Element | null) => boolean} Through shadow roots and slots. */
export const holds = (outer, inner) => inner !== null && (inner === outer || holds(outer, parentOf(inner)));

/**
 * What the pointer would hit.
 * @param {number} x
 * @param {number} y
 * @returns {Element | null}
 */
export function hitAt(x, y) {
  let hit = document.elementFromPoint(x, y);
  for (let inner = hit?.shadowRoot?.elementFromPoint(x, y); inner && inner !== hit; inner = hit.shadowRoot?.elementFromPoint(x, y)) hit = inner;
  return hit;
}

/** @type {(element: Element) => Element | null} At the middle of its part of the window. */
function hitOn(element) {
  const box = intersect(element.getBoundingClientRect(), wholeWindow());
  return hasRoom(box) ? hitAt((box.left + box.right) / 2, (box.top + box.bottom) / 2) : null;
}

/** @returns {Element[]} The layers that keep a visitor from the rest of the page, if any do. */
function findCover() {
  const modal = everyElement().filter((element) => element.localName === 'dialog' && element.matches(':modal'));
  if (modal.length) return modal;
  /** @type {(element: Element | null) => boolean} */
  const isInVeil = (element) => {
    if (!element || element.matches('html,body')) return false;
    const box = intersect(element.getBoundingClientRect(), wholeWindow());
    const isWide = hasRoom(box) && (box.right - box.left) * (box.bottom - box.top) >= innerWidth * innerHeight * VEILED;
    return (isWide && getComputedStyle(element).position === 'fixed') || isInVeil(parentOf(element));
  };
  if (![[1, 1], [innerWidth - 2, 1], [1, innerHeight - 2], [innerWidth - 2, innerHeight - 2]].some(([x, y]) => isInVeil(hitAt(x, y)))) return [];
  const layers = everyElement().filter((element) => /fixed|absolute/.test(getComputedStyle(element).position) && holds(element, hitOn(element))
    || (isInVeil(element) && isShown(element) && holds(element, hitAt(1, 1) ?? element) && !isInVeil(parentOf(element))));
  /** @type {(element: Element | null) => boolean} */
  const isOnTop = (element) => layers.some((layer) => holds(layer, element));
  // Else it is the app's own frame, or a backdrop behind the content.
  const beneath = shownTexts().filter((element) => !isOnTop(element) && hitOn(element));
  return beneath.length && beneath.every((element) => !holds(element, hitOn(element))) ? layers : [];
}

/** @type {Element[] | undefined} */
let cover;

/** @type {(element: Element) => boolean} */
export function isCovered(element) {
  cover ??= findCover();
  return Boolean(element.closest('[inert]')) || (cover.length > 0 && !cover.some((layer) => holds(layer, element)));
}

/** Whether a dialog or a veil stands between a visitor and the page. */
export function hasCover() {
  cover ??= findCover();
  const covered = shownTexts().filter(isCovered).length;
  return cover.length ? covered > 0 : covered * 2 > shownTexts().length && [...document.querySelectorAll('dialog,[role$=dialog]')].some(isShown);
}

/** @type {Map<Element, Wire.Area>} */
const reaches = new Map();

/**
 * The area in which an element itself can be brought into sight, by scrolling if need be.
 * @param {Element} element
 * @returns {Wire.Area}
 */
function reachOf(element) {
  const { position } = getComputedStyle(element);
  if (position === 'fixed') return wholeWindow();
  const around = position === 'absolute' && element instanceof HTMLElement ? element.offsetParent : parentOf(element);
  if (!around || around.matches('html,body')) {
    const width = Math.max(document.documentElement.scrollWidth, innerWidth);
    return { left: (document.dir === 'rtl' ? innerWidth - width : 0) - scrollX, top: -scrollY, right: width - scrollX, bottom: Infinity };
  }
  let reach = reaches.get(around);
  if (!reach) {
    reach = reachOf(around);
    const { overflowX, overflowY, display } = getComputedStyle(around);
    if ((overflowX !== 'visible' || overflowY !== 'visible') && !['inline', 'contents'].includes(display)) {
      const opening = intersect(reach, around.getBoundingClientRect());
      /** @type {(overflow: string, outside: Wire.Area) => Wire.Area} */
      const along = (overflow, outside) => (overflow === 'visible' ? outside : /auto|scroll/.test(overflow) && hasRoom(opening) ? BOUNDLESS : opening);
      const [{ left, right }, { top, bottom }] = [along(overflowX, reach), along(overflowY, reach)];
      reach = { left, right, top, bottom };
    }
    reaches.set(around, reach);
  }
  return reach;
}

/** @type {Set<Element> | undefined} */
let allExposed;

/** For a script that goes on after the page has changed. */
export function lookAgain() {
  [allExposed, cover] = [undefined, undefined];
  reaches.clear();
  forgetElements();
  forgetTexts();
}

/** @type {(element: Element) => boolean} It is drawn, where a visitor can bring it into sight. */
export const isInReach = (element) => isShown(element) && hasRoom(intersect(element.getBoundingClientRect(), reachOf(element)));

/** With the elements around them, which may have no size of their own. */
export function exposed() {
  if (!allExposed) {
    allExposed = new Set();
    for (const element of everyElement()) {
      if (!isInReach(element) || isCovered(element)) continue;
      for (let /** @type {Element | null} */ at = element; at && !allExposed.has(at); at = parentOf(at)) allExposed.add(at);
    }
  }
  return allExposed;
}
