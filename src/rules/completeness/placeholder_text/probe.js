import { ownText } from '../../../observe/page/elements.js';
import { shownTexts } from '../../../observe/page/geometry.js';
import { pattern, says } from '../../../observe/page/languages.js';

/** @type {(text: string, element: Element) => (string | undefined)[]} By kind, which is a part of a finding's id. */
const placeholdersIn = (text, element) => [text.match(pattern('lorem_ipsum'))?.[0], says('fill_in', text, element), ...['to_do', 'unrendered'].map((name) => text.match(pattern(name, ''))?.[0])];

/** @type {Probe} */
export function probe() {
  return shownTexts().flatMap((element) => {
    const found = placeholdersIn(ownText(element), element);
    const kind = found.findIndex(Boolean);
    if (kind < 0 || element.closest('code,pre,kbd,samp')) return [];
    return [{ element, detail: `"${found[kind]}" is placeholder text`, cause: `${kind} ${location.pathname}` }];
  });
}
