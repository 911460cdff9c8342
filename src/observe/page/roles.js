// The kinds of widget, by their ARIA roles.
import { everyElement, listens, parentOf } from './elements.js';
import { exposed, holds } from './exposure.js';
import { FOCUSABLE, isTabStop } from './focus.js';

export const DIALOG = 'dialog,[role=dialog],[role=alertdialog]';
export const CONTROL = 'a[href],button,summary,input:is([type=button],[type=submit],[type=reset],[type=image]),[role=button],[role=link]';
export const FIELD = 'textarea,[contenteditable],input:not([type=checkbox],[type=radio],[type=button],[type=submit],[type=reset],[type=image],[type=hidden])';
export const ITEM = ':is([role=tab],[role^=menuitem],[role=option],[role=radio],[role=treeitem]):not(input,option)';
const GROUP = '[role=tablist],[role=menu],[role=menubar],[role=listbox],[role=radiogroup],[role=tree]';
export const RANGE = ':is([role=slider],[role=spinbutton]):not([type=range],[type=number],[aria-readonly=true],[readonly])';
export const TOGGLE = ':is([role=switch],[role=checkbox]):not(input,[aria-checked=true],[aria-checked=mixed],[aria-readonly=true]),[aria-pressed=false]';

/** @type {(element: Element) => boolean} */
export const isEnabled = (element) => !element.closest(':disabled,[aria-disabled=true],.disabled');

/** @type {(outer: Element) => Element[]} */
export const stopsIn = (outer) => everyElement().filter((element) => holds(outer, element) && isTabStop(element));

/** @type {(element: Element | null, test: (element: Element) => boolean) => Element | null} Itself or the nearest around it, through shadow roots. */
export const nearest = (element, test) => (!element || test(element) ? element : nearest(parentOf(element), test));

/** @type {(elements: Element[]) => Element[]} */
export function outermost(elements) {
  const all = new Set(elements);
  return elements.filter((element) => !nearest(parentOf(element), (own) => all.has(own)));
}

/**
 * The items among which arrow keys should move, by their group. Tabs that lack a list around them are grouped all the same.
 * @param {Element[]} elements
 * @returns {[Element, Element[]][]}
 */
export function groupsAmong(elements) {
  const items = elements.filter((element) => element.matches(ITEM) && isEnabled(element) && exposed().has(element));
  /** @type {(item: Element) => Element} */
  const groupOf = (item) => nearest(item, (own) => own.matches(GROUP)) ?? item.closest('ul,ol,[role=group],[role=toolbar]') ?? parentOf(item) ?? item;
  return [...Map.groupBy(items, groupOf)].filter(([, own]) => own.length > 1);
}

/** @type {(element: Element) => boolean} A click is handled on it, and Tab stops nowhere in or around it. */
export function isUnreachable(element) {
  if (!listens(element, 'click') || element.matches('body,label,option,canvas,svg *,[aria-hidden=true],[aria-disabled=true]')) return false;
  const looksClickable = getComputedStyle(element).cursor === 'pointer' || element.matches('[onclick],[role=button],[role=link]');
  return looksClickable && !element.closest(`${FOCUSABLE},label,[role=listbox],[role=menu]`) && !element.querySelector(FOCUSABLE);
}
