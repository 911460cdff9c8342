// Measures what the craft score is made of, and who set it. Decides nothing.
import { noteComposition, paints, rings, wordedTexts } from './composition.js';
import { isSetByScript, winnerOf } from './declarations.js';
import { everyElement, namesOf, ownText, parentOf, stampOf, tidy } from './elements.js';
import { isDrawn } from './geometry.js';
import { backdropOf } from './paint.js';
import { kinOf } from './surroundings.js';

/** @typedef {(slot: Wire.Slot, element: Element, value: number, weight: number, more?: {property?: string, kin?: string}) => void} Note */

const BUTTON = 'button,[role=button],a:is([class*=btn],[class*=button])';

/** @type {(durations: string) => number} */
const longest = (durations) => Math.max(...durations.split(',').map(parseFloat));

/**
 * The element from which this one has its font's size or its leading.
 * @param {Element} element
 * @param {string} property
 * @returns {Element}
 */
function setterOf(element, property) {
  const parent = parentOf(element);
  if (!parent || winnerOf(element, property)) return element;
  const isInherited = property !== 'font-size' || getComputedStyle(parent).fontSize === getComputedStyle(element).fontSize;
  return isInherited ? setterOf(parent, property) : element;
}

/**
 * The widths of the lines that a block's text fills.
 * @param {Element} block
 * @returns {number[]}
 */
function lineWidths(block) {
  const range = document.createRange();
  range.selectNodeContents(block);
  /** @type {{bottom: number, left: number, right: number}[]} */
  const lines = [];
  for (const { top, bottom, left, right } of [...range.getClientRects()].filter((box) => box.width > 0)) {
    const line = lines.at(-1);
    if (line && (top + bottom) / 2 < line.bottom) Object.assign(line, { left: Math.min(line.left, left), right: Math.max(line.right, right) });
    else lines.push({ bottom, left, right });
  }
  return lines.map(({ left, right }) => right - left);
}

/** @param {Note} note */
function noteBoxes(note) {
  for (const element of everyElement()) {
    const [style, weight] = [getComputedStyle(element), Number(isDrawn(element))];
    // A field's padding belongs with its height, and an inline box's moves nothing.
    const counts = !element.matches('input,select,textarea') && style.display !== 'inline';
    for (const property of /** @type {const} */ (['margin-top', 'margin-bottom', 'padding-top', 'padding-bottom']).filter((name) => winnerOf(element, name) || isSetByScript(element, name))) {
      const length = element.computedStyleMap().get(property);
      const pixels = length instanceof CSSUnitValue && length.unit === 'px' ? length.value : 0;
      note(property, element, pixels, pixels > 0 && counts ? weight : 0, { property });
    }
    const radius = style.borderRadius;
    // Pills, circles and the ends of a group are shapes of their own.
    const isPlainButton = element.matches(BUTTON) && tidy(element.textContent) && /^[\d.]+px$/.test(radius) && parseFloat(radius) * 2 < element.getBoundingClientRect().height
      && (backdropOf(element).painter === element || parseFloat(style.borderTopWidth) > 0);
    if (isPlainButton || winnerOf(element, 'border-radius')) note('radius', element, isPlainButton ? parseFloat(radius) : -1, isPlainButton ? weight : 0, { property: 'border-radius' });
    if (winnerOf(element, 'font-size')) note('font-size', element, parseFloat(style.fontSize), 0, { property: 'font-size' });
    if (winnerOf(element, 'line-height')) note('leading', element, 0, 0, { property: 'line-height' });
    const seconds = longest(style.transitionDuration);
    if (winnerOf(element, 'transition-duration')) note('duration', element, seconds, seconds > 0 ? weight : 0, { property: 'transition-duration' });
  }
}

/** @param {Note} note */
function noteText(note) {
  for (const element of wordedTexts()) {
    const style = getComputedStyle(element);
    const size = parseFloat(style.fontSize);
    note('font-size', setterOf(element, 'font-size'), size, ownText(element).length, { property: 'font-size' });
    const isProse = ['block', 'list-item'].includes(style.display) && !element.closest('pre,code')
      && [...element.children].every((child) => getComputedStyle(child).display.startsWith('inline'));
    const widths = isProse ? lineWidths(element) : [];
    if (!widths.length) continue;
    const [letters, widest, isHeading] = [tidy(element.textContent).length, Math.max(...widths), element.matches('h1,h2,h3,h4,h5,h6') || size >= 24];
    const leading = parseFloat(style.lineHeight) / size || 1.2;
    if (widths.length === 1 && element.matches('p,h1,h2,h3,h4,h5,h6')) note('single-leading', element, leading, letters);
    if (widths.length > 1) {
      // A small heading may serve as a lead paragraph, so neither leading is wrong for it.
      if (!isHeading || size >= 24) note(isHeading ? 'heading-leading' : 'leading', setterOf(element, 'line-height'), leading, letters, { property: 'line-height' });
      if (isHeading) note('last-line', element, widths[widths.length - 1] / widest, 1, { kin: element.matches('h1,h2,h3,h4,h5,h6') ? element.localName : '' });
    }
    if (!isHeading) {
      const perLine = letters * widest / widths.reduce((sum, width) => sum + width);
      // Narrowing what has a box of its own would show.
      const isPlain = element.matches('p,li,dd') && backdropOf(element).painter !== element && style.borderWidth === '0px' && !/right|end/.test(style.textAlign);
      note(/center/.test(style.textAlign) ? 'centred-measure' : 'measure', element, Math.round(perLine), letters > 60 ? letters : 0, { kin: isPlain ? kinOf(element) : '' });
    }
  }
}

