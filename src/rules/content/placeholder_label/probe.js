import { tidy } from '../../../observe/page/elements.js';
import { exposed } from '../../../observe/page/exposure.js';
import { says } from '../../../observe/page/languages.js';

/** @type {(field: HTMLInputElement | HTMLTextAreaElement) => boolean} By its role, its words, its name, or the magnifier beside it. */
function isForSearch(field) {
  const icons = [field.previousElementSibling, field.nextElementSibling].flatMap((own) => (own ? [own, ...own.querySelectorAll('i,svg,span')] : []));
  const names = [field.id, field.name, ...icons.filter((own) => !tidy(own.textContent)).map((own) => own.getAttribute('class'))];
  return Boolean(field.closest('[type=search],[role=search],search') || says('searching', field.placeholder, field)) || /search|magnif/i.test(names.join());
}

/** @type {Probe} */
export function probe() {
  return [...exposed()].flatMap((element) => {
    if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) || !tidy(element.placeholder) || element.disabled || element.readOnly) return [];
    const isLabelled = element.labels?.length || ['aria-label', 'aria-labelledby', 'title'].some((name) => tidy(element.getAttribute(name)));
    if (isLabelled || isForSearch(element)) return [];
    const beside = [element, element.parentElement].map((own) => own?.previousElementSibling).find((own) => own instanceof HTMLLabelElement && !own.control);
    const detail = beside ? `The label "${tidy(beside.textContent).slice(0, 40)}" is not tied to this field, so its placeholder is read out in its place`
      : `The placeholder "${tidy(element.placeholder.slice(0, 40))}" is the only label of this field`;
    // A form is written in one manner throughout.
    return { element, detail, cause: `${location.pathname} ${Boolean(beside)} ${element.form ? [...document.forms].indexOf(element.form) : ''}` };
  });
}
