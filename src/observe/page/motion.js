// What a page's styles keep moving for ever.
import { isJudged } from './changes.js';
import { everyElement, finishAnimations, tidy } from './elements.js';
import { exposed } from './exposure.js';
import { isWorded } from './prompts.js';
import { CONTROL } from './roles.js';

const MOVING = /^(transform|translate|rotate|scale|left|right|top|bottom|margin|backgroundPosition|offset[A-Z])/;
/** These move only while something is awaited. */
const WAITING = '[role=progressbar],[role=status],[aria-busy=true],[class*=load i],[class*=spin i],[class*=skeleton i],[class*=progress i],[class*=placeholder i]';

/** @returns {{element: Element, moves: boolean, hasWords: boolean}[]} Those that do not move blink. */
export function restlessElements() {
  everyElement();
  finishAnimations();
  return [...kept.endless ?? []].flatMap(([element, frames]) => {
    const moves = frames.some((frame) => Object.keys(frame).some((name) => MOVING.test(name)));
    const blinks = frames.some((frame) => frame.opacity === '0' || frame.visibility === 'hidden');
    const isOwn = getComputedStyle(element).animationName !== 'none' || !['::before', '::after'].some((part) => getComputedStyle(element, part).animationName !== 'none');
    const counts = (moves || blinks) && isOwn && isJudged(element) && exposed().has(element) && !element.closest(WAITING);
    const slides = frames.some((frame) => Object.keys(frame).some((name) => MOVING.test(name) && !name.startsWith('background')));
    return counts ? { element, moves, hasWords: (slides || blinks) && /\p{L}{2}/u.test(tidy(element.textContent)) } : [];
  });
}

/** Whether any control of the page, shown or not, says that it pauses something. */
export const hasPause = () => everyElement().some((own) => own.matches(`${CONTROL},[type=checkbox],[role=switch]`)
  && (isWorded(own, 'pausing') || /pause|autoplay/i.test(own.outerHTML.slice(0, 600))));
