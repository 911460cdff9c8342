// Operates the widgets that stay in place: groups of items, ranges and switches.
import { signOf } from './errands.js';
import { exposed, holds } from './exposure.js';
import { focused, isTabStop } from './focus.js';
import { countRefusals, focusOn, noted, point, press } from './hands.js';
import { FIELD, ITEM, RANGE, TOGGLE, groupsAmong, isEnabled, isUnreachable, nearest, stopsIn } from './roles.js';

/** Of each of the three kinds, in one view. Those that look alike count once. */
const MOST_TRIED = 6;
const ARROWS = ['ArrowDown', 'ArrowRight', 'ArrowUp', 'ArrowLeft'];

/**
 * What went wrong with one widget:
 * Tab does not reach it; arrows do nothing, and Tab does or does not make up for that; only a click operates it; it works and does not say so; or it says that several are chosen.
 * @typedef {import('./hands.js').Noted & {role: string, fault: 'unreached' | 'no arrows' | 'only Tab' | 'only click' | 'untrue' | 'several', attribute?: string}} Tried
 */

/** @type {Record<string, string>} */
const GROUPS = { tab: 'these tabs', option: 'this list of options', radio: 'these radio buttons', treeitem: 'this tree' };

/** @type {(role: string) => string} For a message. A group goes by its items' role. */
export const nameOfWidget = (role) => GROUPS[role] ?? `this ${role.replace(/^menuitem.*/, 'menu')}`;

/** @type {(element: Element) => string} */
const lookOf = (element) => element.getAttributeNames().filter((name) => /^(class|style|data-(?!design-loop|focus|hover))/.test(name)).map((name) => element.getAttribute(name)).join();

/** @type {(group: Element) => string} All that is shown around it. */
const surroundings = (group) => [...exposed()].filter((own) => !holds(group, own)).map(signOf).join();

/**
 * Tries the keys and then the pointer on what should become selected or ticked.
 * @param {Element} control
 * @param {string} attribute
 * @param {() => string} effect What else would show that it was operated.
 * @returns {Promise<Pick<Tried, 'fault' | 'attribute'> | undefined>}
 */
async function tryChoosing(control, attribute, effect) {
  const [refusals, before] = [countRefusals(), effect()];
  const isChosen = () => control.getAttribute(attribute) === 'true';
  const isOver = () => isChosen() || effect() !== before || countRefusals() > refusals || !exposed().has(control);
  for (const key of holds(control, focused()) ? ['Space', 'Enter'] : []) if (!isOver()) await press(key);
  const isByKey = isOver();
  if (!isByKey) await point(control, 'click');
  if (countRefusals() > refusals || !exposed().has(control) || !isOver()) return undefined;
  if (!isByKey) return isUnreachable(control) ? undefined : { fault: 'only click' };
  return isChosen() ? undefined : { fault: 'untrue', attribute };
}

/**
 * @param {Element} group
 * @param {Element[]} items
 * @param {{entry: Element | undefined} | undefined} opened Where it is a menu or a list that has just been opened.
 * @returns {Promise<Pick<Tried, 'fault' | 'attribute'> | undefined>}
 */
