// Decides whether a view has anything that is worth a second load, on which it is operated.
import { askPage } from './census.js';
import { MEANINGFUL, isJudged, wordsOf } from './changes.js';
import { exposed } from './exposure.js';
import { prompts } from './prompts.js';
import { RANGE, TOGGLE, groupsAmong } from './roles.js';

const MOST_SIGNS = 40;
/** A slide that stays for longer is hardly moving. */
export const SLOWEST_TURN_MS = 15000;
const SLIDES = '[aria-roledescription],[class*=carousel i],[class*=slide i],[class*=swiper i],[class*=ticker i],[class*=rotat i]';

/** @type {(element: Element) => string} What it is known by on another load. Empty for a mere box. */
export const signOf = (element) => (wordsOf(element) || element.matches(MEANINGFUL) ? `${element.localName} ${wordsOf(element).slice(0, 60)}`.toWellFormed() : '');

/** Whether a timer may be turning something. Many pages wait once for other things, so that counts only beside slides. */
export function mayTurn() {
  const timers = /** @type {{delay: number, repeats: boolean}[]} */ (askPage('late') ?? []).filter((own) => own.delay <= SLOWEST_TURN_MS);
  return timers.some((own) => own.repeats) || (timers.length > 0 && Boolean(document.querySelector(SLIDES)));
}

/**
 * @param {boolean} isState
 * @returns {string[] | null} The signs of what the last step brought up; `null` where there is nothing to operate.
 */
export function signs(isState) {
  const judged = [...exposed()].filter(isJudged);
  const hasWidgets = groupsAmong(judged).length > 0 || judged.some((element) => element.matches(`${RANGE},${TOGGLE}`));
  if (!isState) return hasWidgets || mayTurn() || prompts().some((own) => own.refusal) ? [] : null;
  // A chart's own tips are no widget.
  const isDrawing = kept.aimed?.element.closest('svg,canvas') && !kept.aimed.element.closest('a,button,[role=button]');
  const found = kept.scope && !isDrawing ? [...new Set(judged.map(signOf).filter(Boolean))].slice(0, MOST_SIGNS) : [];
  return found.length || hasWidgets ? found : null;
}
