// Matches a text against the words of its element's own language.
import { locales } from 'locale';
import { ownText, parentOf } from './elements.js';
import { shownTexts } from './geometry.js';

/** Private, undetermined, or no language at all. */
const NO_LANGUAGE = /^(x|und|zxx|mul|mis|q[a-t][a-z])$/;

/** @type {(element: Element | null) => string} Its primary tag. With none, English is assumed. */
export const languageOf = (element) => (element ? element.getAttribute('lang')?.trim().split(/[-_]/)[0].toLowerCase() || languageOf(parentOf(element)) : 'en');

/** @type {(text: string) => string} `\b` and `\w` know no accents, so texts and patterns both lose theirs. */
const folded = (text) => text.normalize('NFKD').replace(/[\u0300-\u036f]/g, '').normalize('NFC').replaceAll('ß', 'ss');

/** @type {Map<string, RegExp>} */
const compiled = new Map();

/** @type {(name: string, flags?: string, language?: string) => RegExp} The English ones also hold what is the same in every language. */
export function pattern(name, flags = 'i', language = 'en') {
  const key = `${name} ${flags} ${language}`;
  if (!compiled.has(key)) {
    const { parts = {}, patterns } = locales[language];
    const source = patterns[name]?.map((line) => `(?:${line.replace(/\$\{(\w+)\}/g, (_, part) => parts[part])})`).join('|') ?? '(?!)';
    compiled.set(key, new RegExp(language === 'en' ? source : folded(source), flags));
  }
  return /** @type {RegExp} */ (compiled.get(key));
}

/**
 * A pattern in the element's own language and in English, each with the text as it needs it.
 * English is tried on every page, as templates and advertising leave it there.
 * @param {string} name
 * @param {string} flags
 * @param {string} text
 * @param {Element} element
 * @returns {[RegExp, string][]}
 */
function readings(name, flags, text, element) {
  const language = languageOf(element);
  if (language === 'en' || !Object.hasOwn(locales, language)) return [[pattern(name, flags), text]];
  const own = folded(locales[language].is_unspaced ? text.replace(/(?<!\d)\s+|\s+(?!\d)/g, '') : text);
  return [[pattern(name, flags, language), own], [pattern(name, flags), text]];
}

/** @type {(name: string, text: string, element: Element) => string | undefined} What a pattern finds in a text of this element's. */
export const says = (name, text, element) => readings(name, 'i', text, element).map(([own, words]) => words.match(own)?.[0]).find(Boolean);

/** @type {(name: string, text: string, element: Element) => RegExpExecArray[]} Every match, in the language that has most. */
export const allOf = (name, text, element) => readings(name, 'gi', text, element).map(([own, words]) => [...words.matchAll(own)]).sort((a, b) => b.length - a.length)[0];

/** The languages of the page's texts that have no locale. */
export const unreadLanguages = () => [...new Set(shownTexts().filter((element) => /\p{L}/u.test(ownText(element))).map(languageOf))]
  .filter((own) => /^[a-z]{2,3}$/.test(own) && !NO_LANGUAGE.test(own) && !Object.hasOwn(locales, own)).sort();
