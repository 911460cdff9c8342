import { exercise } from '../../../observe/page/popups.js';

/** @returns {Promise<Seen[]>} */
export async function probe() {
  const { opened, modal, closed, widgets } = await exercise();
  if (!opened) return [];
  /** @type {Seen[]} */
  const found = [];
  // A menu that fills the window leaves its toggle in reach.
  const isToggled = !opened.dialog && opened.expanded.before !== null;
  const isModal = opened.covers && !isToggled;
  if (modal?.enters === 'never') {
    found.push({ ...modal.box, detail: 'The focus stays behind this dialog when it opens, and Tab does not lead into it', advisory: !isModal });
  } else if (modal?.leaksTo) {
    found.push({ ...modal.box, detail: `Tab leads out of this dialog, to "${modal.leaksTo}" behind it`, advisory: !isModal });
  } else if (modal?.enters === 'on Tab' && isModal) {
    found.push({ ...modal.box, detail: 'The focus is not moved into this dialog when it opens', advisory: true });
  } else if (closed?.hasLostFocus && opened.keyboard === 'opens' && opened.opener && !widgets.length) {
    found.push({ ...modal?.box ?? opened.opener, detail: `The focus does not return to "${opened.label}" when what that opened is closed`, advisory: true });
  }
  return found;
}
