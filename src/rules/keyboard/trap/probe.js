import { everyElement, finishAnimations, isShown, listens } from '../../../observe/page/elements.js';
import { focused, tabStops } from '../../../observe/page/focus.js';

/**
 * Presses a key as far as the page's scripts can tell; says whether they let it through.
 * @param {string} key
 * @param {boolean} shiftKey
 * @returns {boolean}
 */
function press(key, shiftKey) {
  const keyCode = key === 'Tab' ? 9 : 27;
  const init = { key, code: key, keyCode, which: keyCode, shiftKey, bubbles: true, cancelable: true, composed: true };
  return (focused() ?? document.body).dispatchEvent(new KeyboardEvent('keydown', init));
}

/**
 * Tabs on from a stop. Returns the stops that the focus circles in, or none if it leaves the page.
 * @param {HTMLElement[]} stops
 * @param {HTMLElement} start
 * @param {1 | -1} step
 * @returns {Promise<HTMLElement[]>}
 */
async function circle(stops, start, step) {
  /** @type {HTMLElement[]} */
  const visited = [];
  start.focus({ preventScroll: true });
  for (let at = start; stops.includes(at); at = /** @type {HTMLElement} */ (focused())) {
    if (visited.includes(at)) return visited.slice(visited.indexOf(at));
    visited.push(at);
    if (press('Tab', step < 0)) {
      let next = stops.indexOf(at) + step;
      for (let moved = false; !moved; next += step) {
        if (!stops[next]) return [];
        stops[next].addEventListener('focus', () => { moved = true; }, { once: true });
        stops[next].focus({ preventScroll: true });
        moved ||= focused() !== at;
      }
    }
    if (listens(at, 'blur') || listens(at, 'focusout')) await new Promise((resume) => { setTimeout(resume, 15); });
  }
  return [];
}

/** @returns {Promise<Seen[]>} */
export async function probe() {
  const events = ['keydown', 'blur', 'focusout', 'focus', 'focusin'];
  const canTrap = [document.documentElement, ...everyElement()].some((element) => events.some((event) => listens(element, event)));
  const stops = canTrap ? tabStops() : [];
  const [element] = stops.length ? await circle(stops, stops[0], 1) : [];
  // A dialog holds the focus on purpose, and its buttons are the way out.
  if (!element || element.closest('dialog,[role=dialog],[role=alertdialog],[aria-modal=true]')?.querySelector('button,a[href]')) return [];
  if (!(await circle(stops, element, -1)).length) return [];
  element.focus({ preventScroll: true });
  press('Escape', false);
  // A menu may fade out before it lets go.
  for (let turn = 0; turn < 3; turn++) {
    await new Promise((resume) => { requestAnimationFrame(resume); });
    finishAnimations();
  }
  const holds = isShown(element) && focused() === element && (await circle(stops, element, 1)).includes(element);
  return holds ? [{ element, detail: 'Neither Tab, Shift+Tab nor Escape moves the focus on from here' }] : [];
}
