import { everyElement, listens, tidy } from '../../../observe/page/elements.js';
import { FOCUSABLE, isInView } from '../../../observe/page/focus.js';

/** @type {Probe} */
export function probe() {
  return everyElement().flatMap((element) => {
    if (!listens(element, 'click') || element.matches('body,label,option,canvas,svg *,[aria-hidden=true],[aria-disabled=true]') || !isInView(element)) return [];
    const looksClickable = getComputedStyle(element).cursor === 'pointer' || element.matches('[onclick],[role=button],[role=link]');
    const isReached = element.closest(`${FOCUSABLE},label,[role=listbox],[role=menu]`) || element.querySelector(FOCUSABLE);
    const box = element.getBoundingClientRect();
    // A backdrop that closes a dialog is a shortcut, not the control.
    const isBackdrop = box.width * box.height > innerWidth * innerHeight * 0.5;
    if (!looksClickable || isReached || isBackdrop) return [];
    const text = tidy(element.textContent).slice(0, 30);
    return [{ element, detail: `${text ? `"${text}"` : `This <${element.localName}>`} can be clicked, but not reached with the keyboard` }];
  });
}
