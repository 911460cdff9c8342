// Where the keyboard can go.
import { isJudged } from './changes.js';
import { everyElement, isShown, parentOf } from './elements.js';
import { intersect, visiblePart } from './geometry.js';

const MOST_STOPS = 400;
export const FOCUSABLE = 'a[href],button,input,select,textarea,summary,iframe,audio[controls],video[controls],[tabindex],[contenteditable]';

/** @type {(element: Element) => boolean} */
export const isTabStop = (element) => element.matches(FOCUSABLE) && /** @type {HTMLElement} */ (element).tabIndex >= 0
  && !element.matches(':disabled,[inert],[inert] *') && element.checkVisibility({ visibilityProperty: true });

/** The elements that Tab stops at, in its order; in a state, those that it brought up. */
export function tabStops() {
  const stops = everyElement().filter(isJudged).flatMap((element) => (element instanceof HTMLElement && element.localName !== 'iframe' && isTabStop(element) ? element : []));
  return stops.sort((a, b) => (a.tabIndex || 1e9) - (b.tabIndex || 1e9)).slice(0, MOST_STOPS);
}

export function focused() {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

/** @type {(element: Element) => boolean} */
export const isInView = (element) => {
  const box = intersect(element.getBoundingClientRect(), visiblePart(parentOf(element)));
  return isShown(element) && box.right - Math.max(box.left, -scrollX) > 2 && box.bottom - box.top > 2;
};
