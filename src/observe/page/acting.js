// The page's side of a step: getting an element ready for the pointer or the keyboard.
import { areaOf, finishAnimations, isShown, parentOf, selectorOf, tidy } from './elements.js';
import { exposed, hitAt, holds } from './exposure.js';
import { FOCUSABLE } from './focus.js';
import { intersect } from './geometry.js';
import { find } from './targets.js';

const nextFrame = () => new Promise((resume) => { requestAnimationFrame(resume); });

/**
 * A point at which the pointer hits it, or else what is hit in its place.
 * @param {Element} element
 * @returns {[number, number] | Element | null}
 */
export function pointOn(element) {
  let obstacle = null;
  for (const own of element.getClientRects()) {
    const box = intersect(own, { left: 0, top: 0, right: innerWidth, bottom: innerHeight });
    for (const [across, down] of box.right > box.left && box.bottom > box.top ? [[0.5, 0.5], [0.15, 0.15], [0.85, 0.85]] : []) {
      const [x, y] = [box.left + (box.right - box.left) * across, box.top + (box.bottom - box.top) * down];
      const hit = hitAt(x, y);
      if (holds(element, hit) || hit?.closest('label')?.control === element) return [x, y];
      obstacle ??= hit;
    }
  }
  return obstacle;
}

/** @type {(element: Element | null) => Element[]} */
const around = (element) => (element ? [element, ...around(parentOf(element))] : []);

/**
 * Brings a target into sight, and says where to point once it is visible, still, enabled and not covered.
 * @param {Wire.Target} target
 * @param {boolean} needsPointer
 * @returns {Promise<Wire.Aim>}
 */
export async function aim(target, needsPointer) {
  const [element] = find(target);
  if (!element) return 'missing';
  kept.aimed = { element, scrolled: around(element).map((own) => [own, own.scrollLeft, own.scrollTop]) };
  if (!element.checkVisibility({ visibilityProperty: true })) return { unready: 'it is hidden' };
  if (element.matches(':disabled')) return { unready: 'it is disabled' };
  if ('spot' in target && !needsPointer && !aimedField()?.matches(FOCUSABLE)) return { unready: 'it takes no focus' };
  if (!Array.isArray(pointOn(element))) {
    element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' });
    await nextFrame();
  }
  const place = JSON.stringify(element.getBoundingClientRect());
  await nextFrame();
  if (place !== JSON.stringify(element.getBoundingClientRect()) || !element.isConnected) return 'moving';
  const point = pointOn(element);
  if (Array.isArray(point)) return { at: point };
  if (!needsPointer && !element.closest('[inert]')) return { at: [0, 0] };
  return { unready: point ? `${selectorOf(point)} lies over it` : 'it cannot be scrolled into sight' };
}

export const isAimedExposed = () => Boolean(kept.aimed && exposed().has(kept.aimed.element));

export function scrollBack() {
  for (const [element, left, top] of kept.aimed?.scrolled ?? []) element.scrollTo({ left, top, behavior: 'instant' });
}

/** A label stands for its field. */
function aimedField() {
  const element = kept.aimed?.element;
  return element?.matches('input,select,textarea') ? element : element?.closest('label')?.control ?? element;
}

export function focusAimed() {
  /** @type {HTMLElement | undefined} */ (aimedField())?.focus({ preventScroll: true });
}

/**
 * Sets a value that cannot be typed, or else selects what typing is to replace.
 * @param {string} value
 * @returns {boolean} Whether it is still to be typed.
 */
export function enter(value) {
  const field = aimedField();
  focusAimed();
  if (field instanceof HTMLSelectElement) {
    const option = [...field.options].find((own) => own.value === value || tidy(own.label) === tidy(value));
    if (!option) throw new Error(`it has no such option, but ${[...field.options].slice(0, 10).map((own) => `"${tidy(own.label)}"`).join(', ')}`);
    option.selected = true;
  } else if (field instanceof HTMLInputElement && /^(date.*|time|month|week|color|range)$/.test(field.type)) {
    field.value = value;
  } else if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) {
    field.select();
    return true;
  } else if (field instanceof HTMLElement && field.isContentEditable) {
    getSelection()?.selectAllChildren(field);
    return true;
  } else {
    throw new Error(`it is a <${field?.localName}>, and takes no value`);
  }
  for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
  return false;
}

/** @type {(target: Wire.Target, shownOnly: boolean) => number} */
export const count = (target, shownOnly) => find(target).filter((element) => !shownOnly || isShown(element)).length;

/** @type {(target: Wire.Target | null, left: number, top: number) => void} */
export const scroll = (target, left, top) => { (target ? find(target)[0] : window)?.scrollTo({ left, top, behavior: 'instant' }); };

/**
 * What to take a picture of, as left, top, width and height; and whether that reaches beyond the window.
 * @param {Wire.Target | null} target With none, the page from its top.
 * @param {number} tallest
 * @returns {[number[], boolean]}
 */
export function frameOf(target, tallest) {
  const element = target && find(target)[0];
  if (element) element.scrollIntoView({ block: 'center', inline: 'nearest', behavior: 'instant' }); else scroll(null, 0, 0);
  finishAnimations();
  const page = { left: 0, top: 0, right: innerWidth, bottom: Math.max(document.documentElement.scrollHeight, innerHeight) };
  const [area, margin] = element ? [areaOf(element), 12] : [page, 0];
  const [left, top] = [Math.max(area.left - margin, 0), Math.max(area.top - margin, 0)];
  const [width, height] = [Math.min(area.right + margin - left, innerWidth), Math.min(area.bottom + margin - top, tallest)];
  return [[left, top, width, height].map((own) => Math.max(Math.round(own), 0)), top < scrollY || top + height > scrollY + innerHeight];
}
