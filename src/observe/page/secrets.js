// Takes secrets off a page before it is measured or pictured. Masking a report alone would miss one that is cut short.
import { everyElement } from './elements.js';

const MASK = '•••';

/** @param {string[]} secrets The longest first. */
export function conceal(secrets) {
  /** @type {(text: string) => string} */
  const masked = (text) => secrets.reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
  for (const element of everyElement().filter((own) => !own.matches('script,style'))) {
    const attributes = ['title', 'alt', 'aria-label', 'placeholder'].flatMap((name) => element.getAttributeNode(name) ?? []);
    for (const node of [...element.childNodes, ...attributes]) {
      if (node.nodeValue && masked(node.nodeValue) !== node.nodeValue) node.nodeValue = masked(node.nodeValue);
    }
    // A field keeps its value, which a later step may send.
    const isField = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
    if (isField && masked(element.value) !== element.value) element.style.setProperty('-webkit-text-security', 'disc', 'important');
  }
}
