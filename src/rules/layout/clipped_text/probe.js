import { ownText, parentOf } from '../../../observe/page/elements.js';
import { inked, intersect, linesOf, shownTexts, visiblePart } from '../../../observe/page/geometry.js';

/**
 * The nearest box that cuts this element's text off with no sign that there is more.
 * @param {Element} element
 * @returns {Element | undefined}
 */
function silentClipper(element) {
  for (let at = /** @type {Element | null} */ (element); at && !at.matches('html,body'); at = parentOf(at)) {
    const style = getComputedStyle(at);
    const signals = style.textOverflow === 'ellipsis' || style.webkitLineClamp !== 'none' || style.maskImage !== 'none';
    if (signals || /auto|scroll/.test(style.overflow)) return undefined;
    if (style.overflow !== 'visible' && style.display !== 'inline') {
      const fades = ['::after', '::before'].some((part) => getComputedStyle(/** @type {Element} */ (at), part).backgroundImage !== 'none');
      const more = at.nextElementSibling?.matches('button,[aria-expanded]');
      return fades || more ? undefined : at;
    }
    // Slides and tickers are moved in and out of their frame on purpose.
    if (style.transform !== 'none' || style.translate !== 'none' || ['absolute', 'fixed'].includes(style.position)) return undefined;
  }
  return undefined;
}

/** @type {Probe} */
export function probe() {
  return shownTexts().flatMap((element) => {
    const opening = visiblePart(element);
    if (opening.right === Infinity && opening.bottom === Infinity) return [];
    const size = parseFloat(getComputedStyle(element).fontSize);
    const lines = linesOf(element).map((line) => inked(line, size));
    /** @type {(line: Wire.Area, frame: Wire.Area) => boolean} */
    const isCut = (line, frame) => Math.max(frame.left - line.left, line.right - frame.right) > size * 0.5
      || Math.max(frame.top - line.top, line.bottom - frame.bottom) > size * 0.25;
    const shows = lines.map((line) => intersect(line, opening)).some((part) => part.right - part.left > size && part.bottom - part.top > 2);
    const clipper = shows && lines.some((line) => isCut(line, opening)) && silentClipper(element);
    if (!clipper || !lines.some((line) => isCut(line, clipper.getBoundingClientRect()))) return [];
    return [{ element, detail: `The text "${ownText(element).slice(0, 40)}" is cut off by its container` }];
  });
}