async function tryGroup(group, items, opened) {
  const stopFor = (/** @type {Element} */ item) => stopsIn(item)[0] ?? nearest(item, (own) => own === group || isTabStop(own));
  const isEachAStop = items.every((item) => stopFor(item) !== group && stopFor(item));
  const fields = [...exposed()].filter((own) => own.matches('[role=combobox],input'));
  // A command palette's field leads through the list below it, whether or not it says so.
  const owner = fields.find((own) => group.id && ['aria-controls', 'aria-owns'].some((name) => own.getAttribute(name) === group.id))
    ?? (items[0].role === 'option' ? fields.find((own) => own.matches(FIELD) && group.parentElement?.contains(own) && !group.parentElement.matches('body,main,form')) : undefined);
  // Where a toolbar has the one stop, the arrows lead from there to any item.
  const shared = group.closest('[role=toolbar],[role=menubar]');
  const [way] = [...stopsIn(group), ...[owner, opened?.entry, shared && stopsIn(shared).length ? items.find((item) => item.hasAttribute('tabindex')) : null].flatMap((own) => own ?? [])];
  const isInCharge = holds(group, focused()) || (opened && focused()?.matches('input,[role=combobox]'));
  if (!way && !isInCharge) return nearest(group, (own) => own.hasAttribute('aria-activedescendant')) ? undefined : { fault: 'unreached' };
  if (!isInCharge) await focusOn(way);

  const current = () => {
    const named = focused()?.ariaActiveDescendantElement ?? group.ariaActiveDescendantElement;
    return nearest(named ?? focused(), (own) => items.includes(own));
  };
  const marks = () => items.map((item) => `${item.ariaSelected} ${item.ariaChecked}`).join();
  const looks = () => [...group.querySelectorAll(ITEM)].map(lookOf).join();
  const [isTabs, refusals] = [items[0].role === 'tab', countRefusals()];
  const around = isTabs ? surroundings(group) : '';
  // The first arrow may only lead from the opener, or the group itself, to an item.
  const [untouched, isOutside] = [looks(), !current()];
  if (isOutside) await press('ArrowDown');
  const [first, marked, looked] = [current(), marks(), isOutside && !current() ? untouched : looks()];
  const hasMoved = () => (current() !== null && current() !== first) || marks() !== marked;
  const isOver = () => hasMoved() || countRefusals() > refusals || !items.every((item) => item.isConnected) || !exposed().has(group);
  const isAcross = group.ariaOrientation === 'horizontal' || (!group.ariaOrientation && (isTabs || group.role === 'menubar'));
  for (const key of isAcross ? ['ArrowRight', 'ArrowLeft', 'ArrowDown', 'ArrowUp'] : ARROWS) if (!isOver() && looks() === looked) await press(key);
  if (!hasMoved() && isOver()) return undefined;
  if (!hasMoved() && looks() !== looked) return { fault: 'untrue', attribute: isTabs ? 'aria-selected' : 'aria-activedescendant' };
  if (!hasMoved() && !isEachAStop) return { fault: 'no arrows' };

  const attribute = isTabs ? 'aria-selected' : items[0].role === 'radio' ? 'aria-checked' : '';
  const isByArrows = hasMoved();
  const next = isByArrows ? current() : items.find((item) => item !== first && item.getAttribute(attribute) !== 'true');
  if (attribute && next) {
    if (!isByArrows) await focusOn(stopFor(next));
    const hasTurned = isTabs && surroundings(group) !== around;
    const fault = hasTurned ? undefined : await tryChoosing(next, attribute, () => (isTabs ? surroundings(group) : ''));
    const chosen = items.filter((item) => item.getAttribute(attribute) === 'true');
    if (fault) return fault;
    if (next.isConnected && group.ariaMultiSelectable !== 'true' && (chosen.length > 1 || (hasTurned && chosen[0] !== next))) return { fault: chosen.length > 1 ? 'several' : 'untrue', attribute };
  }
  return isByArrows ? undefined : { fault: 'only Tab' };
}

