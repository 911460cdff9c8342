// Measures a settled page. Runs in an isolated world, where the page's scripts cannot reach it.
import { language, styleUses, stylesheets } from './document.js';
import { describe, everyElement, finishAnimations, inventory, isShown, namesakes, tidy } from './elements.js';
import { hintsOf } from './hints.js';
import { isFoldedAway, queueForInk } from './ink.js';
import { hashRoutes, ownLinks, routeOf } from './links.js';
import { paintOf, textElements } from './paint.js';

const MOST_ELEMENTS = 60000;

/**
 * Whether the page has drawn anything, and what `site.ready` names is there.
 * @param {string | null} selector
 * @returns {boolean}
 */
export function isReady(selector) {
  if (selector) return Boolean(document.querySelector(selector));
  const drawn = (/** @type {Element} */ element) => isShown(element)
    && (element.shadowRoot || element.matches('img,svg,canvas,video,iframe,input,button,select,textarea,a[href]'));
  return Boolean(document.body) && (Boolean(tidy(document.body.innerText)) || [...document.body.querySelectorAll('*')].some(drawn));
}

/** @type {(brief: Wire.Brief, element: Element) => number[]} */
const selectorsAround = (brief, element) => brief.selectors.flatMap((selector, index) => (element.closest(selector) ? index : []));

export const isShownFrame = () => innerWidth > 1 && innerHeight > 1 && isReady(null);

/**
 * @param {Wire.Brief} brief
 * @param {[string, Probe][]} probes Each with its rule.
 * @returns {Promise<Wire.Sighting[]>}
 */
export async function runProbes(brief, probes) {
  const found = [];
  for (const [rule, probe] of probes) {
    for (const seen of await probe(brief)) found.push({ rule, ...seen });
  }
  if (brief.linger_ms) await new Promise((resume) => { setTimeout(resume, brief.linger_ms); });
  return found.map(({ rule, element, detail, facts = [], advisory = false, cause = null, declaration = null, unlessServed = null, reading = null, ...more }) => {
    const described = describe(element);
    return {
      rule, detail: detail.toWellFormed(), facts, advisory, cause, declaration_stamp: declaration, unless_served: unlessServed, reading,
      later: more.readAgain?.() ?? null, undecided: false, severity: null, measured: null, required: null, text: null, hints: null,
      element: more.wordsChange ? { ...described, text: '', ordinal: 0, purpose: described.selector } : described,
      spared_by: selectorsAround(brief, element),
    };
  });
}

/** @param {Wire.Brief} brief */
async function runAxe(brief) {
  axe.configure({ noHtml: true });
  const results = brief.axe.length ? await axe.run(brief.framed ? document.body : document, {
    runOnly: { type: 'rule', values: brief.axe },
    selectors: false, elementRef: true, iframes: false, preload: false,
  }) : { violations: [], incomplete: [], passes: [] };
  /** @type {Map<Element, import('./paint.js').Judgement>} */
  const judged = new Map();
  /** @type {[Wire.Legibility, import('axe-core').Result[]][]} */
  const groups = [['pass', results.passes], ['unknown', results.incomplete], ['fail', results.violations]];
  const failing = [];
  for (const [verdict, rules] of groups) {
    for (const rule of rules) {
      const isContrast = rule.id.startsWith('color-contrast');
      for (const node of verdict === 'pass' && !isContrast ? [] : rule.nodes) {
        const { element } = node;
        if (!element) continue;
        const [check] = [...node.none, ...node.all, ...node.any];
        const data = isContrast ? check?.data ?? {} : null;
        if (data && data.messageKey !== 'hidden') judged.set(element, { verdict, background: data.bgColor, reason: data.messageKey });
        if (verdict === 'fail' || (verdict === 'unknown' && !(data && isFoldedAway(element)))) failing.push({ rule, verdict, node, element, check, data });
      }
    }
  }
  return { judged, failing };
}

/**
 * @param {Wire.Brief} brief
 * @param {[string, Probe][]} probes
 * @returns {Promise<Wire.Page>}
 */
export async function inspect(brief, probes) {
  const size = document.getElementsByTagName('*').length;
  if (size > MOST_ELEMENTS) throw new Error(`the page has ${size} elements, and the limit is ${MOST_ELEMENTS}`);
  everyElement();
  finishAnimations();
  const { judged, failing } = await runAxe(brief);
  const texts = [...new Set([...textElements(), ...judged.keys()])];
  const places = new Map(texts.map((element, index) => [element, index]));
  const sightings = failing.map(({ rule, verdict, node, element, check, data }, index) => {
    if (data && verdict === 'unknown') queueForInk(index, element);
    return {
      rule: rule.id,
      undecided: verdict === 'unknown',
      severity: node.impact ?? rule.impact ?? null,
      detail: tidy(check?.message),
      measured: verdict === 'fail' ? data?.contrastRatio ?? null : null,
      required: parseFloat(data?.expectedContrastRatio) || null,
      text: data ? places.get(element) ?? null : null,
      element: describe(element),
      ...hintsOf(element, brief.hints[rule.id]),
      facts: [], advisory: false, declaration_stamp: null, unless_served: null, reading: null, later: null,
      spared_by: selectorsAround(brief, element),
    };
  });
  return {
    sightings: [...sightings, ...await runProbes(brief, probes)],
    texts: texts.map((element) => ({ ...paintOf(element, judged.get(element)), spared_by: selectorsAround(brief, element) })),
    content: inventory(),
    namesakes: namesakes(),
    sheets: stylesheets(),
    style_uses: (brief.style_uses ? styleUses() : [])
      .map(({ stamp, element }) => ({ stamp, element: describe(element), spared_by: selectorsAround(brief, element) })),
    address: routeOf(location),
    asks_password: [...document.querySelectorAll('input[type=password]')].some(isShown),
    links: [...new Set([...ownLinks().map((link) => link.path), ...hashRoutes()])],
    language: language(),
    words: tidy(document.body?.textContent),
  };
}
