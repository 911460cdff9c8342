// Records, for every text on the page, its colours and the declarations that set them.
import { hash } from './census.js';
import { everyElement, isShown, namesOf, ownText, parentOf, stampOf, templateStamps, tidy } from './elements.js';
import { isAmongUnderlined, kinOf } from './surroundings.js';

/** @typedef {{verdict: Wire.Legibility, background?: string, reason?: string}} Judgement */
/** @typedef {{colors: Wire.Rgba[], painter: Element | null, sheen?: number}} Backdrop */

/** The most opaque that a gradient can be, and leave the colour under it to be the background. */
const STRONGEST_SHEEN = 0.3;
/** From this alpha on, a fill is judged over a picture too: as over black, and over white. */
const MOSTLY_OPAQUE = 0.8;
/** @type {Wire.Rgba[]} */
const EXTREMES = [[0, 0, 0, 1], [255, 255, 255, 1]];

/** @type {Map<string, Wire.Rgba | null>} */
const parsedColors = new Map();

/**
 * @param {string} text
 * @returns {Wire.Rgba | null}
 */
export function parseColor(text) {
  if (!parsedColors.has(text)) {
    try {
      const color = new axe.commons.color.Color();
      color.parseString(text);
      parsedColors.set(text, [color.red, color.green, color.blue, color.alpha]);
    } catch {
      parsedColors.set(text, null);
    }
  }
  const color = parsedColors.get(text);
  return color?.every(Number.isFinite) ? color : null;
}

/** @type {(top: Wire.Rgba, below: Wire.Rgba) => Wire.Rgba} */
export const over = (top, below) => {
  /** @type {(index: number) => number} */
  const mix = (index) => Math.round(top[index] * top[3] + below[index] * (1 - top[3]));
  return [mix(0), mix(1), mix(2), 1];
};

/** @type {WeakMap<Element, Backdrop>} */
const backdrops = new WeakMap();

/**
 * What lies behind an element, going by its ancestors alone. No colours means a picture.
 * @param {Element | null} element
 * @returns {Backdrop}
 */
export function backdropOf(element) {
  if (!element) {
    const scheme = getComputedStyle(document.documentElement).colorScheme;
    const dark = scheme.includes('dark') && (!scheme.includes('light') || matchMedia('(prefers-color-scheme: dark)').matches);
    return { colors: [dark ? [18, 18, 18, 1] : [255, 255, 255, 1]], painter: null };
  }
  let backdrop = backdrops.get(element);
  if (backdrop) return backdrop;
  // A frame that paints no background lies on its page's.
  const frame = parentOf(element) ? null : element.ownerDocument.defaultView?.frameElement;
  backdrop = frame ? { colors: backdropOf(frame).colors, painter: null } : backdropOf(parentOf(element));
  const { backgroundClip, backgroundColor, backgroundImage } = getComputedStyle(element);
  const fill = parseColor(backgroundColor) ?? [0, 0, 0, 0];
  // A background that is cut to the letters is their ink.
  if (backgroundClip !== 'text' && (fill[3] > 0 || backgroundImage !== 'none')) {
    const under = backdrop.colors.length || fill[3] < MOSTLY_OPAQUE ? backdrop.colors : EXTREMES;
    let colors = fill[3] === 1 ? [fill] : under.map((below) => over(fill, below));
    let sheen = 0;
    if (backgroundImage.includes('url(')) {
      colors = fill[3] === 1 ? colors : [];
    } else if (backgroundImage !== 'none') {
      const stops = (backgroundImage.match(/(rgba?|oklch|oklab|lab|lch|color)\([^)]*\)/g) ?? []).map(parseColor);
      const below = colors;
      sheen = Math.max(...stops.map((stop) => stop?.[3] ?? 1), 0);
      colors = stops.flatMap((stop) => (stop ? below.map((color) => over(stop, color)) : [])).slice(0, 8);
    }
    backdrop = { colors, painter: element, sheen };
  }
  backdrops.set(element, backdrop);
  return backdrop;
}

/**
 * Names the `style` attribute of a template's tag, where that sets this colour.
 * @param {Element} element
 * @param {string} role
 * @returns {string}
 */
export function inlineStamp(element, role) {
  const own = element instanceof HTMLElement && element.style.getPropertyValue(role === 'background' ? 'background-color' : role);
  return own && templateStamps(element) ? `${role} ${templateStamps(element)}` : '';
}

/**
 * The colour that a script has given an element of its own making, in `style` or as SVG's `fill`.
 * @param {Element} element
 * @param {string} role
 * @returns {string}
 */
function givenColor(element, role) {
  if (stampOf(element) || !(element instanceof HTMLElement || element instanceof SVGElement)) return '';
  const isRuled = getComputedStyle(element).getPropertyValue(`--dl-${role}`);
  return element.style.getPropertyValue(role === 'background' ? 'background-color' : role) || (role === 'fill' && !isRuled && element.getAttribute('fill')) || '';
}

