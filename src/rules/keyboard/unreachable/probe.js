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
    const isNamed = text || [element, ...element.querySelectorAll('*')].some((own) => ['alt', 'aria-label', 'title'].some((name) => own.getAttribute(name)));
    const facts = [...isNamed ? [] : ['nameless'], ...element.querySelector('h1,h2,h3,h4,h5,h6,ul,ol,table') || element.matches('h1,h2,h3,h4,h5,h6,li,tr,td,th') ? ['structured'] : []];
    return [{ element, facts, detail: `${text ? `"${text}"` : `This <${element.localName}>`} can be clicked, but not reached with the keyboard` }];
  });
}
