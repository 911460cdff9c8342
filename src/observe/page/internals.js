// Roles and names that a script gives without attributes, which axe-core does not see. Runs in the page's own world.

/** @returns {() => void} Writes them as attributes. */
export function watchInternals() {
  /** @type {Map<Element, ElementInternals>} */
  const attached = new Map();
  HTMLElement.prototype.attachInternals = new Proxy(HTMLElement.prototype.attachInternals, {
    apply: (real, element, given) => attached.set(element, Reflect.apply(real, element, given)).get(element),
  });
  const properties = Object.getOwnPropertyNames(ElementInternals.prototype).filter((name) => /^(role$|aria)(?!.*Elements?$)/.test(name));
  /** @type {(element: Element, labels: Iterable<Node> | null | undefined) => void} */
  function name(element, labels) {
    const words = [...labels ?? []].map((label) => (label instanceof Element && label.ariaLabel) || label.textContent).join(' ').trim();
    if (words && !element.getAttribute('aria-label') && !element.getAttribute('aria-labelledby')) element.setAttribute('aria-label', words);
  }
  return () => {
    for (const [element, internals] of attached) {
      for (const property of properties) {
        const [attribute, value] = [property.replace(/^aria/, 'aria-').toLowerCase(), Reflect.get(internals, property)];
        if (typeof value === 'string' && !element.hasAttribute(attribute)) element.setAttribute(attribute, value);
      }
      const isField = Reflect.get(element.constructor, 'formAssociated') && element.hasAttribute('role');
      name(element, Reflect.get(internals, 'ariaLabelledByElements') ?? (isField ? internals.labels : null));
    }
  };
}
