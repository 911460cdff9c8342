// Runs axe-core, and turns what it says into sightings and texts.
import { isJudged, isJudgedForColor } from './changes.js';
import { describe, isShown, ownText, parentOf, tidy } from './elements.js';
import { isCovered } from './exposure.js';
import { forgetOpenings, shownTexts } from './geometry.js';
import { hintsOf } from './hints.js';
import { isFiltered, isFoldedAway, queueForInk } from './ink.js';
import { backdropOf, paintOf, textElements } from './paint.js';

const MOST_ROOTS = 200;
const MOST_SCROLLS = 30;
const ENHANCED = 'color-contrast-enhanced';
/** For small and for large text. */
const ENHANCED_RATIOS = [7, 4.5];
const REFRESH = 'meta[http-equiv=refresh i]';
/** A contrast that is reckoned to be this far above what is needed is not put to axe-core again. */
const CLEAR_MARGIN = 0.25;

/** @typedef {{rule: import('axe-core').Result, verdict: Wire.Legibility, node: import('axe-core').NodeResult, element: Element}} Failing */
/** @typedef {{judged: Map<Element, import('./paint.js').Judgement>, failing: Failing[]}} Verdicts */

/** @type {(element: Element | undefined, selector: string) => boolean} A shadow root lies inside its host. */
const liesIn = (element, selector) => element !== undefined && (element.closest(selector) !== null || liesIn(/** @type {ShadowRoot} */ (element.getRootNode()).host, selector));

/** @type {(brief: Wire.Brief, element: Element) => number[]} */
export const selectorsAround = (brief, element) => brief.selectors.flatMap((selector, index) => (liesIn(element, selector) ? index : []));

/** @type {(id: string) => boolean} */
const isContrast = (id) => id.startsWith('color-contrast');

/** @type {(node: import('axe-core').NodeResult) => import('axe-core').CheckResult | undefined} */
const checkOf = (node) => [...node.none, ...node.all, ...node.any][0];

/** axe-core takes letters that join, as Arabic ones do, for an icon's ligature, and passes over their font. */
function vouchForFonts() {
  const families = shownTexts().filter((element) => /[^\P{L}\p{sc=Latin}]/u.test(ownText(element))).map((element) => getComputedStyle(element).fontFamily);
  Reflect.get(axe, '_cache').set('fonts', Object.fromEntries(families.map((family) => [family, { occurrences: Infinity, numLigatures: 0 }])));
}

/** @type {(element: Element | null) => boolean} Whether the browser's own canvas shows through behind it. */
function showsCanvas(element) {
  const { painter } = backdropOf(element);
  return !painter || (/^rgba|\//.test(getComputedStyle(painter).backgroundColor) && showsCanvas(parentOf(painter)));
}

/** @type {(element: Element) => boolean} axe-core takes the canvas for white, and knows nothing of filters. */
const isMisjudged = (element) => isFiltered(element) || (backdropOf(frameElement).colors.some((color) => Math.max(...color) < 128) && showsCanvas(element));

/** @type {(element: Element, reason: string | undefined) => boolean} A refresh after the first, or a text that is hidden from the eye and the ear alike. */
const reachesNobody = (element, reason) => (reason === 'equalRatio' && element.closest('[aria-hidden=true]') !== null)
  || (element.matches(REFRESH) && [...document.querySelectorAll(REFRESH)].find((own) => /^\s*[\d.]+([\s;,]|$)/.test(own.getAttribute('content') ?? '')) !== element);

/**
 * @param {string[]} rules
 * @param {Node[]} roots
 * @param {(element: Element, rule: string) => boolean} counts
 * @param {Verdicts} verdicts Those so far.
 * @returns {Promise<Verdicts>}
 */
async function runAxe(rules, roots, counts, verdicts = { judged: new Map(), failing: [] }) {
  // What is shown of plain XML is the browser's own viewer.
  if (!rules.length || !roots.length || document.contentType.endsWith('/xml')) return verdicts;
  axe.configure({ noHtml: true });
  vouchForFonts();
  const results = await axe.run(roots.length === 1 ? roots[0] : { include: roots.length > MOST_ROOTS ? [document.body] : roots }, {
    runOnly: { type: 'rule', values: rules },
    selectors: false, elementRef: true, iframes: false, preload: false,
  });
  /** @type {[Wire.Legibility, import('axe-core').Result[]][]} */
  const groups = [['pass', results.passes], ['unknown', results.incomplete], ['fail', results.violations]];
  for (const [given, found] of groups) {
    for (const rule of found) {
      for (const node of given === 'pass' && !isContrast(rule.id) ? [] : rule.nodes) {
        const { element } = node;
        if (!element || !counts(element, rule.id)) continue;
        const data = isContrast(rule.id) ? checkOf(node)?.data ?? {} : null;
        if (reachesNobody(element, data?.messageKey)) continue;
        const isJudgedWrongly = data && data.messageKey !== 'hidden' && isMisjudged(element);
        const verdict = isJudgedWrongly ? 'unknown' : given;
        if (data && data.messageKey !== 'hidden') verdicts.judged.set(element, { verdict, background: isJudgedWrongly ? undefined : data.bgColor, reason: data.messageKey });
        if (verdict === 'fail' || (verdict === 'unknown' && !(data && isFoldedAway(element)))) verdicts.failing.push({ rule, verdict, node, element });
      }
    }
  }
  return verdicts;
}

/**
 * Whether a text may fail, going by its ancestors' colours.
 * @param {Wire.Brief} brief
 * @param {Element} element
 * @returns {boolean}
 */
function mayFail(brief, element) {
  const { color, backgrounds, opacity, large } = paintOf(element, undefined);
  const { Color, getContrast } = axe.commons.color;
  const required = brief.axe.includes(ENHANCED) ? ENHANCED_RATIOS : [4.5, 3];
  return !color || !backgrounds.length || isFiltered(element) || backgrounds.some((behind) => getContrast(new Color(...behind), new Color(color[0], color[1], color[2], color[3] * opacity))
    < required[Number(large)] + CLEAR_MARGIN);
}

/** @type {(element: Element | null) => Element[]} The panels that scroll it, from the inside out. */
const panelsAround = (element) => (!element || element === document.documentElement ? []
  : [...element.scrollHeight > element.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(element).overflowY) ? [element] : [], ...panelsAround(parentOf(element))]);

