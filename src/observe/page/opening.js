// Takes a state's last step again, by keyboard if that works, and notes how the control and what it opens behave.
import { pointOn } from './acting.js';
import { labelOf } from './controls.js';
import { everyElement, isShown, lookOf, tidy } from './elements.js';
import { signOf } from './errands.js';
import { exposed, hasCover, hitAt, holds } from './exposure.js';
import { isTabStop } from './focus.js';
import { countRefusals, errand, focusOn, hoverAt, noted, once, parkPointer, point, press } from './hands.js';
import { CONTROL, DIALOG, FIELD, ITEM, RANGE, nearest, outermost, stopsIn } from './roles.js';
import { find } from './targets.js';

/** How far around a control that takes no focus another may stand, and be meant for the keyboard. */
const NEAR_LEVELS = 2;
const MOST_STAND_INS = 3;

/**
 * @typedef {object} Opening
 * @property {import('./hands.js').Noted | null} opener None for a key that the whole page hears.
 * @property {Element | undefined} entry Where Tab stops for it.
 * @property {string} label
 * @property {boolean} isByHover
 * @property {'opens' | 'dead' | 'unreached' | 'leaves' | 'untried'} keyboard
 * @property {Element[]} risen All that it brought up.
 * @property {() => boolean} isOpen
 * @property {boolean} holdsControls Links or buttons are among those.
 * @property {boolean} hasGone It has taken something else away, as turning a slide does.
 * @property {boolean} hasNoSteps No tab stop lies near it.
 * @property {boolean} covers It has put a veil over the page.
 * @property {Element | undefined} dialog
 * @property {{before: string | null, after: string | null, wasShut: boolean, isOpened: boolean, hasShut: boolean}} expanded Its `aria-expanded`.
 *   `wasShut` if what it says it controls was hidden, and `isOpened` unless that is hidden now. `hasShut` if the step hid it.
 * @property {string} openLabel
 * @property {{words: string, isTied: boolean, look: string | undefined} | undefined} tip A tooltip, and whether the control is named or described by it or in its words.
 * @property {{isHoverable: boolean, isDismissible: boolean} | undefined} hover
 */

