import { everyElement, isShown, tidy } from '../../../observe/page/elements.js';
import { pattern } from '../../../observe/page/phrases.js';

/** @type {Probe} */
export function probe() {
  return everyElement().flatMap((element) => {
    if (!(element instanceof HTMLInputElement) || element.type !== 'checkbox' || !element.checked || element.disabled) return [];
    const labels = [...element.labels ?? []].filter(isShown);
    const text = tidy(labels.map((label) => label.textContent).join(' ') || (isShown(element) ? element.ariaLabel : ''));
    const adds = pattern('adds').test(text);
    // Among a report's filters, the same words cost nothing.
    const around = element.form?.innerText ?? document.body.innerText;
    const isBuying = pattern('price').test(around) || pattern('buying').test(around);
    const isCertain = (pattern('price').test(text) && (adds || pattern('paid_extra').test(text) || /\+\s?[$€£\d]/.test(text))) || (adds && isBuying && pattern('paid_extra').test(text));
    if (!isCertain && !pattern('marketing').test(text)) return [];
    const facts = pattern('total').test(document.body.innerText) ? ['total'] : [];
    return [{ element, detail: `"${text.slice(0, 80)}" is ticked before the visitor chooses it`, advisory: !isCertain, wordsChange: true, facts }];
  });
}
