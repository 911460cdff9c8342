// Which declaration gives an element a property other than a colour.
import { parentOf } from './elements.js';

/** @type {(element: Element, property: string) => string} */
export const winnerOf = (element, property) => getComputedStyle(element).getPropertyValue(`--dl-${property}`).trim();

/**
 * The stamp of the declaration that sets one of a probe's `properties` on the element, or on the ancestor that it inherits it from.
 * @param {Element} element
 * @param {string} property
 * @returns {string | undefined}
 */
export function declarationOf(element, property) {
  const parent = parentOf(element);
  const [own, above] = [element, parent].map((each) => each && getComputedStyle(each).getPropertyValue(property));
  return winnerOf(element, property) || (parent && own === above ? declarationOf(parent, property) : undefined);
}