/** @returns {[string, number][]} Code has a face of its own. An ornamental one is listed under its generic name. */
function faces() {
  const texts = wordedTexts().filter((element) => !element.closest('pre,code,kbd,samp'));
  /** @type {(element: Element) => string} */
  const faceOf = (element) => {
    const family = getComputedStyle(element).fontFamily.toLowerCase().toWellFormed();
    return (element.closest('p,li,td') && family.match(/\b(cursive|fantasy)$/)?.[0]) || family.split(',')[0];
  };
  return [...Map.groupBy(texts, faceOf)].map(([face, own]) => [face, own.reduce((sum, element) => sum + Math.min(ownText(element).length, 80), 0)]);
}

/** @param {Note} note */
function noteTargets(note) {
  const targets = 'a[href],button,select,input:not([type=checkbox],[type=radio],[type=range],[type=file])';
  for (const element of everyElement().filter((each) => each.matches(targets) && isDrawn(each) && getComputedStyle(each).display !== 'inline')) {
    const { width, height } = element.getBoundingClientRect();
    const isControl = !element.matches('a') || element.matches(BUTTON);
    note(isControl ? 'control' : 'link', element, Math.round(isControl ? Math.min(width, height) : height), 1, { kin: kinOf(element) });
  }
}

/**
 * @param {HTMLImageElement} image
 * @returns {Wire.Image}
 */
function describeImage(image) {
  const styles = image.computedStyleMap();
  const isFixed = (/** @type {string} */ side) => String(styles.get(side)) !== 'auto';
  const sized = isFixed('aspect-ratio') || (isFixed('width') && isFixed('height'));
  const { width, height } = image.getBoundingClientRect();
  const takesSize = /** @type {[boolean, boolean]} */ ([false, false]);
  if (!sized && !image.matches('[width],[height],[srcset],picture *')) {
    const fluid = new CSSStyleSheet();
    [image.width, image.height] = [image.naturalWidth, image.naturalHeight];
    document.adoptedStyleSheets.push(fluid);
    for (const [index, rule] of ['', ':where(img[width][height]) { height: auto }'].entries()) {
      fluid.replaceSync(rule);
      const now = image.getBoundingClientRect();
      takesSize[index] = Math.abs(now.width - width) < 1 && Math.abs(now.height - height) < 1;
    }
    document.adoptedStyleSheets.pop();
    for (const name of ['width', 'height']) image.removeAttribute(name);
  }
  return { stamp: stampOf(image), sized, natural: [image.naturalWidth, image.naturalHeight], takes_size: takesSize };
}

/** How many elements slide, grow or spin. A change of colour is no motion. */
export function countMoving() {
  return everyElement().filter(isDrawn).filter((element) => {
    const { transitionDuration, transitionProperty, animationName, animationDuration, scrollBehavior } = getComputedStyle(element);
    const slides = longest(transitionDuration) > 0.05 && /\b(all|transform|translate|scale|rotate|width|height|left|right|top|bottom|margin)\b/.test(transitionProperty);
    return slides || (animationName !== 'none' && longest(animationDuration) > 0.05) || scrollBehavior === 'smooth';
  }).length + Number(getComputedStyle(document.documentElement).scrollBehavior === 'smooth');
}

function readableHtml() {
  const copy = /** @type {Element} */ (document.documentElement.cloneNode(true));
  const [originals, copies] = [document.documentElement, copy].map((root) => [...root.querySelectorAll('body *')]);
  originals.forEach((element, index) => {
    const isUnread = ownText(element) && (!isDrawn(element) || parseFloat(getComputedStyle(element).fontSize) < 8);
    if (isUnread && !element.matches('[type="application/ld+json"]')) copies[index].remove();
  });
  return copy.outerHTML.slice(0, 2e6).toWellFormed();
}

/**
 * @param {number} movingWhenReduced
 * @returns {Wire.Craft}
 */
export function craft(movingWhenReduced) {
  /** @type {Map<string, Wire.Use>} */
  const uses = new Map();
  /** @type {Note} */
  const note = (slot, element, exact, weight, { property, kin = '' } = {}) => {
    const use = { slot, value: Math.round(exact * 100) / 100, stamp: property ? winnerOf(element, property) : '', names: namesOf(element), kin };
    const key = JSON.stringify([use, weight > 0]);
    const entry = uses.get(key) ?? { ...use, weight: 0 };
    uses.set(key, { ...entry, weight: entry.weight + weight });
  };
  for (const part of [noteBoxes, noteText, noteTargets, noteComposition]) part(note);
  const images = [...document.images].filter((image) => image.naturalWidth && isDrawn(image)).slice(0, 200).map(describeImage);
  return { uses: [...uses.values()], images, paints: paints(), faces: faces(), rings: rings(), moving: countMoving(), moving_when_reduced: movingWhenReduced, width: innerWidth, readable: readableHtml() };
}
