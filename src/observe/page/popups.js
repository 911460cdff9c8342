// Goes on from an opening: through what it opened with Tab and the arrows, and out again with Escape.
import { labelOf } from './controls.js';
import { isShown, tidy } from './elements.js';
import { exposed, holds } from './exposure.js';
import { focused } from './focus.js';
import { tryWidgets } from './groups.js';
import { countRefusals, errand, focusOn, noted, once, press } from './hands.js';
import { opening } from './opening.js';
import { isWorded } from './prompts.js';
import { CONTROL, FIELD, outermost, stopsIn } from './roles.js';

/**
 * @typedef {object} Modal
 * @property {import('./hands.js').Noted} box
 * @property {'at once' | 'on Tab' | 'never'} enters
 * @property {string | undefined} leaksTo The control behind it to which Tab leads.
 */

/**
 * @typedef {object} Exercise
 * @property {import('./opening.js').Opening} [opened]
 * @property {Modal} [modal]
 * @property {import('./groups.js').Tried[]} widgets
 * @property {'dialog' | 'menu' | 'list'} [ignoresEscape]
 * @property {{expanded: string | null, label: string, hasLostFocus: boolean, isByOpener: boolean}} [closed] Its opener, once it was closed again.
 */

/**
 * @param {Element} box
 * @param {import('./opening.js').Opening} opened
 * @returns {Promise<Modal>}
 */
async function tryModal(box, { risen, covers, dialog }) {
  const [own, described] = [new Set(risen), noted(box)];
  const isInside = () => holds(box, focused()) || own.has(/** @type {Element} */ (focused())) || Boolean(focused()?.contains(box) && focused() !== document.body && focused()?.localName !== 'main');
  /** @type {Modal['enters']} */
  let enters = 'at once';
  if (!isInside()) {
    await press('Tab');
    enters = isInside() ? 'on Tab' : 'never';
  }
  const stops = stopsIn(box).filter((stop) => exposed().has(stop) && stop.localName !== 'iframe');
  const isModal = covers || dialog?.matches('[aria-modal=true],:modal');
  /** @type {[Element | undefined, string][]} */
  const edges = isModal ? [[stops.at(-1), 'Tab'], [stops[0], 'Shift+Tab']] : [];
  for (const [edge, key] of edges) {
    if (!edge) continue;
    await focusOn(edge);
    // The first may lead to the browser's own controls.
    for (let presses = 0; presses < 2 && (!presses || focused() === document.body); presses++) await press(key);
    const reached = focused();
    if (reached && !isInside() && reached.matches(`${CONTROL},${FIELD},input,select`) && !(covers && exposed().has(reached))) {
      await focusOn(stops[0]);
      return { box: described, enters, leaksTo: labelOf(reached) || `<${reached.localName}>` };
    }
  }
  if (!isInside() && stops.length) await focusOn(stops[0]);
  return { box: described, enters, leaksTo: undefined };
}

/** @type {(opened: import('./opening.js').Opening) => Element | undefined} A dialog, or what covers the page as one does. */
function modalOf({ dialog, covers, risen }) {
  if (dialog || !covers || risen.some((own) => own.matches('[role=menu],[role=listbox]'))) return dialog;
  return outermost(risen).find((own) => stopsIn(own).length > 0 && tidy(own.textContent));
}

/** @type {() => Promise<Exercise>} */
export const exercise = once(async () => {
  if (!errand().gesture) return { widgets: await tryWidgets([...exposed()]) };
  const opened = await opening();
  if (!opened || (opened.isByHover && opened.keyboard !== 'opens')) return { opened, widgets: [] };
  const { risen, isOpen, entry, opener } = opened;
  const box = modalOf(opened);
  const modal = box && await tryModal(box, opened);
  const popup = risen.find((own) => own.matches('[role=menu],[role=listbox]') && !box && own.querySelector('[role^=menuitem],[role=option]'));
  const widgets = await tryWidgets(risen, popup && { popup, entry });
  const kind = box ? 'dialog' : popup?.role === 'menu' ? 'menu' : popup && entry?.matches('[aria-haspopup],[role=combobox]') ? 'list' : undefined;
  /** @type {Exercise} */
  const done = { opened, modal, widgets };
  const isStillOpen = () => (box ? isShown(box) && exposed().has(box) : isOpen());
  if (!isStillOpen() || opened.isByHover) return done;

  const refusals = countRefusals();
  if (kind) {
    if (box && !holds(box, focused()) && stopsIn(box).length) await focusOn(stopsIn(box)[0]);
    // The first may only close a tip or a list inside it.
    for (let presses = 0; presses < 2 && isStillOpen(); presses++) await press('Escape');
    if (isStillOpen() && countRefusals() === refusals) done.ignoresEscape = kind;
  }
  const closer = box ? stopsIn(box).find((own) => own.matches(CONTROL) && (isWorded(own, 'closing') || /^[×✕✖x]$/i.test(tidy(own.textContent)))) : entry;
  const isByOpener = isStillOpen() && !box;
  if (isStillOpen() && closer?.isConnected && opened.keyboard === 'opens' && !closer.matches(FIELD)) {
    await focusOn(closer);
    await press('Enter');
  }
  if (isStillOpen() || countRefusals() > refusals || !entry || !exposed().has(entry)) return done;
  const stated = [opener?.element, entry].find((own) => own?.hasAttribute('aria-expanded'));
  const now = focused();
  const hasLostFocus = !now || now === document.body || !exposed().has(now);
  return { ...done, closed: { expanded: stated?.ariaExpanded ?? null, label: labelOf(opener?.element ?? entry), hasLostFocus, isByOpener } };
});
