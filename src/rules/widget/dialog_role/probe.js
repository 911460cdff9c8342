import { exercise } from '../../../observe/page/popups.js';

/** @returns {Promise<Seen[]>} */
export async function probe() {
  const { opened, modal } = await exercise();
  const isUnmarked = modal && opened && !opened.dialog && opened.expanded.before === null && !modal.box.element.closest('nav') && !modal.box.element.querySelector('nav');
  return isUnmarked ? [{ ...modal.box, detail: 'This covers the page as a dialog does, but is not announced as one' }] : [];
}
