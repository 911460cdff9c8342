import { everyElement, isShown, tidy } from '../../../observe/page/elements.js';
import { says } from '../../../observe/page/languages.js';

/** @type {Probe} */
export function probe() {
  return everyElement().flatMap((element) => {
    if (!(element instanceof HTMLInputElement) || element.type !== 'checkbox' || !element.checked || element.disabled) return [];
    const labels = [...element.labels ?? []].filter(isShown);
    const text = tidy(labels.map((label) => label.textContent).join(' ') || (isShown(element) ? element.ariaLabel : ''));
    /** @type {(name: string, words?: string) => boolean} */
    const has = (name, words = text) => Boolean(says(name, words, element));
    // Among a report's filters, the same words cost nothing.
    const around = element.form?.innerText ?? document.body.innerText;
    const isBuying = has('price', around) || has('buying', around);
    const isCertain = (has('price') && (has('adds') || has('paid_extra') || /[+＋]\s?[$€£¥￥\d]/.test(text))) || (has('adds') && isBuying && has('paid_extra'));
    if (!isCertain && (!has('marketing') || has('opting_out'))) return [];
    const facts = has('total', document.body.innerText) ? ['total'] : [];
    return [{ element, detail: `"${text.slice(0, 80)}" is ticked before the visitor chooses it`, advisory: !isCertain, wordsChange: true, facts }];
  });
}
