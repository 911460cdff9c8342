import { everyElement, isShown, listens } from '../../../observe/page/elements.js';
import { isScripted, isSkipLink, targetOf } from '../../../observe/page/links.js';

/** @type {Probe} */
export function probe() {
  if (listens(document.documentElement, 'hashchange') || listens(document.documentElement, 'popstate')) return [];
  return everyElement().flatMap((element) => {
    const href = element.localName === 'a' ? element.getAttribute('href') ?? '' : '';
    if (!/^#[\p{L}\w%]/u.test(href) || href === '#top' || href === '#0' || isScripted(element, 'click') || !isShown(element)) return [];
    return targetOf(element) || isSkipLink(element) ? [] : [{ element, detail: `Nothing on the page has the id that ${href} points at`, cause: `${href} ${location.pathname}` }];
  });
}
