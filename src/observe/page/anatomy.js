// Takes down all that an edit could change about a document, element by element, for the proof to compare.
import { askPage, census, hash } from './census.js';
import { cascade } from './cascade.js';
import { isJudged, isNewlyMade } from './changes.js';
import { areaOf, isShown, listens, ownText, parentOf, purposeOf, stampOf, tidy } from './elements.js';
import { hitAt, holds } from './exposure.js';
import { FOCUSABLE } from './focus.js';
import { spoken } from './speech.js';

const MOST_AIMED = 400;
const MOST_ALIKE = 2;
const LONGEST_VALUE = 300;
const CONTROLS = 'a[href],button,input:not([type=hidden]),select,textarea,summary,label';
const OURS = /^(data-design-loop|data-dl-t|style$|nonce$|(data-)?integrity$)/;

/** @type {(text: string) => string} */
const bounded = (text) => (text.length > LONGEST_VALUE ? `${text.slice(0, LONGEST_VALUE)} ${hash(text)}` : text).toWellFormed();

/** Before anything is measured, so that texts and sightings can name their elements. */
export function count() {
  kept.numbers = new Map(census().map((element, index) => [element, index]));
}

/** @type {(element: Element) => string} */
function textOf(element) {
  if (element instanceof HTMLTemplateElement) return hash(element.innerHTML.replace(/ data-(design-loop|dl-t)[^ >]*|--dl-[^;]*;/g, ''));
  if (element.matches('script')) return hash(element.textContent ?? '');
  return element.matches('style,noscript') ? '' : bounded(ownText(element));
}

/** @type {(element: Element) => boolean} */
function isHit(element) {
  const [box] = element.getClientRects();
  const hit = box ? hitAt(box.left + box.width / 2, box.top + box.height / 2) : null;
  return holds(element, hit) || hit?.closest('label')?.control === element;
}

/** @type {(controls: Element[], mayScroll: boolean) => Set<Element>} Those that the pointer gets at. */
function reached(controls, mayScroll) {
  const [hit, left, top] = [new Set(controls.filter(isHit)), scrollX, scrollY];
  for (const element of mayScroll ? controls.filter((own) => !hit.has(own)).slice(0, MOST_AIMED) : []) {
    scrollBy({ top: element.getBoundingClientRect().top - innerHeight / 2, behavior: 'instant' });
    if (isHit(element)) hit.add(element);
  }
  scrollTo({ left, top, behavior: 'instant' });
  return hit;
}

/** @type {(content: string) => string} Its settings, but for the limits on zoom. */
function viewportOf(content) {
  const settings = content.toLowerCase().replace(/\s*=\s*/g, '=').split(/[\s,;]+/);
  const isLimit = (/** @type {string} */ own) => /^(user-scalable|maximum-scale)=/.test(own) || (own.startsWith('minimum') && settings.includes(own.replace('minimum', 'initial')));
  return settings.filter((own) => own && !isLimit(own)).sort().join();
}

/** @type {(element: Element) => string} For one that stays in sight while the page scrolls: the box that it keeps to. */
function holderOf(element) {
  const { position } = getComputedStyle(element);
  if (!/fixed|sticky/.test(position)) return '';
  /** @type {(style: CSSStyleDeclaration) => boolean} */
  const confines = (style) => (position === 'sticky' ? /auto|scroll|hidden/.test(style.overflow) : `${style.transform} ${style.filter} ${style.contain}` !== 'none none none');
  let at = parentOf(element);
  while (at && !(at !== document.documentElement && confines(getComputedStyle(at)) && (at !== document.body || position === 'fixed' || confines(getComputedStyle(document.documentElement))))) at = parentOf(at);
  return `${position} in ${at?.localName ?? 'the window'}`;
}

/**
 * @param {Element} element
 * @param {Record<'handlers' | 'inks' | 'pointer', unknown>} known
 * @returns {Wire.Node['facts']} Without those that are empty.
 */
function factsOf(element, known) {
  const field = element.matches('input,select,textarea') ? /** @type {HTMLInputElement} */ (element) : null;
  const isOperable = element.checkVisibility({ visibilityProperty: true }) && !element.closest('[inert]');
  /** @type {Record<Wire.Fact, unknown>} */
  const facts = {
    shown: isShown(element),
    ...known,
    keyboard: isOperable && element.matches(FOCUSABLE) && !element.matches(':disabled') && /** @type {HTMLElement} */ (element).tabIndex >= 0,
    value: field?.value && hash(field.value),
    checked: field?.checked,
    speech: spoken.get(element),
    viewport: element.matches('meta[name=viewport i]') && viewportOf(element.getAttribute('content') ?? ''),
    stays: holderOf(element),
    shadows: field?.form && [...new Set([field.id, field.name])].filter((name) => name in HTMLFormElement.prototype).join(),
  };
  return Object.fromEntries(Object.entries(facts).flatMap(([fact, value]) => (value ? [[fact, String(value)]] : [])));
}

/** @type {(selector: string, numbers: Map<Element, number>) => Wire.Lookup[]} */
function written(selector, numbers) {
  try {
    return [{ selector, origin: 'written', nodes: [...document.querySelectorAll(selector)].flatMap((element) => numbers.get(element) ?? []) }];
  } catch {
    // A string that only looked like a selector.
    return [];
  }
}

