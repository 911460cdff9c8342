// Measures a settled page. Runs in an isolated world, where the page's scripts cannot reach it.
import { isBlank, isShell } from './blank.js';
import { MOST_ELEMENTS } from './census.js';
import { isJudged } from './changes.js';
import { language, styleUses, stylesheets, theme } from './document.js';
import { describe, everyElement, finishAnimations, inventory, isShown, namesakes, tidy } from './elements.js';
import { judgePage, selectorsAround } from './judge.js';
import { unreadLanguages } from './languages.js';
import { hashRoutes, ownLinks, routeOf } from './links.js';

/**
 * Whether what `site.ready` names is there, or else the page shows all that it is going to.
 * @param {string | null} selector
 * @returns {boolean}
 */
export const isReady = (selector) => (selector ? Boolean(document.querySelector(selector)) : !isBlank() || !isShell());

export function checkSize() {
  const isTooLarge = document.documentElement.hasAttribute('data-design-loop-too-large') || document.getElementsByTagName('*').length > MOST_ELEMENTS;
  if (isTooLarge) throw new Error(`the page has more elements than the limit of ${MOST_ELEMENTS}; split it, or leave it out in \`site.pages\``);
}

export const asksPassword = () => [...document.querySelectorAll('input[type=password]')].some(isShown);

export const isShownFrame = () => innerWidth > 1 && innerHeight > 1 && !isBlank();

/**
 * @param {Wire.Brief} brief
 * @param {[string, Probe][]} probes Each with its rule.
 * @returns {Promise<Wire.Sighting[]>}
 */
export async function runProbes(brief, probes) {
  const found = [];
  for (const [rule, probe] of probes) {
    for (const seen of await probe(brief)) if (isJudged(seen.element)) found.push({ rule, ...seen });
  }
  if (brief.linger_ms) await new Promise((resume) => { setTimeout(resume, brief.linger_ms); });
  return found.map(({ rule, element, detail, facts = [], advisory = false, cause = null, declaration = null, unlessServed = null, reading = null, ...more }) => {
    const { described, sparedBy } = more.noted ?? { described: describe(element), sparedBy: selectorsAround(brief, element) };
    return {
      rule, detail: detail.toWellFormed(), facts, advisory, cause, declaration_stamp: declaration, unless_served: unlessServed, reading,
      later: more.readAgain?.() ?? null, undecided: false, severity: null, measured: null, required: null, text: null, hints: null,
      element: more.wordsChange ? { ...described, text: '', ordinal: 0, purpose: described.selector } : described,
      spared_by: sparedBy,
    };
  });
}

/**
 * @param {Wire.Brief} brief
 * @param {[string, Probe][]} probes
 * @returns {Promise<Wire.Page>}
 */
export async function inspect(brief, probes) {
  checkSize();
  everyElement();
  finishAnimations();
  const { sightings, texts } = await judgePage(brief);
  return {
    sightings: [...sightings, ...await runProbes(brief, probes)],
    texts,
    content: inventory(),
    namesakes: namesakes(),
    sheets: stylesheets(),
    style_uses: (brief.style_uses ? styleUses() : []).filter(({ element }) => isJudged(element))
      .map(({ stamp, element }) => ({ stamp, element: describe(element), spared_by: selectorsAround(brief, element) })),
    address: routeOf(location),
    asks_password: asksPassword(),
    is_wider: document.documentElement.scrollWidth > document.documentElement.clientWidth + 1,
    links: [...new Set([...ownLinks().map((link) => link.path), ...hashRoutes()])],
    unread_languages: unreadLanguages(),
    language: language(), theme: theme(),
    words: tidy(document.body?.textContent),
  };
}
