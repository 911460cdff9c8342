// Measures boxes and lines of text.
import { everyElement, isShown, ownText, parentOf } from './elements.js';

/** @type {(element: Element | null) => boolean} Whether it stays put while the page scrolls. */
export const floats = (element) => element !== null && (/fixed|sticky/.test(getComputedStyle(element).position) || floats(parentOf(element)));

/** @type {(a: Wire.Area, b: Wire.Area) => Wire.Area} */
export const intersect = (a, b) => ({
  left: Math.max(a.left, b.left), top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom),
});

/**
 * The boxes of an element's own text, one for each line.
 * @param {Element} element
 * @returns {DOMRect[]}
 */
export function linesOf(element) {
  const range = document.createRange();
  return [...element.childNodes].flatMap((node) => {
    const text = node.nodeType === Node.TEXT_NODE ? node.nodeValue ?? '' : '';
    if (!text.trim()) return [];
    range.setStart(node, text.length - text.trimStart().length);
    range.setEnd(node, text.trimEnd().length);
    return [...range.getClientRects()].filter((box) => box.width > 0);
  });
}

/** @type {WeakMap<Element, Wire.Area>} */
let openings = new WeakMap();
/** To be called after scrolling. */
export const forgetOpenings = () => { openings = new WeakMap(); };
export const returnToTop = () => { scrollTo({ top: 0, left: 0, behavior: 'instant' }); forgetOpenings(); };
const BOUNDLESS = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

/**
 * The area in which an element's content can be seen, given all that clips or scrolls it.
 * @param {Element | null} element
 * @returns {Wire.Area}
 */
export function visiblePart(element) {
  if (!element || element.matches('html,body')) return BOUNDLESS;
  let opening = openings.get(element);
  if (!opening) {
    const style = getComputedStyle(element);
    const escapes = ['absolute', 'fixed'].includes(style.position) && element instanceof HTMLElement;
    opening = visiblePart(escapes ? element.offsetParent : parentOf(element));
    if (style.clip !== 'auto' || style.clipPath.startsWith('inset(50%')) {
      opening = { left: 0, top: 0, right: 0, bottom: 0 };
    } else if (style.overflow !== 'visible' && !['inline', 'contents'].includes(style.display)) {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      if (style.overflowX !== 'visible') opening = intersect(opening, { ...BOUNDLESS, left, right });
      if (style.overflowY !== 'visible') opening = intersect(opening, { ...BOUNDLESS, top, bottom });
    }
    openings.set(element, opening);
  }
  return opening;
}

/** @type {Element[] | undefined} */
let allShownTexts;

export const forgetTexts = () => { allShownTexts = undefined; forgetOpenings(); };

/** The elements with text of their own that is drawn. */
export function shownTexts() {
  allShownTexts ??= everyElement().filter((element) => element instanceof HTMLElement
    && !element.matches('script,style,noscript,option,textarea') && ownText(element) && isShown(element));
  return allShownTexts;
}

/** @type {(line: DOMRect, size: number) => Wire.Area} The part of a line that its letters fill. */
export const inked = (line, size) => {
  const middle = (line.top + line.bottom) / 2;
  return { left: line.left, right: line.right, top: middle - size * 0.35, bottom: middle + size * 0.35 };
};

/** @type {(element: Element) => boolean} It is shown, has a size, and lies on the page. */
export function isDrawn(element) {
  const { width, height, right } = element.getBoundingClientRect();
  return isShown(element) && width > 1 && height > 1 && right + scrollX > 0;
}
