// Walks the page through its shadow roots, and measures boxes and lines of text.
/* global isShown, ownText */
/* exported everyElement, finishAnimations, floats, forgetOpenings, intersect, linesOf, parentOf, shownTexts, visiblePart */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

/** @type {Element[] | undefined} */
let allElements;

/** The body and everything in it, in document order. */
function everyElement() {
  /** @type {(root: ParentNode) => Element[]} */
  const inside = (root) => [...root.querySelectorAll('*')]
    .flatMap((element) => (element.shadowRoot ? [element, ...inside(element.shadowRoot)] : element));
  allElements ??= document.body ? [document.body, ...inside(document.body)] : [];
  return allElements;
}

/**
 * The element that this one is drawn inside.
 * @param {Element} element
 * @returns {Element | null}
 */
function parentOf(element) {
  const { parentNode } = element;
  return element.assignedSlot ?? (parentNode instanceof ShadowRoot ? parentNode.host : element.parentElement);
}

/** @type {(element: Element | null) => boolean} Whether it stays put while the page scrolls. */
const floats = (element) => element !== null && (/fixed|sticky/.test(getComputedStyle(element).position) || floats(parentOf(element)));

function finishAnimations() {
  const roots = (allElements ?? []).flatMap((element) => element.shadowRoot ?? []);
  for (const animation of [document, ...roots].flatMap((root) => root.getAnimations())) {
    try {
      animation.finish();
    } catch {
      // One that never ends has no last frame.
      animation.cancel();
    }
  }
}

/** @type {(a: Box, b: Box) => Box} */
const intersect = (a, b) => ({
  left: Math.max(a.left, b.left), top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right), bottom: Math.min(a.bottom, b.bottom),
});

/**
 * The boxes of an element's own text, one for each line.
 * @param {Element} element
 * @returns {DOMRect[]}
 */
function linesOf(element) {
  const range = document.createRange();
  return [...element.childNodes].flatMap((node) => {
    const text = node.nodeType === Node.TEXT_NODE ? node.nodeValue ?? '' : '';
    if (!text.trim()) return [];
    range.setStart(node, text.length - text.trimStart().length);
    range.setEnd(node, text.trimEnd().length);
    return [...range.getClientRects()].filter((box) => box.width > 0);
  });
}

/** @type {WeakMap<Element, Box>} */
let openings = new WeakMap();
/** To be called after scrolling. */
const forgetOpenings = () => { openings = new WeakMap(); };
const BOUNDLESS = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

/**
 * The area in which an element's content can be seen, given all that clips or scrolls it.
 * @param {Element | null} element
 * @returns {Box}
 */
function visiblePart(element) {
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

/** The elements with text of their own that is drawn. */
function shownTexts() {
  allShownTexts ??= everyElement().filter((element) => element instanceof HTMLElement
    && !element.matches('script,style,noscript,option,textarea') && ownText(element) && isShown(element));
  return allShownTexts;
}
