// Finds the short texts of a page that match the locale's patterns.
import { everyElement, isShown, parentOf, tidy } from './elements.js';
import { says } from './languages.js';

const LONGEST_PHRASE = 240;

/** @type {Map<Element, string> | undefined} */
let allPhrases;

/** @type {(text: string | null | undefined) => string} */
export const plain = (text) => tidy(text).replace(/[’‘`]/g, "'");

/** Each shown element that holds little text, with that text. Inner elements come before outer ones. */
export function phrases() {
  if (!allPhrases) {
    allPhrases = new Map();
    const long = new Set();
    for (const element of everyElement().toReversed()) {
      if (element.matches('script,style,noscript,code,pre,select,textarea') || !isShown(element)) continue;
      const nodes = [...element.childNodes];
      const parts = nodes.map((node) => (node instanceof Element ? ` ${allPhrases?.get(node) ?? ''} ` : (node.nodeType === Node.TEXT_NODE && node.nodeValue) || ''));
      const text = plain(parts.join(''));
      if (text.length > LONGEST_PHRASE || nodes.some((node) => long.has(node))) long.add(element);
      else if (text) allPhrases.set(element, text);
    }
  }
  return allPhrases;
}

/**
 * The innermost elements whose text passes a test.
 * @param {(text: string, element: Element) => unknown} test
 * @returns {[Element, string][]}
 */
export function saying(test) {
  const covered = new Set();
  return [...phrases()].filter(([element, text]) => {
    const isInnermost = !covered.has(element) && Boolean(test(text, element));
    if (isInnermost || covered.has(element)) covered.add(parentOf(element));
    return isInnermost;
  }).reverse();
}

/** @type {(text: string) => string} Numbers change from load to load, and the finding should not. */
export const quoted = (text) => `"${text.slice(0, 80).replace(/\d+/g, 'N')}"`;

/**
 * Pressure that may be true, and so is advisory until a reload shows it to be fake.
 * @param {string} name Of a pattern.
 * @param {string} claim
 * @returns {Seen[]}
 */
export const claims = (name, claim) => saying((text, element) => says(name, text, element)).map(([element, text]) => ({
  element,
  detail: `${quoted(text)} ${claim}`,
  advisory: true,
  wordsChange: true,
  reading: [...text].reduce((hash, letter) => (hash * 31 + (letter.codePointAt(0) ?? 0)) % 1e9, 0),
}));
