import { everyElement, isShown, tidy } from '../../../observe/page/elements.js';
import { pattern } from '../../../observe/page/phrases.js';

/** @type {Probe} */
export function probe() {
  return everyElement().flatMap((element) => {
    const text = element.matches('a[href]:not([aria-label],[aria-labelledby],[aria-describedby],[title])') ? tidy(element.textContent) : '';
    const isVague = pattern('vague_link').test(text) && isShown(element);
    return isVague ? [{ element, detail: `The link text "${text}" does not say where it leads` }] : [];
  });
}
