// The contrast of what is not text, where the colour behind it is certain.
import { parentOf } from './elements.js';
import { backdropOf, over, parseColor } from './paint.js';

/** What WCAG 1.4.11 asks. */
export const LEAST_CONTRAST = 3;

/**
 * The one colour on which an element lies. None over a picture or a gradient, or where it is laid over who knows what.
 * @param {Element | null} element
 * @returns {Wire.Rgba | undefined}
 */
export function groundOf(element) {
  const { colors, painter } = backdropOf(element);
  for (let at = element; at; at = parentOf(at)) {
    const { position, backgroundImage, filter, opacity, mixBlendMode } = getComputedStyle(at);
    const isVeiled = ['::before', '::after'].some((part) => { const style = getComputedStyle(/** @type {Element} */ (at), part); return at !== element && style.content !== 'none' && style.position === 'absolute'; });
    const hasLayer = [...at.children].some((own) => !own.contains(element) && own.matches('img,video,canvas,picture,div,span') && getComputedStyle(own).position === 'absolute' && own.clientWidth >= (at?.clientWidth ?? 0) * 0.9);
    if (backgroundImage !== 'none' || filter !== 'none' || opacity !== '1' || mixBlendMode !== 'normal' || isVeiled || hasLayer) return undefined;
    if (at === painter && parseColor(getComputedStyle(at).backgroundColor)?.[3] === 1) break;
    if (/absolute|fixed/.test(position)) return undefined;
  }
  return colors.length === 1 ? colors[0] : undefined;
}

/** @type {(color: string, ground: Wire.Rgba) => Wire.Rgba} */
export const drawnOn = (color, ground) => over(parseColor(color) ?? [0, 0, 0, 0], ground);

/** @type {(a: Wire.Rgba, b: Wire.Rgba) => number} */
export function contrastOf(a, b) {
  const { Color, getContrast } = axe.commons.color;
  return getContrast(new Color(...a), new Color(...b));
}

/** @type {(color: Wire.Rgba) => string} */
export const hex = (color) => `#${color.slice(0, 3).map((own) => Math.round(own).toString(16).padStart(2, '0')).join('')}`;

/** @type {(color: Wire.Rgba, ground: Wire.Rgba) => string} */
export const shortfall = (color, ground) => `${hex(color)} on ${hex(ground)} has a contrast of ${Math.floor(contrastOf(color, ground) * 100) / 100}:1 and needs ${LEAST_CONTRAST}:1`;

/** @type {(style: CSSStyleDeclaration) => string[]} */
export const bordersOf = (style) => ['top', 'right', 'bottom', 'left'].filter((side) => parseFloat(style.getPropertyValue(`border-${side}-width`)) > 0)
  .map((side) => style.getPropertyValue(`border-${side}-color`));
