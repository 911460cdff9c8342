// Where links lead, and whether a script has a say.
import { everyElement, listens, ownOrigin, tidy } from './elements.js';
import { says } from './languages.js';

/**
 * Whether a script may take over a click or a submission.
 * @param {Element} element
 * @param {string} event
 * @returns {boolean}
 */
export const isScripted = (element, event) => listens(element, event)
  || element.getAttributeNames().some((name) => /^(data-(?!design-loop|dl-t|v-|astro-)|aria-controls|role$|hx-|x-on|@)/.test(name));

/** Links to other pages and files of the site. Whether they lead anywhere is for the server to say. */
export function ownLinks() {
  return everyElement().flatMap((element) => {
    const isOwn = element instanceof HTMLAnchorElement && element.origin === ownOrigin() && element.pathname !== location.pathname;
    return isOwn ? [{ element, path: element.pathname }] : [];
  });
}

/** @type {(url: {pathname: string, hash: string}) => string} */
export const routeOf = ({ pathname, hash }) => pathname + (hash.startsWith('#/') ? hash.split('?')[0] : '');

/** The links of a router that keeps its routes in the hash. */
export function hashRoutes() {
  const links = everyElement().filter((element) => element instanceof HTMLAnchorElement);
  return links.filter((link) => link.origin === ownOrigin() && link.hash.startsWith('#/')).map(routeOf);
}

/** @type {(element: Element) => boolean} */
export const isSkipLink = (element) => element.matches('a[href^="#"]:not([href="#"],[href^="#/"])') && Boolean(says('skipping', tidy(element.textContent), element));

/** @type {(link: Element) => Element | undefined} What a link within the page points at. */
export function targetOf(link) {
  const name = link.getAttribute('href')?.slice(1) ?? '';
  const names = [name, new URLSearchParams(`name=${name}`).get('name') ?? ''];
  return names.map((own) => document.getElementById(own) ?? document.getElementsByName(own)[0]).find(Boolean);
}
