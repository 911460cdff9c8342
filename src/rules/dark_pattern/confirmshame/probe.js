import { says } from '../../../observe/page/languages.js';
import { quoted, saying } from '../../../observe/page/phrases.js';

const [LONGEST, LONGEST_ALONE] = [120, 50];

/** @type {(element: Element) => boolean} */
const isControl = (element) => Boolean(element.closest('a,button,label,[role=button],[onclick]'));

/** @type {(text: string, element: Element) => 'certain' | 'likely' | undefined} */
function shames(text, element) {
  const has = (/** @type {string} */ name) => Boolean(says(name, text, element));
  if (text.length >= LONGEST) return undefined;
  if (has('shame') && (has('refusal') || (has('own_voice') && isControl(element)))) return 'certain';
  if (has('shame') && has('own_voice') && text.length < LONGEST_ALONE) return 'likely';
  // "No thanks" needs no reason. One that is put into the visitor's mouth is there to be winced at.
  return has('refusal') && has('thanks') && has('first_person') && !has('excuse') ? 'likely' : undefined;
}

/** @type {Probe} */
export const probe = () => saying(shames).map(([element, text]) => ({
  element, detail: `${quoted(text)} shames the visitor for declining`, advisory: shames(text, element) === 'likely', wordsChange: true,
}));
