import { ownText } from '../../../observe/page/elements.js';
import { shownTexts } from '../../../observe/page/geometry.js';
import { pattern } from '../../../observe/page/phrases.js';

const PLACEHOLDERS = [pattern('lorem_ipsum'), pattern('fill_in'), pattern('to_do', ''), pattern('unrendered', '')];

/** @type {Probe} */
export function probe() {
  return shownTexts().flatMap((element) => {
    const match = PLACEHOLDERS.map((each) => ownText(element).match(each)).find(Boolean);
    if (!match || element.closest('code,pre,kbd,samp')) return [];
    const kind = PLACEHOLDERS.findIndex((each) => each.test(match[0]));
    return [{ element, detail: `"${match[0]}" is placeholder text`, cause: `${kind} ${location.pathname}` }];
  });
}
