import { everyElement, ownText, parentOf } from '../../../observe/page/elements.js';
import { intersect, linesOf, visiblePart } from '../../../observe/page/geometry.js';

/** In pixels: what a grid's empty gutter may stick out by. */
const GUTTER = 20;

/** By how many pixels the page is wider than its window, where a visitor can scroll there. */
function scrollsSideways() {
  const root = document.documentElement;
  // Vertical lines follow each other sideways. The body's mode is the page's.
  if (getComputedStyle(document.body ?? root).writingMode !== 'horizontal-tb') return 0;
  const own = getComputedStyle(root).overflowX;
  const overflow = own === 'visible' && document.body ? getComputedStyle(document.body).overflowX : own;
  const excess = (document.scrollingElement ?? root).scrollWidth - innerWidth;
  return excess > 2 && !['hidden', 'clip'].includes(overflow) ? excess : 0;
}

/** @type {Probe} */
export function probe() {
  const excess = scrollsSideways();
  if (!excess) return [];
  const side = getComputedStyle(document.documentElement).direction === 'rtl' ? 'left' : 'right';
  /** @type {(box: Wire.Area) => number} */
  const beyond = (box) => (side === 'left' ? -box.left : box.right - innerWidth);
  let [element, furthest, hidesContent] = [/** @type {Element} */ (document.body), 0, false];
  for (const other of everyElement()) {
    const own = intersect(other.getBoundingClientRect(), visiblePart(parentOf(other)));
    const lines = ownText(other) ? linesOf(other).map((line) => intersect(line, visiblePart(other))) : [];
    const reach = Math.max(...[own, ...lines].filter((box) => box.bottom > box.top).map(beyond));
    hidesContent ||= [...lines, ...other.matches('img,svg,video,input,select,textarea,button') ? [own] : []].some((box) => box.bottom > box.top && beyond(box) > 1);
    // Parents come first, so the outermost element that reaches the page's edge wins.
    if (reach > furthest + 1 && reach < excess + 2) [element, furthest] = [other, reach];
  }
  // Without its font, an icon is drawn as the long word that names it.
  if (element.matches('[class*=material-icons],[class*=material-symbols]')) return [];
  return [{
    element,
    detail: `The page scrolls sideways by ${excess} px in a window ${innerWidth} px wide`,
    // WCAG allows it for content that needs two dimensions.
    advisory: Boolean(element.closest('table,pre,canvas,iframe,video,map')) || (excess <= GUTTER && !hidesContent),
    cause: `${element.localName} ${element.getAttribute('class')} ${location.pathname}`,
  }];
}