/**
 * axe-core passes over the texts that a panel has scrolled out of a box that hides its overflow.
 * @param {Wire.Brief} brief
 * @param {(element: Element) => boolean} counts
 * @param {Verdicts} verdicts
 */
async function judgePanels(brief, counts, verdicts) {
  const known = new Set([...verdicts.judged.keys(), ...verdicts.failing.filter(({ rule }) => isContrast(rule.id)).map((own) => own.element)]);
  /** @type {(element: Element) => boolean} */
  const isScrolledAway = (element) => panelsAround(parentOf(element)).some((panel) => {
    const [own, opening] = [element.getBoundingClientRect(), panel.getBoundingClientRect()];
    return own.top >= Math.min(opening.bottom, Math.max(opening.top + 1, innerHeight)) || own.bottom <= opening.top;
  });
  let waiting = shownTexts().filter((element) => !known.has(element) && counts(element) && isScrolledAway(element) && mayFail(brief, element));
  const panels = new Set([document.scrollingElement ?? document.documentElement, ...waiting.flatMap(panelsAround)]);
  const positions = [...panels].map((panel) => ({ panel, top: panel.scrollTop, left: panel.scrollLeft }));
  for (let scrolls = 0; waiting.length && scrolls < MOST_SCROLLS; scrolls++) {
    waiting[0].scrollIntoView({ block: 'center', behavior: 'instant' });
    const inSight = new Set([waiting[0], ...waiting.filter((element) => !isScrolledAway(element))]);
    await runAxe(brief.axe.filter(isContrast), [...inSight], (element) => inSight.has(element), verdicts);
    waiting = waiting.filter((element) => !inSight.has(element));
  }
  for (const { panel, top, left } of positions) panel.scrollTo({ top, left, behavior: 'instant' });
  forgetOpenings();
}

/**
 * @param {Wire.Brief} brief
 * @param {Verdicts} verdicts
 * @param {Element[]} written The elements whose texts are listed, judged or not.
 * @returns {Wire.Judged}
 */
function report(brief, { judged, failing }, written) {
  const texts = [...new Set([...written, ...judged.keys()])];
  const places = new Map(texts.map((element, index) => [element, index]));
  const sightings = failing.map(({ rule, verdict, node, element }, index) => {
    const data = isContrast(rule.id) ? checkOf(node)?.data ?? {} : null;
    if (data && verdict === 'unknown') queueForInk(index, element);
    return {
      rule: rule.id,
      undecided: verdict === 'unknown',
      severity: node.impact ?? rule.impact ?? null,
      detail: tidy(checkOf(node)?.message),
      measured: verdict === 'fail' ? data?.contrastRatio ?? null : null,
      // axe-core's stricter rule passes what it cannot measure, so the pixels answer for both.
      required: data && verdict === 'unknown' && brief.axe.includes(ENHANCED) ? ENHANCED_RATIOS[Number(paintOf(element, undefined).large)] : parseFloat(data?.expectedContrastRatio) || null,
      text: data ? places.get(element) ?? null : null,
      element: describe(element),
      ...hintsOf(element, brief.hints[rule.id]),
      facts: [], advisory: false, declaration_stamp: null, unless_served: null, reading: null, later: null,
      spared_by: selectorsAround(brief, element),
    };
  });
  return { sightings, texts: texts.map((element) => ({ ...paintOf(element, judged.get(element)), spared_by: selectorsAround(brief, element) })) };
}

/**
 * The whole page, or in a state what the last step changed.
 * @param {Wire.Brief} brief
 * @returns {Promise<Wire.Judged>}
 */
export async function judgePage(brief) {
  const { scope } = kept;
  const changed = [...scope?.fresh ?? [], ...scope?.recolored ?? []];
  const outermost = changed.filter((element) => !isJudgedForColor(parentOf(element)));
  /** @type {(element: Element) => boolean} What lies under a veil is measured once that is lifted. */
  const showsColor = (element) => isJudgedForColor(element) && !(brief.looks_around && isCovered(element));
  const rules = scope && !scope.fresh.size ? brief.axe.filter(isContrast) : brief.axe;
  const verdicts = await runAxe(rules, scope ? outermost : [brief.framed ? document.body : document],
    (element, rule) => (isContrast(rule) ? showsColor(element) : isJudged(element)));
  if (brief.looks_around) await judgePanels(brief, showsColor, verdicts);
  return report(brief, verdicts, textElements().filter(isJudgedForColor));
}

/**
 * The contrast of these texts alone.
 * @param {Wire.Brief} brief
 * @param {Element[]} texts
 * @returns {Promise<Wire.Judged>}
 */
export async function judgeTexts(brief, texts) {
  const doubtful = new Set(texts.filter((element) => isShown(element) && mayFail(brief, element)));
  return report(brief, await runAxe(brief.axe.filter(isContrast), [...doubtful], (element) => doubtful.has(element)), texts);
}
