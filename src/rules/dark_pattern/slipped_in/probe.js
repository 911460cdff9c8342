import { says } from '../../../observe/page/languages.js';
import { quoted, saying } from '../../../observe/page/phrases.js';

/** @type {Probe} */
export function probe() {
  const isAskedFor = kept.aimed && says('paid_extra', kept.aimed.element.closest('label,li,p,div')?.textContent ?? '', kept.aimed.element);
  return isAskedFor ? [] : saying((text, element) => says('slipped_in', text, element)).map(([element, text]) => ({ element, detail: `${quoted(text)} tells of an extra that the visitor did not ask for` }));
}
