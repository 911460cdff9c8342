import { parentOf, tidy } from '../../../observe/page/elements.js';
import { allOf, pattern, says } from '../../../observe/page/languages.js';
import { phrases, quoted, saying } from '../../../observe/page/phrases.js';

/**
 * The seconds that a countdown shows.
 * @param {string} text
 * @param {Element} element
 * @returns {number | undefined}
 */
function secondsIn(text, element) {
  const units = allOf('counted', text, element).map(([, number, unit]) => ({ number: Number(number), unit: ['minutes', 'hours', 'days'].findIndex((name) => says(name, unit, element)) + 1 }));
  const clock = text.match(pattern('clock'))?.[0].split(':').map(Number).reverse();
  const descends = units.length > 1 && units.every(({ unit }, index) => !index || unit === units[index - 1].unit - 1);
  const parts = descends ? units : clock?.map((number, unit) => ({ number, unit }));
  return parts?.reduce((sum, { number, unit }) => sum + number * [1, 60, 3600, 86400][unit], 0);
}

/** @returns {Seen[]} */
export function countdowns() {
  /** @type {(element: Element) => string} */
  const surroundings = (element) => {
    const parent = parentOf(element);
    return parent && !parent.matches('main,body') && phrases().has(parent) ? surroundings(parent) : phrases().get(element) ?? '';
  };
  /** @type {(text: string, element: Element) => boolean} */
  const counts = (text, element) => {
    if (!/\d/.test(text) || secondsIn(text, element) === undefined || says('time_of_day', text, element)) return false;
    const around = surroundings(element);
    const isNamed = Boolean(element.closest('[class*=countdown i],[id*=countdown i]'));
    // Durations are rarely given to the second.
    const isExact = allOf('counted', text, element).length > 2 || pattern('to_the_second').test(text);
    return isNamed || isExact || Boolean(says('deadline', around, element) && says('selling', around, element));
  };
  /** @type {(element: Element) => boolean} Days and hours alone may be only the start of the timer. */
  const isPart = (element) => {
    const [text, whole] = [element, parentOf(element)].map((each) => (each && phrases().get(each)) ?? '');
    return whole.length < text.length + 24 && (secondsIn(whole, element) ?? 0) > (secondsIn(text, element) ?? 0);
  };
  return saying((text, element) => counts(text, element) && !isPart(element)).map(([element, text]) => ({
    element,
    detail: `A countdown, ${quoted(text)}, presses the visitor to decide`,
    advisory: true,
    wordsChange: true,
    readAgain: () => secondsIn(tidy(/** @type {HTMLElement} */ (element).innerText), element),
    // A quiz or a session starts its timer afresh in all honesty.
    reading: says('selling', surroundings(element), element) ? secondsIn(text, element) : undefined,
  }));
}

/** @type {Probe} */
export const probe = countdowns;
