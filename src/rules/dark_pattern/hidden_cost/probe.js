import { says } from '../../../observe/page/languages.js';
import { quoted, saying } from '../../../observe/page/phrases.js';

const LONGEST_LINE = 80;

/** @type {Probe} */
export function probe() {
  const [earlier, { body }] = [kept.saidEarlier, document];
  if (!earlier || !says('price', earlier, body) || says('fees_to_come', earlier, body) || !says('total', body.innerText, body)) return [];
  return saying((text, element) => text.length < LONGEST_LINE && says('fee', text, element) && says('price', text, element) && /[1-9]/.test(text))
    .map(([element, text]) => ({ element, detail: `${quoted(text)} appears only after the visitor has seen a price without it`, wordsChange: true }));
}
