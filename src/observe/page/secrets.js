// Takes secrets off a page before it is measured or pictured. Masking a report alone would miss one that is cut short.
import { elementsOf, everyElement } from './elements.js';

const MASK = '•••';

/** @type {(element: Element) => Element[]} A picture shows what is in the page's frames too. */
const withFramed = (element) => [element, ...elementsOf(/** @type {HTMLIFrameElement} */ (element).contentDocument).flatMap(withFramed)];

/** @param {string[]} secrets The longest first. */
export function conceal(secrets) {
  if (!secrets.length) return;
  /** @type {(text: string) => string} */
  const masked = (text) => secrets.reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
  for (const element of everyElement().flatMap(withFramed).filter((own) => !own.matches('script,style'))) {
    const attributes = ['title', 'alt', 'aria-label', 'placeholder'].flatMap((name) => element.getAttributeNode(name) ?? []);
    for (const node of [...element.childNodes, ...attributes]) {
      if (node.nodeValue && masked(node.nodeValue) !== node.nodeValue) node.nodeValue = masked(node.nodeValue);
    }
    // A field keeps its value, which a later step may send.
    const field = /** @type {HTMLInputElement} */ (element);
    if (element.matches('input,textarea') && masked(field.value) !== field.value) field.style.setProperty('-webkit-text-security', 'disc', 'important');
  }
}
