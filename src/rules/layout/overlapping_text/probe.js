import { ownText, parentOf } from '../../../observe/page/elements.js';
import { floats, inked, intersect, linesOf, shownTexts, visiblePart } from '../../../observe/page/geometry.js';
import { backdropOf } from '../../../observe/page/paint.js';

/** @type {Probe} */
export function probe() {
  const BAND = 40;
  /** @type {Map<number, {element: Element, box: Wire.Area}[]>} */
  const bands = new Map();
  /** @type {(element: Element | null) => boolean} */
  const flips = (element) => element !== null && (getComputedStyle(element).backfaceVisibility === 'hidden' || flips(parentOf(element)));
  /** @type {(a: Element, b: Element) => boolean} One that has a background of its own covers the other. */
  const showsThrough = (a, b) => backdropOf(a).painter === backdropOf(b).painter && ownText(a) !== ownText(b)
    && ![a, b].some((each) => each.closest('[aria-hidden=true],[class*=icon]') || floats(each) || flips(each));
  /** @type {Map<Element, Element>} */
  const found = new Map();
  for (const element of shownTexts()) {
    const { fontSize, color } = getComputedStyle(element);
    if (!/[\p{L}\p{N}]/u.test(ownText(element)) || /, 0(\.[01]\d*)?\)$/.test(color) && color.startsWith('rgba')) continue;
    for (const line of linesOf(element)) {
      const box = intersect(inked(line, parseFloat(fontSize)), visiblePart(element));
      // A turned line's box is much larger than its letters.
      if (box.right <= Math.max(box.left, 0) || box.bottom <= box.top || line.height > 2 * parseFloat(fontSize)) continue;
      for (let band = Math.floor(box.top / BAND); band <= box.bottom / BAND; band++) {
        const near = bands.get(band) ?? [];
        const hit = near.find((other) => {
          const shared = intersect(box, other.box);
          return other.element !== element && shared.right - shared.left > 5 && shared.bottom - shared.top > 4 && showsThrough(element, other.element);
        });
        if (hit) found.set(element, hit.element);
        bands.set(band, [...near.slice(-200), { element, box }]);
      }
    }
  }
  return [...found].map(([element, other]) => ({
    element, detail: `The text "${ownText(element).slice(0, 30)}" overlaps "${ownText(other).slice(0, 30)}"`,
  }));
}
