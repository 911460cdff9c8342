import { pattern, quoted, saying } from '../../../observe/page/phrases.js';

/** @type {Probe} */
export function probe() {
  /** @type {(element: Element) => boolean} */
  const isControl = (element) => Boolean(element.closest('a,button,label,[role=button],[onclick]'));
  const refuses = saying((text, element) => text.length < 120 && pattern('shame').test(text)
    && (pattern('refusal').test(text) || (pattern('first_person').test(text) && (isControl(element) || text.length < 50))));
  return refuses.map(([element, text]) => ({
    element, detail: `${quoted(text)} shames the visitor for declining`, advisory: !isControl(element) && !pattern('refusal').test(text), wordsChange: true,
  }));
}
