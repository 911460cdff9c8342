import { labelOf } from '../../../observe/page/controls.js';
import { parentOf } from '../../../observe/page/elements.js';
import { says } from '../../../observe/page/languages.js';
import { backdropOf } from '../../../observe/page/paint.js';
import { isWorded, prompts } from '../../../observe/page/prompts.js';
import { bordersOf, contrastOf, drawnOn } from '../../../observe/page/shapes.js';

/** A quieter second button is ordinary design. These go beyond that. */
const [SMALLER, FAINT, FILLED] = [0.75, 3, 1.5];

/** @param {Element} control */
function weightOf(control) {
  const style = getComputedStyle([...control.querySelectorAll('*')].findLast((own) => own.textContent?.trim()) ?? control);
  const [[own], [around]] = [control, parentOf(control)].map((each) => backdropOf(each).colors);
  const isButton = Boolean(own && around && contrastOf(own, around) >= FILLED) || bordersOf(getComputedStyle(control)).length === 4;
  return { isButton, size: parseFloat(style.fontSize), isFaint: Boolean(own) && contrastOf(drawnOn(style.color, own), own) < FAINT };
}

/** @type {Probe} */
export const probe = () => prompts().flatMap(({ box, words, controls, consent, refusal, isAboutCookies }) => {
  if (!consent) return [];
  if (!refusal) {
    const canSayNo = controls.some((own) => isWorded(own, 'closing')) || box.querySelector('[type=checkbox],[role=switch]');
    return isAboutCookies && says('tracking', words, box) && !canSayNo ? { element: box, detail: `This asks for consent with "${labelOf(consent)}", and has no way to refuse beside it` } : [];
  }
  const [yes, no] = [consent, refusal].map(weightOf);
  const isPlayedDown = yes.isButton && !no.isButton && (no.isFaint || no.size <= yes.size * SMALLER);
  return isPlayedDown ? { element: refusal, detail: `"${labelOf(refusal)}" is ${no.isFaint ? 'faint' : 'small'} print beside the button "${labelOf(consent)}"` } : [];
});
