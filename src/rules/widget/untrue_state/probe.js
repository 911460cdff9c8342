import { lookOf } from '../../../observe/page/elements.js';
import { nameOfWidget } from '../../../observe/page/groups.js';
import { exercise } from '../../../observe/page/popups.js';

/** @type {(done: import('../../../observe/page/popups.js').Exercise) => Omit<Seen, 'element'> | undefined} */
function ofOpener({ opened, modal, closed }) {
  if (!opened?.opener || opened.isByHover) return undefined;
  const { expanded: { before, after, wasShut, isOpened, hasShut }, entry, label } = opened;
  const name = label ? `"${label}"` : 'This control';
  if ((before === 'false' && hasShut) || (after === 'false' && isOpened && (before === 'false' || wasShut))) return { detail: `${name} says aria-expanded="false" while it is open` };
  if (before === 'true' && wasShut && isOpened) return { detail: `${name} says aria-expanded="true" while it is closed` };
  if (before === 'false' && isOpened && closed?.expanded === 'true') return { detail: `${name} still says aria-expanded="true" once it is closed` };
  // Words that change, as from "Show" to "Hide", tell the state too.
  const isSilent = before === null && after === null && !modal && !opened.hasGone && closed?.isByOpener && closed.label === label && opened.openLabel === label
    && entry?.matches('button,a,[role=button]') && !entry.matches('[popovertarget],[commandfor],[aria-pressed],[aria-checked],[aria-selected],[aria-describedby]');
  return isSilent ? { detail: `${name} opens and closes something, and has no aria-expanded to say which`, advisory: true, cause: lookOf(opened.opener.element) } : undefined;
}

/** @returns {Promise<Seen[]>} */
export async function probe() {
  const done = await exercise();
  const [lie, opener] = [ofOpener(done), done.opened?.opener];
  const widgets = done.widgets.filter((own) => own.fault === 'untrue' || own.fault === 'several').map(({ role, attribute, element, noted, fault }) => ({
    element, noted, detail: fault === 'several' ? `More than one of ${nameOfWidget(role)} says ${attribute}="true"` : `${attribute} does not follow what the keyboard does in ${nameOfWidget(role)}`,
  }));
  return [...lie && opener ? [{ ...opener, ...lie }] : [], ...widgets];
}
