import { says } from '../../../observe/page/languages.js';
import { shownTexts } from '../../../observe/page/geometry.js';
import { plain } from '../../../observe/page/phrases.js';
import { outermost } from '../../../observe/page/roles.js';

const LONGEST_PARAGRAPH = 1500;

/** @type {Probe} */
export function probe() {
  const said = shownTexts().filter((element) => {
    const text = plain(element.textContent);
    return text.length < LONGEST_PARAGRAPH && says('subscription', text, element) && says('by_asking', text, element) && !says('by_oneself', text, element);
  });
  return outermost(said).map((element) => ({ element, detail: 'This subscription can be ended only by calling or writing' }));
}
