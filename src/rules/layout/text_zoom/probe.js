import { cutBySpacing } from '../text_spacing/probe.js';
import { cutUnder } from '../../../observe/page/clipping.js';
import { lookOf, ownText } from '../../../observe/page/elements.js';

/** A box with more in it is a frame of the page, and not a text's own. */
const MOST_INSIDE = 60;
/** Phones enlarge the whole page. */
const NARROWEST_WINDOW = 768;

/** @type {(boxes: Element[]) => Animation[]} An animation restyles an element without touching the document. */
function enlarge(boxes) {
  const elements = [...new Set([document.documentElement, ...boxes.filter(isSmall).flatMap((box) => [box, ...box.querySelectorAll('*')])])];
  const doubled = elements.map((element) => {
    const { fontSize, lineHeight } = getComputedStyle(element);
    return { fontSize: `${2 * parseFloat(fontSize)}px`, ...parseFloat(lineHeight) && element !== document.documentElement ? { lineHeight: `${2 * parseFloat(lineHeight)}px` } : {} };
  });
  return elements.map((element, index) => element.animate([doubled[index], doubled[index]], { duration: 1, fill: 'both' }));
}

/** @type {(box: Element) => boolean} */
const isSmall = (box) => box.querySelectorAll('*').length <= MOST_INSIDE;

/** @type {Probe} */
export function probe() {
  if (innerWidth < NARROWEST_WINDOW) return [];
  const known = new Set(cutBySpacing().map(([box]) => box));
  return cutUnder((_, boxes) => enlarge(boxes)).filter(([box]) => isSmall(box) && !known.has(box)).map(([element, text]) => ({
    element, detail: `With text at 200%, this box cuts off "${ownText(text).slice(0, 40)}"`, cause: lookOf(element),
  }));
}
