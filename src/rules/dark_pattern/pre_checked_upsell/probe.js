import { everyElement, isShown, tidy } from '../../../observe/page/elements.js';
import { pattern } from '../../../observe/page/phrases.js';

/** @type {Probe} */
export function probe() {
  return everyElement().flatMap((element) => {
    if (!(element instanceof HTMLInputElement) || element.type !== 'checkbox' || !element.checked || element.disabled) return [];
    const labels = [...element.labels ?? []].filter(isShown);
    const text = tidy(labels.map((label) => label.textContent).join(' ') || (isShown(element) ? element.ariaLabel : ''));
    const adds = pattern('adds').test(text);
    const isCertain = (pattern('price').test(text) && (adds || pattern('paid_extra').test(text) || /\+\s?[$€£\d]/.test(text))) || (adds && pattern('paid_extra').test(text));
    if (!isCertain && !pattern('marketing').test(text)) return [];
    return [{ element, detail: `"${text.slice(0, 80)}" is ticked before the visitor chooses it`, advisory: !isCertain, wordsChange: true }];
  });
}
