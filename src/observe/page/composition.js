// Measures how a page's parts stand to each other: room, edges, likeness, emphasis and colour. Decides nothing.
import { rulesIn } from './cascade.js';
import { everyElement, ownText, parentOf, tidy } from './elements.js';
import { tabStops } from './focus.js';
import { isDrawn, linesOf, shownTexts } from './geometry.js';
import { backdropOf, over, parseColor } from './paint.js';
import { partsOf } from './selectors.js';

/** @typedef {import('./craft.js').Note} Note */

const HEADING = 'h1,h2,h3,h4,h5,h6';
/** In characters. */
const RUNNING = 40;
const SMALLEST_BODY = 14;
const MOST_RINGS = 60;

export const wordedTexts = () => shownTexts().filter((each) => isDrawn(each) && /[\p{L}\p{N}]/u.test(ownText(each)) && !each.closest('sub,sup,[class*=icon]'));

/** @type {(element: Element) => number} */
const sizeOf = (element) => parseFloat(getComputedStyle(element).fontSize);

/** @type {(element: Element) => number} */
const halfLeading = (element) => (parseFloat(getComputedStyle(element).lineHeight) - sizeOf(element)) / 2 || 0;

/** @type {(element: Element) => boolean} */
function isStacked(element) {
  const { display, position, float } = getComputedStyle(element);
  return isDrawn(element) && /^(block|list-item|flex|grid|table)$/.test(display) && !/absolute|fixed/.test(position) && float === 'none';
}

/** @type {(element: Element) => Element | undefined} The sibling that lies right above it. */
function aboveOf(element) {
  let other = element.previousElementSibling;
  while (other && !isStacked(other)) other = other.previousElementSibling;
  return other && other.getBoundingClientRect().bottom <= element.getBoundingClientRect().top + 1 ? other : undefined;
}

/** @type {(element: Element) => string} */
const sideOf = (element) => getComputedStyle(element).textAlign.replace(/start|justify/, 'left').replace('end', 'right').replace('-webkit-', '');

/** @param {Note} note */
function noteStacks(note) {
  const isText = (/** @type {Element} */ element) => element.matches(`${HEADING},p,blockquote`) && Boolean(tidy(element.textContent));
  for (const element of everyElement().filter(isStacked)) {
    const above = aboveOf(element);
    if (!above || !tidy(element.textContent)) continue;
    const [own, other] = [element, above].map((each) => each.getBoundingClientRect());
    const [style, upper] = [element, above].map((each) => getComputedStyle(each));
    if (isText(element) || isText(above)) {
      const room = own.top - other.bottom + parseFloat(style.paddingTop) + parseFloat(upper.paddingBottom) + halfLeading(element) + halfLeading(above);
      note('gap', element, room / Math.min(sizeOf(element), sizeOf(above)), 1);
    }
    const areTexts = isText(element) && isText(above);
    const [left, right] = [own.left - other.left, own.right - other.right];
    const indent = areTexts ? parseFloat(style.paddingLeft) - parseFloat(upper.paddingLeft) : 0;
    const edges = areTexts ? { left: [left + indent], right: [right], center: [left + right] }[sideOf(element)] ?? [] : [left, left + right];
    const isLevel = new DOMMatrix(style.transform).b === 0 && /^(none|0deg)$/.test(style.rotate);
    note('alignment', element, Number(isLevel && edges.some((own) => Math.abs(own) <= 1.5) && (!areTexts || sideOf(element) === sideOf(above))), areTexts ? 2 : 1);
  }
}

/** @type {(element: Element) => boolean} Its edge shows. */
function isBoxed(element) {
  const [fill, around] = [element, parentOf(element)].map((own) => backdropOf(own).colors.join());
  const style = getComputedStyle(element);
  return fill !== around || style.boxShadow !== 'none' || parseFloat(style.borderLeftWidth) > 0;
}

/** @type {(element: Element | null) => {left: number, right: number}} */
const boxAround = (element) => {
  if (!element) return { left: -scrollX, right: innerWidth - scrollX };
  return isBoxed(element) ? element.getBoundingClientRect() : boxAround(parentOf(element));
};

/** @param {Note} note */
function noteTexts(note) {
  const texts = wordedTexts();
  const running = texts.filter((element) => !element.closest(HEADING)).flatMap((element) => Array(Math.ceil(ownText(element).length / RUNNING)).fill(element));
  const usual = running.sort((a, b) => sizeOf(a) - sizeOf(b))[running.length >> 1] ?? document.body;
  // Shrinking the text below what can be read makes no heading stronger.
  const body = Math.max(sizeOf(usual), SMALLEST_BODY);
  for (const element of texts) {
    const [style, size, lines, box] = [getComputedStyle(element), sizeOf(element), linesOf(element), boxAround(element)];
    const inset = Math.min(...lines.flatMap((line) => [line.left - box.left, box.right - line.right]));
    if (lines.length && inset > -size) note('inset', element, Math.min(inset / size, 2), 1);
    const [heading, letters] = [element.closest(HEADING), ownText(element).length];
    if (heading) {
      if (element === heading || !ownText(heading)) note('heading', heading, size / body, 1);
      const isBolder = Number(style.fontWeight) - Number(getComputedStyle(usual).fontWeight) >= 200;
      note('emphasis', heading, Number(size >= body * 1.2 || ((isBolder || style.textTransform === 'uppercase') && size >= body * 0.7)), 1);
    } else if (!element.closest('a,button,pre,code')) {
      const tracking = Math.abs(parseFloat(style.letterSpacing) || 0) / size;
      const isMannered = [
        style.textTransform === 'uppercase', style.fontStyle !== 'normal', Number(style.fontWeight) >= 700, tracking > 0.06,
        Math.abs(parseFloat(style.wordSpacing)) > size / 5, style.textShadow !== 'none', style.textDecorationLine !== 'none',
        lines.length > 1 && /justify|right/.test(style.textAlign) && style.direction === 'ltr', lines.length > 4 && sideOf(element) === 'center',
      ];
      note('plainness', element, Number(!isMannered.includes(true)), letters >= RUNNING ? letters : letters / 8);
    }
  }
}

