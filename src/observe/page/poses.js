// Reads the texts that change once the browser draws every control as hovered, or as focused.
import { isJudgedForColor } from './changes.js';
import { controlOf } from './controls.js';
import { everyElement, finishAnimations, isShown, parentOf } from './elements.js';
import { exposed } from './exposure.js';
import { FOCUSABLE } from './focus.js';
import { judgeTexts } from './judge.js';
import { backdropOf, textElements } from './paint.js';
import { isSameTone, toneOf } from './tone.js';

const ATTRIBUTE = 'data-design-loop-pose';
const MOST_POSED = 1500;

/**
 * Marks the elements to pose, and remembers how the page looks without.
 * @returns {boolean} Whether there are any.
 */
export function markPosed() {
  const judged = [...exposed()].filter(isJudgedForColor);
  const hidesText = (/** @type {Element} */ element) => [...element.children].some((child) => !isShown(child) && !child.matches('script,style,template,option') && child.textContent?.trim());
  const focusable = new Set(judged.filter((element) => element.matches(FOCUSABLE) && !element.matches(':disabled')));
  const posed = new Set();
  for (const element of judged.filter((own) => focusable.has(own) || own.matches('tr,li,[role]') || hidesText(own))) {
    // What lies around a hovered element is hovered too.
    for (let /** @type {Element | null} */ at = element; at && !at.matches('html,body') && !posed.has(at) && posed.size < MOST_POSED; at = parentOf(at)) {
      at.setAttribute(ATTRIBUTE, focusable.has(at) ? 'focus' : at.querySelector(FOCUSABLE) ? 'within' : '');
      posed.add(at);
    }
  }
  const tones = new Map(textElements().filter((element) => isJudgedForColor(element) && exposed().has(element)).map((element) => [element, toneOf(element)]));
  kept.unposed = { tones, visible: new Set(everyElement().filter(isShown)) };
  return posed.size > 0;
}

export function unmarkPosed() {
  for (const element of everyElement()) element.removeAttribute(ATTRIBUTE);
}

/**
 * @param {Wire.Brief} brief
 * @param {Wire.Pose} pose
 * @returns {Promise<[Wire.Judged, Wire.Control[]]>} With what opens something under the pointer.
 */
export async function posed(brief, pose) {
  everyElement();
  finishAnimations();
  const { tones, visible } = kept.unposed ?? { tones: new Map(), visible: new Set() };
  const changed = [...tones].filter(([element, tone]) => !isSameTone(tone, toneOf(element))).map(([element]) => element);
  const judged = await judgeTexts(brief, changed);
  changed.forEach((element, index) => {
    const { surface } = judged.texts[index];
    const isRepainted = tones.get(element).paper !== toneOf(element).paper && backdropOf(element).painter?.hasAttribute(ATTRIBUTE);
    if (surface?.selector && surface.selector !== kept.theme && isRepainted) surface.selector += `:${pose}`;
  });
  const risen = everyElement().filter((element) => pose === 'hover' && !visible.has(element) && visible.has(parentOf(element)) && isShown(element) && element.textContent?.trim());
  const openers = risen.flatMap((element) => (visible.has(element.previousElementSibling) ? element.previousElementSibling : parentOf(element)) ?? []);
  return [judged, [...new Set(openers)].filter(isJudgedForColor).map((element) => controlOf(element, 'hover'))];
}
