import { isJudged } from '../../../observe/page/changes.js';
import { isShown, parentOf } from '../../../observe/page/elements.js';
import { exposed } from '../../../observe/page/exposure.js';
import { focused, isInView } from '../../../observe/page/focus.js';
import { shownTexts } from '../../../observe/page/geometry.js';
import { CONTROL, FIELD, isEnabled } from '../../../observe/page/roles.js';
import { LEAST_CONTRAST, bordersOf, contrastOf, drawnOn, groundOf, hex, shortfall } from '../../../observe/page/shapes.js';

/** Below it, something else must be drawing the control. */
const FAINTEST = 1.05;

/** @type {(element: Element, what: string, colors: string[], ground: Wire.Rgba | undefined) => Seen | never[]} By the best of its colours. */
function judge(element, what, colors, ground) {
  if (!ground || !colors.length) return [];
  const [best] = colors.map((color) => drawnOn(color, ground)).sort((a, b) => contrastOf(b, ground) - contrastOf(a, ground));
  const ratio = contrastOf(best, ground);
  return ratio >= LEAST_CONTRAST || ratio < FAINTEST ? [] : { element, detail: `${what} in ${shortfall(best, ground)}`, cause: `${what} ${hex(best)}` };
}

/** @type {(field: Element) => Seen | never[]} */
function edgeOf(field) {
  const style = getComputedStyle(field);
  const isDrawnByBrowser = field.matches('[type=checkbox],[type=radio]') ? style.appearance !== 'none' : style.borderStyle === 'inset';
  // Words in it show where it is.
  const isEmpty = field.matches('[type=checkbox],[type=radio]') ? !field.matches(':checked') : !Reflect.get(field, 'value') && !field.getAttribute('placeholder')?.trim();
  if (isDrawnByBrowser || !isEmpty || field === focused() || style.backgroundImage !== 'none' || style.outlineStyle !== 'none' || style.opacity !== '1') return [];
  const shadows = style.boxShadow.match(/rgba?\([^)]*\)/g) ?? [];
  return judge(field, 'The edge of this field', [...bordersOf(style), style.backgroundColor, ...shadows], groundOf(parentOf(field)));
}

/** @type {(control: Element) => Seen | never[]} */
function iconOf(control) {
  const parts = [control, ...control.querySelectorAll('*')].filter(isShown);
  if (parts.some((own) => own.matches('img,canvas,image,use,input') || own.shadowRoot)) return [];
  const shapes = parts.filter((own) => own instanceof SVGGeometryElement).flatMap((own) => [getComputedStyle(own).fill, getComputedStyle(own).stroke]).filter((own) => own !== 'none');
  const glyphs = parts.map((own) => getComputedStyle(own, '::before')).filter((style) => /^"[\ue000-\uf8ff]"/.test(style.content)).map((style) => style.color);
  const holder = parts.findLast((own) => !(own instanceof SVGElement) && (own.querySelector('svg') || getComputedStyle(own, '::before').content !== 'none')) ?? control;
  return shapes.some((own) => own.startsWith('url')) ? [] : judge(control, 'The icon of this control', [...shapes, ...glyphs], groundOf(holder));
}

/** @type {Probe} */
export function probe() {
  const worded = new Set(shownTexts().filter(isInView).map((own) => own.closest(CONTROL)));
  return [...exposed()].filter((own) => own.matches(`${CONTROL},input,textarea`) && isJudged(own) && isEnabled(own) && isInView(own)).flatMap((element) => {
    if (element.matches(`${FIELD},[type=checkbox],[type=radio]`)) return element.matches('[readonly],[type=range],[type=file],[type=color],[type^=date],[type=time],[type=month],[type=week]') ? [] : edgeOf(element);
    return worded.has(element) ? [] : iconOf(element);
  });
}
