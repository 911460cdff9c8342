import { labelOf } from '../../../observe/page/controls.js';
import { everyElement, isShown, listens } from '../../../observe/page/elements.js';
import { hasCover, hitAt, holds, isInReach } from '../../../observe/page/exposure.js';
import { tabStops } from '../../../observe/page/focus.js';
import { floats, forgetOpenings } from '../../../observe/page/geometry.js';
import { parseColor } from '../../../observe/page/paint.js';
import { nearest } from '../../../observe/page/roles.js';

/** Of the window. Anything taller is a dialog or the app's own frame, and anything narrower no bar. */
const [TALLEST, NARROWEST] = [0.5, 0.5];
const OPAQUE = 0.9;
/** A toast, which goes away by itself. */
const NOTICE = ':is([role=alert],[role=status],[aria-live])';

/** @type {(element: Element) => boolean} */
function isBar(element) {
  if (!/fixed|sticky/.test(getComputedStyle(element).position) || !isShown(element)) return false;
  const { width, height } = element.getBoundingClientRect();
  return height > 0 && height < innerHeight * TALLEST && width > innerWidth * NARROWEST;
}

/** @type {(stop: Element, bars: Element[]) => Element | undefined} The bar that hides all four corners of it. */
function barOver(stop, bars) {
  const { left, top, right, bottom } = stop.getBoundingClientRect();
  const bar = bars.find((own) => { const box = own.getBoundingClientRect(); return box.top <= Math.max(top, 0) && box.bottom >= Math.min(bottom, innerHeight); });
  /** @type {(x: number, y: number) => boolean} */
  const isHidden = (x, y) => {
    const hit = hitAt(Math.min(Math.max(x, 0), innerWidth - 1), Math.min(Math.max(y, 0), innerHeight - 1));
    const paint = nearest(hit, (own) => own === bar || (parseColor(getComputedStyle(own).backgroundColor)?.[3] ?? 0) >= OPAQUE);
    return Boolean(bar && paint && holds(bar, paint)) && (parseColor(getComputedStyle(paint ?? stop).backgroundColor)?.[3] ?? 0) >= OPAQUE;
  };
  return bar && [left + 1, right - 1].every((x) => isHidden(x, top + 1) && isHidden(x, bottom - 1)) ? bar : undefined;
}

/** @type {Probe} */
export function probe() {
  const bars = kept.scope || hasCover() ? [] : everyElement().filter(isBar);
  if (!bars.length) return [];
  const stops = tabStops().filter((stop) => !floats(stop) && isInReach(stop) && stop.getBoundingClientRect().height > 2);
  const scrolled = [document.documentElement, ...everyElement()].filter((own) => own.scrollHeight > own.clientHeight || own.scrollWidth > own.clientWidth)
    .map((own) => ({ own, left: own.scrollLeft, top: own.scrollTop }));
  const instant = new CSSStyleSheet();
  instant.replaceSync('* { scroll-behavior: auto !important }');
  document.adoptedStyleSheets.push(instant);
  /** @type {Map<Element, Element>} */
  const hidden = new Map();
  // All in one task, so that the page hears of no scrolling. The browser scrolls to a new focus in just this way.
  for (const stop of [...stops, ...stops.toReversed()]) {
    Reflect.get(stop, 'scrollIntoViewIfNeeded').call(stop, true);
    const bar = barOver(stop, bars.filter((own) => !hidden.has(own)));
    if (bar) hidden.set(bar, stop);
  }
  const found = [...hidden].map(([element, stop]) => {
    const { top, bottom } = element.getBoundingClientRect();
    const [side, room] = top + bottom < innerHeight ? ['top', bottom] : ['bottom', innerHeight - top];
    return {
      element, detail: `This bar hides a control that has the focus, such as ${labelOf(stop) ? `"${labelOf(stop)}"` : `a <${stop.localName}>`}`,
      advisory: listens(document.documentElement, 'scroll') || element.matches(`${NOTICE},:has(> ${NOTICE})`), facts: [`scroll-padding-${side}`, String(Math.ceil(room))],
    };
  });
  for (const { own, left, top } of scrolled) own.scrollTo(left, top);
  document.adoptedStyleSheets.pop();
  forgetOpenings();
  return found;
}
