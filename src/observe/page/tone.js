// A quick reading of an element's colours and of the declarations behind them, to tell when they change.
import { parentOf } from './elements.js';

/** @typedef {{color: string, colorStamp: string, paper: string, paperStamp: string, opacity: number}} Tone */

/** @type {Map<Element, Tone>} */
const tones = new Map();

/**
 * @param {Element | null} element
 * @returns {Tone}
 */
export function toneOf(element) {
  if (!element) return { color: '', colorStamp: '', paper: getComputedStyle(document.documentElement).colorScheme, paperStamp: '', opacity: 1 };
  let tone = tones.get(element);
  if (!tone) {
    const [above, style] = [toneOf(parentOf(element)), getComputedStyle(element)];
    const { backgroundColor, backgroundImage } = style;
    const paints = backgroundColor !== 'rgba(0, 0, 0, 0)' || backgroundImage !== 'none';
    const hides = paints && !/^rgba|\//.test(backgroundColor);
    tone = {
      color: style.color,
      colorStamp: style.getPropertyValue('--dl-color') || above.colorStamp,
      paper: (hides ? '' : above.paper) + (paints ? backgroundColor + backgroundImage.slice(0, 200) : ''),
      paperStamp: paints ? style.getPropertyValue('--dl-background') : above.paperStamp,
      opacity: above.opacity * Number(style.opacity),
    };
    tones.set(element, tone);
  }
  return tone;
}

/** @type {(tone: Tone) => string} */
export const colorsOf = ({ color, paper, opacity }) => `${color} ${paper} ${opacity}`;

/** @type {(a: Tone, b: Tone) => boolean} The same colours from another declaration are another fault to mend. */
export const isSameTone = (a, b) => colorsOf(a) === colorsOf(b) && a.colorStamp === b.colorStamp && a.paperStamp === b.paperStamp;
