import { finishAnimations, parentOf } from '../../../observe/page/elements.js';
import { focused, isInView, tabStops } from '../../../observe/page/focus.js';
import { FIELD } from '../../../observe/page/roles.js';
import { LEAST_CONTRAST, bordersOf, contrastOf, drawnOn, groundOf, hex, shortfall } from '../../../observe/page/shapes.js';

const MOST_TRIED = 40;

/** @param {Element} element */
function lookOf(element) {
  const style = getComputedStyle(element);
  const others = [style, ...['::before', '::after'].map((part) => getComputedStyle(element, part))]
    .map((own) => [own.textDecorationLine, own.transform, own.borderWidth, own === style ? '' : own.content + own.opacity + own.backgroundColor + own.boxShadow]);
  const outline = style.outlineStyle === 'none' || style.outlineWidth === '0px' ? [] : [style.outlineColor];
  return { isAuto: style.outlineStyle === 'auto', rings: [...outline, ...style.boxShadow.match(/(rgba?|oklch|oklab|color)\([^)]*\)(?= 0px 0px \S+ [1-9])/g) ?? []], fills: [style.backgroundColor, style.color, ...bordersOf(style)], others: others.join() };
}

/** @type {(element: HTMLElement) => Seen | never[]} */
function tryRing(element) {
  /** @type {HTMLElement | null} */ (focused())?.blur();
  finishAnimations();
  const [before, ground] = [lookOf(element), groundOf(parentOf(element))];
  if (!ground) return [];
  element.focus({ preventScroll: true });
  finishAnimations();
  const after = lookOf(element);
  const rings = after.rings.filter((own) => !before.rings.includes(own)).map((own) => drawnOn(own, ground));
  const changes = after.fills.map((fill, index) => contrastOf(drawnOn(fill, ground), drawnOn(before.fills[index] ?? 'transparent', ground)));
  const [best] = rings.sort((a, b) => contrastOf(b, ground) - contrastOf(a, ground));
  const isClear = after.isAuto || after.others !== before.others || Math.max(...changes) >= LEAST_CONTRAST;
  // A ring inside the control lies on that.
  const isInside = parseFloat(getComputedStyle(element).outlineOffset) < 0 || getComputedStyle(element).boxShadow.includes('inset');
  if (!best || isClear || isInside || contrastOf(best, ground) >= LEAST_CONTRAST) return [];
  return { element, detail: `Its focus ring in ${shortfall(best, ground)}`, cause: element.classList[0] ?? hex(best) };
}

/** @type {Probe} */
export function probe() {
  // A caret shows the focus of a field.
  const stops = tabStops().filter((own) => !own.matches(FIELD) && isInView(own));
  return [...Map.groupBy(stops, (own) => `${own.localName} ${own.className}`).values()].slice(0, MOST_TRIED).flatMap(([first]) => tryRing(first));
}