/**
 * The stamps of the declaration that gave an element this colour, and of the variables behind it.
 * Empty where the winner has no stamp, which shows in a twin that holds another colour.
 * @param {Element} element
 * @param {'color' | 'background' | 'fill'} role
 * @returns {string[]}
 */
function stampsOf(element, role) {
  if (inlineStamp(element, role)) return [inlineStamp(element, role)];
  const style = getComputedStyle(element);
  const given = givenColor(element, role);
  const variable = given.match(/^var\((--[\w-]+)/)?.[1];
  if (given) return variable ? style.getPropertyValue(`--dl${variable}`).match(/s\d+_\d+/g) ?? [] : [`${role} `];
  const actual = parseColor(role === 'background' ? style.backgroundColor : style[role]);
  const twin = parseColor(style.getPropertyValue(`--dl-${role}-value`));
  const stamps = style.getPropertyValue(`--dl-${role}`).match(/s\d+_\d+/g) ?? [];
  return actual && String(actual) === String(twin) ? stamps : [];
}

/**
 * A declaration that reads an empty or missing variable sets nothing: the colour is inherited.
 * @param {Element} element
 * @param {'color' | 'fill'} role
 * @returns {boolean}
 */
function setsOwn(element, role) {
  const style = getComputedStyle(element);
  const isVoid = () => parseColor(style.getPropertyValue(`--dl-${role}-value`))?.[3] === 0 && parseColor(style[role])?.[3] !== 0;
  return Boolean(inlineStamp(element, role) || givenColor(element, role) || (style.getPropertyValue(`--dl-${role}`) && !isVoid()));
}

/**
 * The element from which this one inherits its colour.
 * @param {Element} element
 * @param {'color' | 'fill'} role
 * @returns {Element}
 */
export function holderOf(element, role) {
  const color = getComputedStyle(element)[role];
  let holder = element;
  for (let up = parentOf(holder); up && !setsOwn(holder, role); up = parentOf(up)) {
    if (getComputedStyle(up)[role] !== color) break;
    holder = up;
  }
  return holder;
}

/** @type {WeakMap<Element, string | null>} */
const surfaceNames = new WeakMap();

/**
 * A simple selector for a painted surface: its own rarest class or tag, among those that only
 * ever go with this background.
 * @param {Element} painter
 * @returns {string | null}
 */
function surfaceName(painter) {
  if (painter.matches('html,body')) return null;
  if (!surfaceNames.has(painter)) {
    const colors = String(backdropOf(painter).colors);
    const [tag, ...others] = namesOf(painter).filter((name) => /^[.#]?[a-z_][\w-]*$/i.test(name));
    // A name that a build made up cannot be written in the source.
    const classes = others.filter((name) => name.startsWith('.') && !/^\.(_|css-|sc-|svelte-|astro-)|__?[a-z]*\d/i.test(name));
    const paints = (/** @type {string} */ name) => Number(/bg|background|dark|light|invers/.test(name));
    const candidates = [
      ...classes.sort((a, b) => paints(b) - paints(a)),
      ...(classes.length > 1 ? [classes.join('')] : []),
      ...others.filter((name) => /^#\D+$/.test(name)),
      ...(['div', 'span'].includes(tag) ? [] : [tag]),
    ];
    const fitting = candidates.find((name) => name && [...document.querySelectorAll(name)]
      .slice(0, 200).every((other) => String(backdropOf(other).colors) === colors));
    surfaceNames.set(painter, fitting ?? null);
  }
  return surfaceNames.get(painter) ?? null;
}

/** Every element that shows text, or would once its menu or dialog is open. */
export function textElements() {
  const unread = 'script,style,noscript,option,svg,:disabled,[aria-disabled=true]';
  const fields = 'textarea,select,input:not([type=hidden],[type=checkbox],[type=radio],[type=range],[type=color])';
  return everyElement()
    .filter((element) => (ownText(element) || element.matches(fields)) && !element.closest(unread));
}

/**
 * For a link that only its colour tells from the text around it, and that an underline could: its like, and that text's colour.
 * @param {Element} element
 * @returns {[string, Wire.Rgba] | null}
 */
function bareLink(element) {
  const [style, parent] = [getComputedStyle(element), element.parentElement];
  const isBare = element.matches('a[href]') && style.display === 'inline' && style.textDecorationLine === 'none';
  const around = isBare && parent && ownText(parent) && !isAmongUnderlined(element) && parseColor(getComputedStyle(parent).color);
  return around ? [kinOf(element), around] : null;
}

/**
 * Equal for texts that stand side by side in the same type, so that only colour can tell them apart.
 * @param {Element} element
 * @returns {string}
 */
function peersOf(element) {
  if (!kept.numbers || !isShown(element)) return '';
  const { font, textDecorationLine, textTransform } = getComputedStyle(element);
  // Items, cells and what wraps a text alone lie between peers, and no other box does.
  let [at, path] = [element, element.localName];
  while (at.parentElement && (at.parentElement.matches('li,td,tr') || (at.parentElement.childElementCount === 1 && !ownText(at.parentElement)))) {
    at = at.parentElement;
    path += ` ${at.localName}${at instanceof HTMLTableCellElement ? at.cellIndex : ''}`;
  }
  const isInSet = /\b(li|td)/.test(path) || getComputedStyle(at).display.startsWith('inline');
  return `${isInSet ? 'set' : 'lines'} ${kept.numbers.get(at.parentElement ?? at)} ${hash(path + font + textDecorationLine + textTransform)}`;
}

/**
 * How much it fades against its background, and how much both fade against what lies behind.
 * @param {Element} element
 * @param {Element | null} painter
 * @returns {{opacity: number, fade: string, veil: [number, Wire.Rgba] | null}} With the stamp of the lowest opacity.
 */
function fadingOf(element, painter) {
  let [opacity, both, lowest, fade, isPainted] = [1, 1, 1, '', false];
  /** @type {Wire.Rgba | undefined} */
  let behind;
  for (let /** @type {Element | null} */ at = element; at; at = parentOf(at)) {
    // Fully transparent means waiting to fade in.
    const own = Number(getComputedStyle(at).opacity) || 1;
    isPainted ||= at === painter;
    if (own < lowest) [lowest, fade] = [own, getComputedStyle(at).getPropertyValue('--dl-opacity').trim()];
    if (!isPainted) opacity *= own;
    else if (own < 1) [both, behind] = [both * own, backdropOf(parentOf(at)).colors[0]];
  }
  return { opacity, fade, veil: behind ? [both, behind] : null };
}

/**
 * @param {Element} element
 * @param {Judgement | undefined} judgement What axe made of it.
 * @returns {Omit<Wire.Text, 'spared_by'>}
 */
export function paintOf(element, judgement) {
  const style = getComputedStyle(element);
  const { colors, painter, sheen = 0 } = backdropOf(element);
  const role = element instanceof SVGElement ? 'fill' : 'color';
  const holder = holderOf(element, role);
  const { opacity, fade, veil } = fadingOf(element, painter);
  const seen = judgement?.background ? parseColor(judgement.background) : null;
  const onPicture = ['imgNode', 'pseudoContent'].includes(judgement?.reason ?? '');
  const estimate = onPicture ? [] : colors;
  const shown = veil && colors.length === 1 ? over([colors[0][0], colors[0][1], colors[0][2], veil[0]], veil[1]) : colors[0];
  const hasSheen = sheen > 0 && sheen <= STRONGEST_SHEEN;
  const paintsIt = (colors.length === 1 || hasSheen) && (!seen || seen.every((value, i) => Math.abs(value - shown[i]) < 2));
  const isVeiled = Boolean(veil) && paintsIt && !onPicture;
  const fill = painter && parseColor(getComputedStyle(painter).backgroundColor);
  const points = Math.ceil(parseFloat(style.fontSize) * 72) / 96;
  return {
    label: `${element.localName} "${tidy(ownText(element).slice(0, 40)).replace(/\d+/g, '0')}"`,
    node: kept.numbers?.get(element) ?? null,
    peers: peersOf(element),
    verdict: judgement?.verdict ?? 'unknown',
    large: points >= (Number(style.fontWeight) >= 700 ? 14 : 18),
    color: parseColor(style[role]),
    opacity,
    veil: isVeiled ? veil : null,
    backgrounds: seen && !isVeiled ? [seen] : estimate,
    opened: kept.opened && colors.length === 1 ? [kept.opened, colors[0]] : null,
    color_stamps: stampsOf(holder, role),
    in_text: bareLink(element),
    fade_stamp: fade,
    holder: namesOf(holder),
    holder_stamp: stampOf(holder),
    surface: painter && {
      selector: [kept.theme, surfaceName(painter)].filter(Boolean).join(' ') || null,
      names: namesOf(painter),
      stamp: stampOf(painter),
      fill,
      is_picture: getComputedStyle(painter).backgroundImage.startsWith('url('),
      share: (fill?.[3] ?? 0) * (1 - sheen),
      gradient_stamp: sheen > STRONGEST_SHEEN ? getComputedStyle(painter).getPropertyValue('--dl-gradient').trim() : '',
      stamps: paintsIt ? stampsOf(painter, 'background') : [],
      place: (painter === holder && 'holder') || (painter.contains(holder) ? 'around' : 'inside'),
    },
  };
}
