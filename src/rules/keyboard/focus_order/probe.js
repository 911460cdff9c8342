import { isInReach } from '../../../observe/page/exposure.js';
import { tabStops } from '../../../observe/page/focus.js';
import { floats } from '../../../observe/page/geometry.js';
import { nearest } from '../../../observe/page/roles.js';

/** Two that are swapped, as "Cancel" and "Save" often are, keep their meaning. */
const FEWEST_STEPS = 2;

/** @type {(from: Element, to: Element) => string} Which way Tab goes, where that is backwards. */
function backwards(from, to) {
  const [a, b] = [from, to].map((own) => own.getBoundingClientRect());
  const { direction, writingMode } = getComputedStyle(from);
  if (writingMode !== 'horizontal-tb' || from.getClientRects().length > 1 || to.getClientRects().length > 1) return '';
  const sharesRow = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > Math.min(a.height, b.height) / 2;
  if (sharesRow) return (direction === 'rtl' ? b.left >= a.right - 1 : b.right <= a.left + 1) ? 'along this row' : '';
  return b.bottom <= a.top + 1 && Math.min(a.right, b.right) > Math.max(a.left, b.left) ? 'up this column' : '';
}

/** @type {Probe} */
export function probe() {
  const stops = tabStops().filter((stop) => isInReach(stop) && stop.getBoundingClientRect().width > 2);
  const ways = stops.slice(1).map((stop, index) => (floats(stop) === floats(stops[index]) ? backwards(stops[index], stop) : ''));
  /** @type {Map<Element, string>} */
  const found = new Map();
  ways.forEach((way, index) => {
    const [from, to] = [stops[index], stops[index + 1]];
    if (way && from.tabIndex > 0 && to.compareDocumentPosition(from) & Node.DOCUMENT_POSITION_FOLLOWING) found.set(from, `Its tabindex of ${from.tabIndex} makes Tab jump back from here`);
    else if (way && ways.slice(index, index + FEWEST_STEPS).filter((own) => own === way).length === FEWEST_STEPS) {
      found.set(nearest(from, (own) => own.contains(stops[index + FEWEST_STEPS])) ?? from, `Tab goes backwards ${way}`);
    }
  });
  return [...found].map(([element, detail]) => ({ element, detail }));
}
