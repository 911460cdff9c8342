import { letPageAnswer } from '../../../observe/page/census.js';
import { finishAnimations, isShown, listens } from '../../../observe/page/elements.js';
import { hasCover } from '../../../observe/page/exposure.js';
import { isTabStop } from '../../../observe/page/focus.js';
import { forgetOpenings, intersect, visiblePart } from '../../../observe/page/geometry.js';
import { isSkipLink, targetOf } from '../../../observe/page/links.js';

/** @type {(link: HTMLElement) => Promise<boolean>} */
async function showsOnFocus(link) {
  await letPageAnswer(() => link.focus({ preventScroll: true }));
  finishAnimations();
  forgetOpenings();
  const box = intersect(link.getBoundingClientRect(), visiblePart(link));
  const shows = isShown(link) && box.right - Math.max(box.left, -scrollX) > 2 && box.bottom - Math.max(box.top, -scrollY) > 2;
  link.blur();
  finishAnimations();
  forgetOpenings();
  return shows;
}

/** @returns {Promise<Seen[]>} */
export async function probe() {
  const links = kept.scope || hasCover() ? [] : [...document.querySelectorAll('a')].filter(isSkipLink);
  const found = [];
  for (const element of links) {
    const target = targetOf(element);
    // A page may have one for each width.
    if (!isTabStop(element)) {
      if (element === links[0] && !links.some(isTabStop)) found.push({ element, detail: 'This skip link cannot take the focus', advisory: Boolean(element.parentElement && !element.parentElement.checkVisibility()) });
    } else if (!target?.checkVisibility() && !(target && getComputedStyle(target).display === 'contents') && !listens(element, 'click')) {
      found.push({ element, detail: `This skip link leads to ${element.hash}, which ${target ? 'is hidden' : 'the page does not have'}` });
    } else if (!await showsOnFocus(element)) {
      found.push({ element, detail: 'This skip link cannot be seen when it has the focus' });
    }
  }
  return found;
}
