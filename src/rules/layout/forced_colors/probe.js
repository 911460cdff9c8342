import { isShown, lookOf } from '../../../observe/page/elements.js';
import { exposed } from '../../../observe/page/exposure.js';
import { isInView } from '../../../observe/page/focus.js';
import { shownTexts } from '../../../observe/page/geometry.js';
import { backdropOf } from '../../../observe/page/paint.js';
import { CONTROL } from '../../../observe/page/roles.js';

const SIDES = ['top', 'right', 'bottom', 'left'];

/** @type {(control: Element) => CSSStyleDeclaration[]} Its own first, then those of all that is drawn in it. */
const partsOf = (control) => [control, ...control.querySelectorAll('*')].filter(isShown)
  .flatMap((own) => [getComputedStyle(own), ...['::before', '::after'].map((part) => getComputedStyle(own, part)).filter((style) => style.content !== 'none')]);

/** @type {(style: CSSStyleDeclaration) => boolean} */
const hasLine = (style) => SIDES.some((side) => parseFloat(style.getPropertyValue(`border-${side}-width`)) > 0) || style.outlineStyle !== 'none';

/** @type {(style: CSSStyleDeclaration) => boolean} Pictures and glyphs outlast forced colours. */
const hasPicture = (style) => style.backgroundImage.includes('url(') || !/^(normal|none|"\s*")$/.test(style.content) || style.forcedColorAdjust === 'none';

/** @type {Probe} */
export function probe() {
  const isForced = matchMedia('(forced-colors: active)').matches;
  const canvas = String(backdropOf(null).colors[0].slice(0, 3));
  const worded = new Set(shownTexts().filter(isInView).map((own) => own.closest(`${CONTROL},[role=switch],[role=checkbox]`)));
  return [...exposed()].filter((own) => own.matches(`${CONTROL},[role=switch],[role=checkbox]`) && !own.matches('input,summary') && !worded.has(own)).flatMap((element) => {
    if (element.querySelector('img,svg,canvas,video,picture,input,slot') || element.shadowRoot || [...element.children].some((own) => own.shadowRoot) || !isInView(element)) return [];
    const parts = partsOf(element);
    const filled = parts.filter((style) => !/[,/] 0\)$/.test(style.backgroundColor.replace(/^rgb\(.*/, '')));
    // A frame around it does not say what it is for.
    const drawing = filled.length > 1 || filled[0] !== parts[0] ? parts.slice(1) : parts;
    const isRecolored = isForced && filled.some((style) => drawing.includes(style) && String(style.backgroundColor.match(/\d+/g)?.slice(0, 3)) !== canvas);
    // What it holds may be an icon whose font did not load.
    const mayHoldIcon = drawing === parts && element.childElementCount > 0;
    if (!filled.length || mayHoldIcon || parts.some(hasPicture) || drawing.some(hasLine) || isRecolored) return [];
    return { element, detail: 'This control is drawn with background colours alone, and cannot be seen under forced colours', cause: lookOf(element) };
  });
}
