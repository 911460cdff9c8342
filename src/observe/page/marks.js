// Maps which declaration paints where, so that a change in a screenshot can be put down to one.
import { areaOf, everyElement, finishAnimations, isShown, listens, ownText } from './elements.js';
import { holderOf, inlineStamp } from './paint.js';

/** @returns {[Wire.Mark[], number]} With the page's height. */
export function marks() {
  /** @type {Map<string, Wire.Area[]>} */
  const areas = new Map();
  for (const element of [document.documentElement, ...everyElement()].filter(isShown)) {
    const style = getComputedStyle(element);
    const parts = ['::before', '::after'].map((part) => getComputedStyle(element, part)).filter(({ content }) => content !== 'none');
    const isBullet = style.display === 'list-item';
    const usesColor = !element.firstElementChild || ownText(element) || parts.length || isBullet || element.matches('svg,select')
      || (style.borderWidth !== '0px' && style.borderColor.includes(style.color));
    const stamps = [style, ...parts].flatMap((own) => ['color', 'background', 'border', 'opacity', 'gradient', 'fill']
      .map((role) => (own === style && role === 'color' ? '' : own.getPropertyValue(`--dl-${role}`))));
    if (element.matches('[placeholder]')) stamps.push(getComputedStyle(element, '::placeholder').getPropertyValue('--dl-color'));
    if (element instanceof SVGElement) stamps.push(getComputedStyle(holderOf(element, 'fill')).getPropertyValue('--dl-fill'));
    if (usesColor) stamps.push(getComputedStyle(holderOf(element, 'color')).getPropertyValue('--dl-color'));
    const kinds = new Set(stamps.join().match(/s\d+_\d+/g));
    for (const kind of [inlineStamp(element, 'background'), usesColor && inlineStamp(holderOf(element, 'color'), 'color')]) if (kind) kinds.add(kind);
    if (element.matches('a[href]')) kinds.add('link');
    if (listens(element, 'restless') || element.matches('canvas,video,iframe,marquee,progress,img[src*=".gif"],svg:has(animate,animateTransform)')) kinds.add('restless');
    if (!kinds.size) continue;
    const area = areaOf(element);
    // Text, bullets and ornaments may lie outside their element's box.
    const range = document.createRange();
    range.selectNodeContents(element);
    const inner = ownText(element) ? range.getBoundingClientRect() : { width: 0, height: 0 };
    const reach = isBullet || parts.length ? parseFloat(style.fontSize) * 2 : 0;
    const [sideways, upright] = [inner.width - (area.right - area.left), inner.height - (area.bottom - area.top)].map((excess) => Math.max(excess, reach));
    const whole = { left: area.left - sideways, right: area.right + sideways, top: area.top - upright, bottom: area.bottom + upright };
    for (const kind of kinds) {
      if (!areas.has(kind)) areas.set(kind, []);
      areas.get(kind)?.push(whole);
    }
  }
  return [[...areas].map(([kind, list]) => ({ kind: kind === 'link' || kind === 'restless' ? kind : { painted: kind }, areas: list })), (document.scrollingElement ?? document.documentElement).scrollHeight];
}

const STILL = new CSSStyleSheet();

/**
 * A picture of more than the window resizes that for a moment, which would start transitions.
 * @param {boolean} still
 */
export function holdStill(still) {
  if (!still) finishAnimations();
  const rule = '*, ::before, ::after { transition: none !important }';
  document.adoptedStyleSheets = [...document.adoptedStyleSheets.filter((sheet) => sheet !== STILL), ...still ? [STILL] : []];
  // Letters that have slid into place keep the fraction of a pixel at which they were last painted.
  if (still && kept.before) {
    STILL.replaceSync(`${rule} * { visibility: hidden !important }`);
    document.documentElement.getBoundingClientRect();
  }
  STILL.replaceSync(rule);
  finishAnimations();
}
