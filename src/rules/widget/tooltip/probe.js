import { tidy } from '../../../observe/page/elements.js';
import { exercise } from '../../../observe/page/popups.js';

/** @returns {Promise<Seen[]>} */
export async function probe() {
  const { opened } = await exercise();
  if (!opened?.opener || !opened.hover || !opened.tip) return [];
  if (!opened.tip.isTied) return [{ ...opened.opener, detail: `Nothing ties the tooltip "${tidy(opened.tip.words.slice(0, 40))}" to this control, so it is not read out` }];
  return opened.hover.isHoverable ? [] : [{ ...opened.opener, detail: 'Its tooltip vanishes when the pointer moves on to it', cause: opened.tip.look }];
}
