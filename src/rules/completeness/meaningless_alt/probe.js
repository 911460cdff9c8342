import { everyElement, isShown, tidy } from '../../../observe/page/elements.js';
import { says } from '../../../observe/page/languages.js';

/** @type {Probe} */
export function probe() {
  return everyElement().flatMap((element) => {
    const alt = element.localName === 'img' ? tidy(element.getAttribute('alt')) : '';
    const isFileName = /[_-].*\d|_/.test(alt) && element.getAttribute('src')?.replace(/^.*\/|\.\w+(\?.*)?$/g, '') === alt;
    return (isFileName || says('meaningless_alt', alt, element)) && isShown(element) ? [{ element, detail: `The alternative text "${alt}" says nothing about the image` }] : [];
  });
}
