// Which templates have ever had an element in the document. Runs in the page's own world.

/** @returns {() => string[] | null} Their ids; `null` where a frame may have drawn others. */
export function watchTemplates() {
  /** @type {Set<string>} */
  const ids = new Set();
  let hadFrame = false;
  /** @param {Element | Document} root */
  function note(root) {
    for (const element of [...root instanceof Element ? [root] : [], ...root.querySelectorAll('*')]) {
      hadFrame ||= /^(i?frame|object|embed)$/.test(element.localName);
      for (const name of element.getAttributeNames()) if (name.startsWith('data-dl-t')) ids.add(name.slice(9).split('-')[0]);
    }
  }
  /** @param {MutationRecord[]} records */
  function noteAll(records) {
    // What was put together outside the document, and taken apart again at once, shows only as removed.
    for (const { addedNodes, removedNodes } of records) for (const node of [...addedNodes, ...removedNodes]) if (node instanceof Element) note(node);
  }
  const observer = new MutationObserver(noteAll);
  /** @type {<T extends Node>(root: T) => T} */
  const watched = (root) => { observer.observe(root, { subtree: true, childList: true }); return root; };
  watched(document);
  Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, { apply: (real, element, given) => watched(Reflect.apply(real, element, given)) });
  return () => {
    noteAll(observer.takeRecords());
    note(document);
    return hadFrame ? null : [...ids];
  };
}
