// Which declaration gives an element a property other than a colour.
import { parentOf } from './elements.js';

/** @type {(element: Element, property: string) => string} */
const valueOf = (element, property) => getComputedStyle(element).getPropertyValue(property);

/** @type {(element: Element, property: string) => string} */
export const winnerOf = (element, property) => valueOf(element, `--dl-${property}`).trim();

/** @type {(element: Element, property: string) => boolean} Its `style` sets the property, with no stamp. */
export const isSetByScript = (element, property) => element instanceof HTMLElement
  && Boolean(element.style.getPropertyValue(property)) && !element.style.getPropertyValue(`--dl-${property}`);

/** @type {Map<string, Map<Element, Set<Element>>>} By property and parent. */
const heirs = new Map();

/**
 * The children that follow their parent, whatever they declare: `inherit` has a stamp too, and `align` has none.
 * An animation shows it without touching the document.
 * @param {Element} parent
 * @param {string} property
 * @returns {Set<Element>}
 */
function heirsOf(parent, property) {
  const known = heirs.get(property) ?? new Map();
  if (!known.has(parent)) {
    const value = valueOf(parent, property);
    const children = [...parent.children, ...parent.shadowRoot?.children ?? [], ...parent instanceof HTMLSlotElement ? parent.assignedElements() : []];
    const alike = children.filter((child) => valueOf(child, property) === value);
    const trial = parent.animate({ [property.replace(/-(.)/g, (_, letter) => letter.toUpperCase())]: ['initial', 'initial'] }, { duration: 1, fill: 'both' });
    heirs.set(property, known.set(parent, new Set(alike.filter((child) => valueOf(child, property) !== value))));
    trial.cancel();
  }
  return known.get(parent);
}

/**
 * The element itself, or the ancestor that it inherits a property from. For a value other than the initial one.
 * @param {Element} element
 * @param {string} property
 * @returns {Element}
 */
export function originOf(element, property) {
  const parent = parentOf(element);
  return parent && valueOf(parent, property) === valueOf(element, property) && heirsOf(parent, property).has(element) ? originOf(parent, property) : element;
}

/**
 * The stamp of the declaration that sets one of a probe's `properties` there; none where a script or an attribute does.
 * @param {Element} element
 * @param {string} property
 * @returns {string | undefined}
 */
export function declarationOf(element, property) {
  const origin = originOf(element, property);
  return (!isSetByScript(origin, property) && winnerOf(origin, property)) || undefined;
}
