// Finds what asks a visitor for a yes or a no, in a dialog or a bar that lies over the page.
import { labelOf } from './controls.js';
import { everyElement, parentOf } from './elements.js';
import { exposed } from './exposure.js';
import { says } from './languages.js';
import { plain } from './phrases.js';
import { CONTROL, DIALOG, nearest } from './roles.js';

const LONGEST_PROMPT = 1500;
const MOST_CONTROLS = 12;

/** @typedef {{box: Element, words: string, controls: Element[], consent?: Element, refusal?: Element, isAboutCookies: boolean}} Prompt */

/** @type {(control: Element, name: string) => boolean} */
export const isWorded = (control, name) => Boolean(says(name, plain(labelOf(control)), control));

/** @returns {Prompt[]} Those that sell, or ask for consent. */
export function prompts() {
  const controls = everyElement().filter((element) => element.matches(`${CONTROL},[onclick]`) && exposed().has(element));
  /** @type {(element: Element) => boolean} */
  const isLayer = (element) => element.matches(DIALOG) || getComputedStyle(element).position === 'fixed';
  return [...Map.groupBy(controls, (control) => nearest(parentOf(control), isLayer))].flatMap(([box, own]) => {
    const words = box instanceof HTMLElement && own.length <= MOST_CONTROLS ? plain(box.innerText) : '';
    if (!box || !words || words.length > LONGEST_PROMPT) return [];
    const isAboutCookies = Boolean(says('cookies', words, box));
    if (!isAboutCookies && !says('marketing', words, box) && !says('offer', words, box)) return [];
    const refusal = own.find((control) => isWorded(control, 'refusal') || isWorded(control, 'declining'));
    return { box, words, controls: own, refusal, consent: own.find((control) => control !== refusal && isWorded(control, 'consenting')), isAboutCookies };
  });
}