/** @param {Note} note */
function noteKinship(note) {
  /** @type {(element: Element | null) => string} */
  const kindOf = (element) => `${element?.localName}.${[...element?.classList ?? []].sort()}`;
  const properties = ['font-size', 'font-family', 'font-weight', 'color', 'background-color', 'text-align', 'border-radius', 'padding', 'margin-block', 'box-shadow'];
  const worded = everyElement().filter((element) => isDrawn(element) && tidy(element.textContent) && !element.closest('svg,pre'));
  for (const kin of Map.groupBy(worded, (own) => `${kindOf(parentOf(own))} ${kindOf(own)}`).values()) {
    if (kin.length < 2) continue;
    const looks = Map.groupBy(kin, (element) => {
      const style = getComputedStyle(element);
      return properties.map((name) => style.getPropertyValue(name)).join();
    });
    // A long list is still one decision.
    for (const alike of looks.values()) note('kinship', alike[0], (alike.length - 1) / (kin.length - 1), alike.length / Math.sqrt(kin.length));
  }
}

/** @param {Note} note */
function noteProportions(note) {
  for (const image of [...document.images].filter((own) => own.naturalWidth && isDrawn(own) && !/\.svg\b|svg\+xml/.test(own.currentSrc))) {
    const { objectFit, width, height } = getComputedStyle(image);
    const ratio = objectFit === 'fill' ? (parseFloat(width) / parseFloat(height)) / (image.naturalWidth / image.naturalHeight) : 1;
    if (ratio > 0) note('proportion', image, Math.min(ratio, 1 / ratio), 1);
  }
}

/** @param {Note} note */
export function noteComposition(note) {
  for (const part of [noteStacks, noteTexts, noteKinship, noteProportions]) part(note);
}

/** @returns {Wire.Paint[]} */
export function paints() {
  /** @type {Wire.Paint[]} */
  const all = wordedTexts().flatMap((element) => {
    const [ink, behind = null] = [parseColor(getComputedStyle(element).color), backdropOf(element).colors[0]];
    const role = element.closest(HEADING) ? 'heading' : element.closest('a,button') || isBoxed(element) && ownText(element).length < RUNNING ? 'label' : 'prose';
    return ink ? { color: behind ? over(ink, behind) : ink, behind, role, weight: Math.min(ownText(element).length, 200) } : [];
  });
  const page = document.documentElement.scrollWidth * document.documentElement.scrollHeight;
  for (const element of everyElement().filter((own) => isDrawn(own) && backdropOf(own).painter === own)) {
    const [{ width, height }, { colors }] = [element.getBoundingClientRect(), backdropOf(element)];
    all.push(...colors.map((color) => ({ color, behind: null, role: /** @type {const} */ ('fill'), weight: width * height / page / colors.length })));
  }
  const alike = Map.groupBy(all, ({ color, behind, role }) => `${color} ${behind} ${role}`).values();
  return [...alike].map((own) => ({ ...own[0], weight: own.reduce((sum, { weight }) => sum + weight, 0) }));
}

/** @returns {string[]} Going by the stylesheets, since moving the focus would disturb the page. */
export function rings() {
  const rules = [...document.styleSheets].flatMap((sheet) => [...rulesIn(sheet, [], ':root')]).flatMap(({ rule, selector }) => {
    const parts = partsOf(selector).filter((part) => /:focus(-visible)?\)?$/.test(part) && !part.endsWith(':not(:focus-visible)'));
    return rule instanceof CSSStyleRule && parts.length && /\b(outline|box-shadow)\b/.test(rule.style.cssText) ? { style: rule.style, selector: parts.join().replace(/:focus(-visible)?\b/g, ':where(*)') } : [];
  });
  return tabStops().filter(isDrawn).slice(0, MOST_RINGS).flatMap((element) => {
    const style = rules.findLast(({ selector }) => CSS.supports(`selector(:is(${selector}))`) && element.matches(`:is(${selector})`))?.style;
    if (!style) return '';
    return /\b[2-9]px\b/.test(style.outline) && !/\bauto\b/.test(style.outline) ? [`outline: ${style.outline}`, ...style.outlineOffset ? [`outline-offset: ${style.outlineOffset}`] : []].join('\n').toWellFormed() : [];
  });
}