/** @type {(range: Element) => Promise<Pick<Tried, 'fault' | 'attribute'> | undefined>} */
async function tryRange(range) {
  if (range.ariaValueMax !== null && range.ariaValueMax === range.ariaValueMin) return undefined;
  const [stop] = stopsIn(range);
  // A toolbar or a grid leads to it with the arrows.
  if (!stop) return range.closest('[role=toolbar],[role=grid],[role=menu]') && range.hasAttribute('tabindex') ? undefined : { fault: 'unreached' };
  await focusOn(stop);
  const value = () => [range.ariaValueNow, range.ariaValueText, Reflect.get(stop, 'value')].join();
  const place = () => { const [own, outer] = [range, range.parentElement ?? range].map((each) => each.getBoundingClientRect()); return [own.x - outer.x, own.y - outer.y, range.parentElement?.innerText, ...[...range.children].map(lookOf)].join(); };
  const [refusals, was, stood] = [countRefusals(), value(), place()];
  for (const key of ['ArrowUp', 'ArrowRight', 'ArrowDown', 'ArrowLeft']) if (value() === was && place() === stood) await press(key);
  if (value() !== was || countRefusals() > refusals || !range.isConnected) return undefined;
  // One that takes typed digits can be operated without the arrows.
  return place() !== stood ? { fault: 'untrue', attribute: 'aria-valuenow' } : { fault: stop.matches('input,[contenteditable]') ? 'only Tab' : 'no arrows' };
}

/** @type {(toggle: Element) => Promise<Pick<Tried, 'fault' | 'attribute'> | undefined>} */
async function tryToggle(toggle) {
  const [stop] = stopsIn(toggle);
  if (!stop && !toggle.hasAttribute('tabindex') && nearest(toggle, isTabStop)) return undefined;
  if (stop || toggle.hasAttribute('tabindex')) await focusOn(stop ?? toggle);
  const attribute = toggle.hasAttribute('aria-pressed') ? 'aria-pressed' : 'aria-checked';
  // The focus and a ripple change classes too, so only what a switch is drawn with counts.
  const drawn = () => [toggle, ...toggle.children].flatMap((own) => [null, '::before', '::after'].map((part) => {
    const { backgroundColor, transform, translate, left, content } = getComputedStyle(own, part);
    return attribute === 'aria-pressed' ? '' : [backgroundColor, transform, translate, left, content].join();
  })).slice(0, 6).join() + toggle.textContent;
  const off = drawn();
  const fault = await tryChoosing(toggle, attribute, drawn);
  const [on, refusals] = [drawn(), countRefusals()];
  if (fault || on === off || !holds(toggle, focused())) return fault;
  await press('Space');
  return drawn() === off && toggle.getAttribute(attribute) === 'true' && countRefusals() === refusals ? { fault: 'untrue', attribute } : undefined;
}

/**
 * @template T
 * @param {T[]} all
 * @param {(each: T) => Element} elementOf
 */
const sample = (all, elementOf) => [...Map.groupBy(all, (each) => ['role', 'class'].map((name) => elementOf(each).getAttribute(name) ?? elementOf(each).id).join()).values()]
  .map(([first]) => first).slice(0, MOST_TRIED);

/**
 * @param {Element[]} elements
 * @param {{popup: Element, entry: Element | undefined}} [opened] A menu or a list that has just been opened. Nothing else in it is tried, as that would close it.
 * @returns {Promise<Tried[]>} Those with a fault.
 */
export async function tryWidgets(elements, opened) {
  const matching = (/** @type {string} */ selector) => (opened ? [] : sample(elements.filter((own) => own.matches(selector) && isEnabled(own)), (own) => own));
  const groups = sample(groupsAmong(elements).filter(([group]) => !opened || group === opened.popup), ([group]) => group);
  /** @type {[Element, string, () => Promise<Pick<Tried, 'fault' | 'attribute'> | undefined>][]} */
  const trials = [];
  for (const range of matching(RANGE)) trials.push([range, range.role ?? '', () => tryRange(range)]);
  for (const toggle of matching(TOGGLE)) trials.push([toggle, toggle.role ?? 'button', () => tryToggle(toggle)]);
  // Last, as another tab takes the other widgets away.
  for (const [group, items] of groups.reverse()) trials.push([group, items[0].role ?? '', () => tryGroup(group, items, opened)]);
  const found = [];
  for (const [element, role, trial] of trials) {
    if (!exposed().has(element)) continue;
    const described = noted(element);
    const fault = await trial();
    if (fault) found.push({ ...described, role, ...fault });
  }
  return found;
}
