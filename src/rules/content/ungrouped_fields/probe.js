import { everyElement, tidy } from '../../../observe/page/elements.js';
import { exposed } from '../../../observe/page/exposure.js';
import { nearest } from '../../../observe/page/roles.js';

const GROUP = 'fieldset,[role=group],[role=radiogroup]';

/** @type {(group: Element) => boolean} */
const isNamed = (group) => ['aria-label', 'aria-labelledby', 'title'].some((name) => tidy(group.getAttribute(name))) || Boolean(tidy(group.querySelector(':scope > legend')?.textContent));

/** @type {Probe} */
export function probe() {
  const inputs = everyElement().filter((element) => element instanceof HTMLInputElement).filter((own) => own.matches('[type=radio][name],[type=checkbox][name]'));
  // Rows of a table have its headers, and fields that describe themselves need no more.
  const choices = inputs.filter((own) => [own, ...own.labels ?? []].some((each) => exposed().has(each)) && !own.closest('td,[role=menu]') && !own.matches('[aria-describedby],[aria-labelledby]'));
  return [...Map.groupBy(choices, (own) => `${own.type} ${own.name}`).values()].flatMap((fields) => {
    if (fields.length < 2 || fields.some((field) => nearest(field, (own) => own.matches(GROUP) && isNamed(own)))) return [];
    const [group, kind] = [fields[0].closest(GROUP), fields[0].type === 'radio' ? 'radio buttons' : 'checkboxes'];
    return { element: group ?? fields[0], detail: group ? `This group of ${kind} has no legend or name` : `Nothing tells a screen reader which question these ${fields.length} ${kind} answer` };
  });
}
