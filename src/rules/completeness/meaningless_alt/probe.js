import { everyElement, isShown, tidy } from '../../../observe/page/elements.js';
import { pattern } from '../../../observe/page/phrases.js';

/** @type {Probe} */
export function probe() {
  return everyElement().flatMap((element) => {
    const alt = element.localName === 'img' ? tidy(element.getAttribute('alt')) : '';
    return pattern('meaningless_alt').test(alt) && isShown(element) ? [{ element, detail: `The alternative text "${alt}" says nothing about the image` }] : [];
  });
}
