import { everyElement, tidy } from '../../../observe/page/elements.js';
import { isInView } from '../../../observe/page/focus.js';
import { isUnreachable } from '../../../observe/page/roles.js';

/** @type {Probe} */
export function probe() {
  return everyElement().filter((element) => isUnreachable(element) && isInView(element)).flatMap((element) => {
    const box = element.getBoundingClientRect();
    // A backdrop that closes a dialog is a shortcut, not the control.
    if (box.width * box.height > innerWidth * innerHeight * 0.5) return [];
    const text = tidy(element.textContent).slice(0, 30);
    return [{ element, detail: `${text ? `"${text}"` : `This <${element.localName}>`} can be clicked, but not reached with the keyboard` }];
  });
}