/**
 * @param {Wire.Proving} proving
 * @returns {Wire.Anatomy}
 */
export function dissect(proving) {
  /** @type {Map<Element, number>} */
  const numbers = kept.numbers ?? new Map();
  /** @type {{events: string[], inks: string[], lookups: Wire.Lookup[]}} */
  const wiring = askPage('wiring') ?? { events: [], inks: [], lookups: [] };
  // The page's world counts anew, and a late answer from a server may have added to the page since.
  const present = kept.wired = census();
  const events = new Map(present.map((element, index) => [element, wiring.events[index] ?? '']));
  const inks = new Map(present.map((element, index) => [element, wiring.inks[index]]));
  kept.events = events;
  const hit = reached([...numbers.keys()].filter((element) => isShown(element) && (element.matches(CONTROLS) || events.get(element)?.includes('click'))), !kept.before);
  /** @type {Set<Element | null>} */
  const restless = new Set();
  const nodes = [...numbers.keys()].map((element) => {
    const parent = element.parentNode instanceof ShadowRoot ? element.parentNode.host : element.parentElement;
    if (listens(element, 'restless') || element.matches('marquee') || restless.has(parentOf(element))) restless.add(element);
    return {
      parent: (parent && numbers.get(parent)) ?? null,
      name: element.localName,
      stamp: stampOf(element) ?? '',
      text: textOf(element),
      attributes: Object.fromEntries(element.getAttributeNames().filter((name) => !OURS.test(name))
        .map((name) => [name.toWellFormed(), bounded(element.getAttribute(name)?.replace(/sha(256|384|512)-[\w+/=-]+/g, 'sha') ?? '')])),
      facts: factsOf(element, { handlers: events.get(element), inks: inks.get(element), pointer: hit.has(element) }),
      area: areaOf(element),
      is_inline: getComputedStyle(element).display.startsWith('inline'),
      is_box: !/^(inline|contents)$/.test(getComputedStyle(element).display),
      is_restless: restless.has(element),
    };
  });
  const lookups = wiring.lookups.map((lookup) => ({ ...lookup, nodes: lookup.nodes.flatMap((index) => numbers.get(present[index]) ?? []) }));
  return { nodes, ...cascade(numbers, proving), lookups: [...lookups, ...proving.scripted.selectors.flatMap((selector) => written(selector, numbers))] };
}

/** @returns {[number[], (number | null)[]]} The controls to operate, by the numbers of the page's world; and ours for each of those. */
export function toOperate() {
  /** @type {Map<string, number>} */
  const alike = new Map();
  /** @type {(element: Element) => boolean} */
  const leaves = (element) => element.matches('a[href]') && !/^(#(?!\/)|javascript:|$)/i.test(element.getAttribute('href') ?? '');
  /** @type {(element: Element | null) => boolean} */
  const isHeardAround = (element) => element !== null && (Boolean(kept.events?.get(element)?.includes('click')) || isHeardAround(parentOf(element)));
  /** @type {(element: Element) => boolean} */
  function isControl(element) {
    // These would open a window, a download or a chooser.
    if (!isJudged(element) || !isNewlyMade(element) || element.matches('body,form,:disabled,[type=file],[type=hidden],[type=reset]') || element.closest('a[download],a[target]:not([target=_self]),form[target]')) return false;
    if (element.closest('label') && !element.matches('input,select,textarea,button,a')) return element.matches('label') && isHeardAround(element);
    const isHeard = Boolean(kept.events?.get(element)) && !element.querySelector(CONTROLS);
    const startsPointer = () => getComputedStyle(element).cursor === 'pointer' && getComputedStyle(parentOf(element) ?? element).cursor !== 'pointer';
    const scrolls = element.scrollHeight > element.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(element).overflowY);
    if (!(isHeard || scrolls || (!leaves(element.closest('a') ?? element) && (element.matches(CONTROLS) || startsPointer())))) return false;
    const likeness = `${element.localName} ${purposeOf(element)} ${tidy(element.textContent?.slice(0, 80)).replace(/\d+/g, '0')} ${element.getAttribute('onclick')}`;
    alike.set(likeness, (alike.get(likeness) ?? 0) + 1);
    return !tidy(element.textContent) || (alike.get(likeness) ?? 0) <= MOST_ALIKE;
  }
  const present = kept.wired ?? [];
  const controls = [...present.entries()].filter(([, element]) => document.body?.contains(element.getRootNode() instanceof ShadowRoot ? document.body : element) && isControl(element));
  // A label may come to tick its box, and a router may draw another page for a link, which would leave nothing to operate.
  const rank = (/** @type {Element} */ element) => Number(element.matches('label')) + 2 * Number(leaves(element));
  controls.sort(([, a], [, b]) => rank(a) - rank(b));
  return [controls.map(([index]) => index), present.map((element) => kept.numbers?.get(element) ?? null)];
}

export const troubles = () => askPage('troubles') ?? [];

export const hasPolicy = () => Boolean(document.querySelector('meta[http-equiv=content-security-policy i],[integrity],[data-integrity]'));
