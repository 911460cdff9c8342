import { nameOfWidget } from '../../../observe/page/groups.js';
import { exercise } from '../../../observe/page/popups.js';
import { isUnreachable } from '../../../observe/page/roles.js';

/** @type {(opened: import('../../../observe/page/opening.js').Opening | undefined) => Seen[]} */
function ofOpener(opened) {
  if (!opened?.opener || opened.keyboard === 'opens' || opened.keyboard === 'untried') return [];
  const { opener, keyboard, isByHover, label, entry, holdsControls, hasGone } = opened;
  // `keyboard/unreachable` has that. A link that leads on may lead to the same, and so may a text that the pointer merely unfolds.
  if (isUnreachable(opener.element) || (isByHover && !holdsControls && !opened.tip) || (keyboard === 'leaves' && !holdsControls)) return [];
  // A click beside a thing that closes it, or on one dot of a carousel, is a shortcut.
  if (keyboard === 'unreached' && hasGone && !opened.covers && !opened.hasNoSteps) return [];
  const isCertain = keyboard !== 'leaves' && (holdsControls || Boolean(opened.tip && entry) || (!isByHover && (keyboard === 'dead' ? entry === opener.element : !hasGone)));
  const how = keyboard === 'unreached' ? 'it cannot take the focus' : 'no key does';
  return [{ ...opener, detail: `${isByHover ? 'The pointer' : 'A click'} on ${label ? `"${label}"` : 'this'} opens something, but ${how}`, advisory: !isCertain }];
}

/** @returns {Promise<Seen[]>} */
export async function probe() {
  const { opened, widgets } = await exercise();
  const dead = widgets.filter((own) => own.fault === 'only click');
  const isTold = dead.some((own) => own.element === opened?.opener?.element);
  return [...isTold ? [] : ofOpener(opened), ...dead.map(({ role, element, noted }) => ({ element, noted, detail: `A click operates ${nameOfWidget(role)}, but neither Enter nor Space does` }))];
}
