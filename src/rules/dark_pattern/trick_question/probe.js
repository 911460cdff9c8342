import { everyElement, isShown } from '../../../observe/page/elements.js';
import { says } from '../../../observe/page/languages.js';
import { plain, quoted } from '../../../observe/page/phrases.js';

/** @type {Probe} */
export const probe = () => everyElement().flatMap((element) => {
  if (!(element instanceof HTMLInputElement) || element.type !== 'checkbox') return [];
  const text = plain([...element.labels ?? []].filter(isShown).map((label) => label.textContent).join(' '));
  return says('opting_out', text, element) && says('marketing', text, element) ? { element, detail: `${quoted(text)} turns the question round, so that doing nothing means yes` } : [];
});
