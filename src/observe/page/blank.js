// Tells a page that has nothing to show from one that has not shown it yet.
import { isShown, tidy } from './elements.js';

/** @type {(element: Element) => boolean} */
const isDrawn = (element) => isShown(element) && Boolean(element.shadowRoot || element.matches('img,svg,canvas,video,iframe,input,button,select,textarea,summary,a[href],[role=button],[role=slider],[role=switch],[role=checkbox]'));

export const isBlank = () => !tidy(document.body?.innerText) && ![...document.querySelectorAll('body *,svg')].some(isDrawn);

/** @type {(element: Element) => boolean} An empty box with nothing but a name, for an app to be put in. */
const isMount = (element) => !tidy(element.textContent)
  && (element.localName.includes('-') || (element.matches('div,main,section') && element.getAttributeNames().every((name) => /^(id|class|data-.*)$/.test(name))));

/** Whether a script or a build is meant to fill it. */
export function isShell() {
  if (!/html/.test(document.contentType)) return false;
  const leaves = [...document.querySelectorAll('body *')].filter((own) => !own.childElementCount && !own.matches('style,link,template'));
  const isEmptyFile = !document.documentElement.hasAttribute('lang') && !document.querySelector('head > :not(style), body > *');
  return isEmptyFile || Boolean(document.querySelector('script,noscript')) || (leaves.length > 0 && leaves.every(isMount));
}
