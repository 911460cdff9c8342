import { everyElement, isShown, tidy } from '../../../observe/page/elements.js';
import { says } from '../../../observe/page/languages.js';

/** @type {Probe} */
export function probe() {
  return everyElement().flatMap((element) => {
    const text = element.matches('a[href]:not([aria-label],[aria-labelledby],[aria-describedby],[title])') ? tidy(element.textContent) : '';
    const isVague = says('vague_link', text, element) && isShown(element);
    return isVague ? [{ element, detail: `The link text "${text}" does not say where it leads` }] : [];
  });
}