/** @type {(control: Element) => Element | null} What it says it controls. */
export function controlledBy(control) {
  const names = control.getAttributeNames().filter((name) => /^(aria-controls|aria-owns|href|data-.*target)$/.test(name));
  const ids = names.map((name) => (control.getAttribute(name) ?? '').replace(/^#/, '').split(' ')[0]);
  return ids.map((id) => /** @type {Document} */ (control.getRootNode()).getElementById?.(id)).find(Boolean) ?? null;
}

/** @type {(box: Element | undefined) => Element | undefined} A click on a box that listens for its controls may land on one of them. */
function hitIn(box) {
  if (!box?.querySelector(CONTROL)) return box;
  box.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const at = pointOn(box);
  const control = Array.isArray(at) ? hitAt(at[0], at[1])?.closest(CONTROL) : null;
  return control && box.contains(control) ? control : box;
}

/** @type {(opener: Element) => boolean} Arrow keys lead to it or do its work, and are tried with their own widget. */
const isPartOfWidget = (opener) => Boolean(opener.closest(`${ITEM},[role=gridcell],[role=grid] td,[role=treegrid] tr`)
  || (opener.matches('[tabindex^="-"]') && !opener.closest('[role=toolbar]') && aroundOf(opener).querySelector(`${ITEM},${RANGE},[role=combobox],input`)));

/** @type {(opener: Element) => Element | undefined} */
function entryOf(opener) {
  if (opener.matches('[role=toolbar] [tabindex]')) return opener;
  const field = opener.closest('label')?.control;
  const around = nearest(opener, (own) => isTabStop(own) && !own.matches(`${DIALOG},main,[role=tabpanel],[role=region]`));
  return [opener, field, ...stopsIn(opener), around].flatMap((own) => own ?? []).find(isTabStop);
}

/** @type {(element: Element, levels?: number) => Element} */
const aroundOf = (element, levels = NEAR_LEVELS) => (levels && element.parentElement ? aroundOf(element.parentElement, levels - 1) : element);

/** @type {(opener: Element) => Element[]} Controls beside it, or anywhere for the same target, that may open the same. */
function standInsFor(opener) {
  const [around, target] = [aroundOf(opener), controlledBy(opener)];
  const stops = everyElement().filter((own) => isTabStop(own) && exposed().has(own) && !holds(opener, own));
  const beside = stops.filter((own) => around.contains(own) && own.matches('button,[role=button],summary,[aria-expanded]'));
  return [...new Set([...stops.filter((own) => target && controlledBy(own) === target), ...beside])].slice(0, MOST_STAND_INS);
}

/**
 * @param {Element} entry
 * @param {() => boolean} isOpen
 * @returns {Promise<Opening['keyboard']>}
 */
async function tryKeys(entry, isOpen) {
  const refusals = countRefusals();
  await focusOn(entry);
  for (const key of entry.matches(FIELD) ? ['ArrowDown', 'Alt+ArrowDown'] : ['Enter', 'Space', 'ArrowDown', 'ArrowRight']) {
    if (isOpen() || countRefusals() > refusals) break;
    await press(key);
  }
  if (isOpen()) return 'opens';
  // Typing may open it.
  return entry.matches(FIELD) ? 'untried' : countRefusals() > refusals ? 'leaves' : 'dead';
}

/**
 * @param {Element} opener
 * @param {() => Element[]} risen
 * @returns {Promise<Opening['hover']>} Nothing where it does not open.
 */
async function tryHover(opener, risen) {
  await point(opener, 'hover');
  const [shown] = risen();
  if (!shown) return undefined;
  const [from, to] = [opener, shown].map((own) => own.getBoundingClientRect()).map((box) => [box.left + box.width / 2, box.top + box.height / 2]);
  await hoverAt([to[0], to[1]]);
  const isHoverable = risen().length > 0;
  await hoverAt([from[0], from[1]]);
  await press('Escape');
  const isDismissible = !risen().length;
  await parkPointer();
  return { isHoverable, isDismissible };
}

/** @type {(risen: Element[], controls: Element[]) => Opening['tip']} */
function tipOf(risen, controls) {
  const tip = risen.find((own) => own.role === 'tooltip');
  const words = tidy(tip?.textContent);
  const saysIt = (/** @type {Element} */ control) => ['aria-describedby', 'aria-labelledby', 'aria-description', 'title'].some((name) => control.getAttribute(name))
    || tidy(`${control.ariaLabel} ${control.textContent}`).includes(words);
  return tip && { words, isTied: controls.some(saysIt), look: tip.classList.length ? lookOf(tip) : undefined };
}

/** @type {() => Promise<Opening | undefined>} Nothing at rest, or where the step does not open the same again. */
export const opening = once(async () => {
  const { target, gesture, signs } = errand();
  if (!gesture) return undefined;
  const opener = target ? hitIn(find(target)[0]) : undefined;
  if (target && !opener) return undefined;
  const [before, wasCovered, wanted] = [new Map([...exposed()].map((own) => [own, signOf(own)])), hasCover(), new Set(signs)];
  const allRisen = () => [...exposed()].filter((own) => before.get(own) !== signOf(own));
  const risen = () => allRisen().filter((own) => wanted.has(signOf(own)));
  // A tip that the focus brings up may have a few signs in common with it.
  const isOpen = () => new Set(risen().map(signOf)).size * 2 >= Math.max(wanted.size, 1);
  const entry = opener && entryOf(opener);
  const stateful = () => [opener, entry].find((own) => own?.isConnected && own.hasAttribute('aria-expanded'));
  const stated = stateful();
  const controlled = stated && controlledBy(stated);
  const expanded = { before: stated?.ariaExpanded ?? null, wasShut: Boolean(controlled && !exposed().has(controlled)) };
  const [described, label, isByHover] = [opener ? noted(opener) : null, opener ? labelOf(opener) : '', gesture === 'hover'];

  const hover = opener && isByHover ? await tryHover(opener, risen) : undefined;
  if (isByHover && (!hover || isOpen())) return undefined;
  /** @type {Opening['keyboard']} */
  let keyboard = 'untried';
  if (opener && wanted.size && typeof gesture === 'string' && !isPartOfWidget(opener)) {
    keyboard = entry ? await tryKeys(entry, isOpen) : 'unreached';
    for (const other of keyboard === 'opens' || keyboard === 'untried' ? [] : standInsFor(opener)) {
      if (await tryKeys(other, isOpen) === 'opens') return undefined;
    }
  }
  if (keyboard !== 'opens') {
    if (typeof gesture !== 'string') {
      if (entry) await focusOn(entry);
      if ('press' in gesture) await press(gesture.press);
    } else if (opener) {
      await point(opener, isByHover ? 'hover' : 'click');
    }
  }
  if (wanted.size && !isOpen()) return undefined;
  const [all, covers] = [allRisen(), !wasCovered && hasCover()];
  const isOutside = (/** @type {Element} */ own) => !opener?.contains(own);
  const hasGone = [...before].some(([own, sign]) => sign && !exposed().has(own) && isOutside(own));
  // Its own words or icon changing open nothing, nor does a tooltip, nor what takes the place of something far away.
  const reveals = (/** @type {Element} */ own) => signOf(own) && isOutside(own) && !own.closest('[role=tooltip]') && (!hasGone || covers || (opener && aroundOf(opener).contains(own)));
  const isOpened = controlled?.isConnected ? exposed().has(controlled) : wanted.size > 0 && all.some(reveals);
  return {
    opener: described, entry, label, isByHover, keyboard, risen: all, isOpen, covers, hasGone, hover,
    openLabel: opener ? labelOf(opener) : '',
    holdsControls: all.some((own) => isTabStop(own) && isOutside(own)),
    hasNoSteps: Boolean(opener && !stopsIn(aroundOf(opener)).length),
    dialog: outermost(all.filter((own) => own.matches(DIALOG) && isShown(own)))[0],
    tip: tipOf(all, [opener, entry].flatMap((own) => own ?? [])),
    expanded: { ...expanded, after: stateful()?.ariaExpanded ?? null, isOpened, hasShut: Boolean(controlled?.isConnected) && !expanded.wasShut && !isOpened },
  };
});
