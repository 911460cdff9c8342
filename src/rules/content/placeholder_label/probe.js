import { tidy } from '../../../observe/page/elements.js';
import { exposed } from '../../../observe/page/exposure.js';
import { says } from '../../../observe/page/languages.js';

/** @type {Probe} */
export function probe() {
  return [...exposed()].flatMap((element) => {
    if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) || !tidy(element.placeholder) || element.disabled || element.readOnly) return [];
    const isLabelled = element.labels?.length || ['aria-label', 'aria-labelledby', 'title'].some((name) => tidy(element.getAttribute(name)));
    if (isLabelled || element.closest('[type=search],[role=search],search') || says('searching', element.placeholder, element)) return [];
    return { element, detail: `The placeholder "${tidy(element.placeholder.slice(0, 40))}" is the only label of this field` };
  });
}
