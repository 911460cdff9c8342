import { exercise } from '../../../observe/page/popups.js';

/** @returns {Promise<Seen[]>} */
export async function probe() {
  const { opened, modal, ignoresEscape } = await exercise();
  const isTip = opened?.hover?.isDismissible === false && opened.tip;
  const [kind, place] = [isTip ? 'tooltip' : ignoresEscape, modal?.box ?? opened?.opener];
  return kind && place ? [{ ...place, detail: `Escape does not close the ${kind}${opened?.label ? ` that "${opened.label}" opens` : ''}`, cause: isTip ? opened.tip?.look : undefined }] : [];
}
