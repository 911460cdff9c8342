// Finds texts that a box cuts off, as they are and under a visitor's own styles.
import { isJudged } from './changes.js';
import { finishAnimations, listens, parentOf } from './elements.js';
import { exposed } from './exposure.js';
import { forgetOpenings, inked, intersect, linesOf, shownTexts, visiblePart } from './geometry.js';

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

/**
 * @param {Element} element
 * @returns {{shows: boolean, isCut: boolean, clipper: Element | undefined}} `clipper` is the box that cuts it with no sign.
 */
export function fitOf(element) {
  const opening = visiblePart(element);
  if (opening.right === Infinity && opening.bottom === Infinity) return { shows: true, isCut: false, clipper: undefined };
  const size = parseFloat(getComputedStyle(element).fontSize);
  const lines = linesOf(element).map((line) => inked(line, size));
  /** @type {(frame: Wire.Area) => boolean} */
  const isCutBy = (frame) => lines.some((line) => Math.max(frame.left - line.left, line.right - frame.right) > size * 0.5
    || Math.max(frame.top - line.top, line.bottom - frame.bottom) > size * 0.25);
  const shows = lines.map((line) => intersect(line, opening)).some((part) => part.right - part.left > size && part.bottom - part.top > 2);
  const isCut = isCutBy(opening);
  const clipper = isCut ? silentClipper(element) : undefined;
  return { shows, isCut, clipper: clipper && isCutBy(clipper.getBoundingClientRect()) ? clipper : undefined };
}

/** @type {(box: Element) => boolean} A library that draws its own scrollbar hides the overflow. */
const isScrolledByScript = (box) => listens(box, 'wheel') || listens(box, 'scroll');

/** @type {(box: Element) => boolean} It holds far more than it shows, so there is some other way to the rest. */
const isWindow = (box) => box.scrollHeight > box.clientHeight * 1.25;

/**
 * The boxes that cut off a text which was whole, each with one such text. It is all one task, so the page notices nothing.
 * @param {(sheet: CSSStyleSheet, boxes: Element[]) => Animation[] | void} restyle Gets the boxes that could.
 * @returns {[Element, Element][]}
 */
export function cutUnder(restyle) {
  const whole = shownTexts().filter((element) => {
    const box = isJudged(element) && element.getRootNode() === document && exposed().has(element) && silentClipper(element);
    const fit = box && !isScrolledByScript(box) && !isWindow(box) && fitOf(element);
    return fit && fit.shows && !fit.isCut && !element.closest('[aria-hidden=true],[class*=icon i]');
  });
  if (!whole.length) return [];
  const [still, sheet] = [new CSSStyleSheet(), new CSSStyleSheet()];
  still.replaceSync('*, ::before, ::after { transition: none !important; overflow-anchor: none !important }');
  document.adoptedStyleSheets.push(still, sheet);
  const animations = restyle(sheet, [...new Set(whole.flatMap((element) => silentClipper(element) ?? []))]) ?? [];
  forgetOpenings();
  const cut = new Map(whole.toReversed().flatMap((element) => {
    const { clipper } = fitOf(element);
    return clipper && !isScrolledByScript(clipper) ? [/** @type {[Element, Element]} */ ([clipper, element])] : [];
  }));
  for (const animation of animations) animation.cancel();
  document.adoptedStyleSheets.pop();
  // Brings the old values back while nothing can animate them.
  document.documentElement.getBoundingClientRect();
  document.adoptedStyleSheets.pop();
  finishAnimations();
  forgetOpenings();
  return [...cut].reverse();
}
