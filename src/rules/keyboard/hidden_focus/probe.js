import { letPageAnswer } from '../../../observe/page/census.js';
import { labelOf } from '../../../observe/page/controls.js';
import { finishAnimations, lookOf, parentOf } from '../../../observe/page/elements.js';
import { focused, tabStops } from '../../../observe/page/focus.js';

const MOST_TRIED = 8;

/** @type {(element: Element) => boolean} Neither it nor anything in it can be scrolled into sight. */
function isPutAway(element) {
  if (element.matches('html,body')) return false;
  const { position, overflowX, overflowY, display } = getComputedStyle(element);
  const box = element.getBoundingClientRect();
  const isShut = !/^(inline|contents)$/.test(display) && ((overflowY !== 'visible' && element.clientHeight < 1) || (overflowX !== 'visible' && element.clientWidth < 1));
  const isOff = position === 'fixed' && (box.right <= 0 || box.bottom <= 0 || box.left >= innerWidth || box.top >= innerHeight);
  return isShut || (box.width > 1 && box.height > 1 && (isOff || (document.dir !== 'rtl' && box.right + scrollX <= 0 && position !== 'static')));
}

/** @type {Map<Element, Element | null>} */
const known = new Map();

/** @type {(element: Element | null) => Element | null} All that lies in a drawer is put away with it. */
function outermostAway(element) {
  if (element && !known.has(element)) known.set(element, outermostAway(parentOf(element)) ?? (isPutAway(element) ? element : null));
  return (element && known.get(element)) ?? null;
}

/** @type {(stop: Element) => boolean} It may be placed outside the box that is put away. */
function showsAnyway(stop) {
  const { left, top, right, bottom } = stop.getBoundingClientRect();
  return stop.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
}

/** @returns {Promise<Seen[]>} */
export async function probe() {
  // axe-core has what is hidden from screen readers, and a field that is put away is drawn by its label.
  const stops = tabStops().filter((own) => own.matches('a[href],button') && !own.closest('[aria-hidden=true]'));
  const boxes = [...Map.groupBy(stops, (stop) => outermostAway(parentOf(stop)))].filter(([box]) => box).slice(0, MOST_TRIED);
  const found = [];
  for (const [element, [stop]] of boxes) {
    if (!element) continue;
    await letPageAnswer(() => stop.focus({ preventScroll: true }));
    finishAnimations();
    if (focused() === stop && isPutAway(element) && !showsAnyway(stop)) {
      found.push({ element, detail: `Tab stops in here while it cannot be seen, as on ${labelOf(stop) ? `"${labelOf(stop)}"` : `a <${stop.localName}>`}`, cause: lookOf(element) });
    }
    await letPageAnswer(() => stop.blur());
    finishAnimations();
  }
  return found;
}
