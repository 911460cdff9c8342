import { fitOf } from '../../../observe/page/clipping.js';
import { ownText } from '../../../observe/page/elements.js';
import { shownTexts } from '../../../observe/page/geometry.js';

/** @type {Probe} */
export function probe() {
  return shownTexts().flatMap((element) => {
    const { shows, clipper } = fitOf(element);
    return shows && clipper ? [{ element, detail: `The text "${ownText(element).slice(0, 40)}" is cut off by its container` }] : [];
  });
}
