// Measures a settled page. Runs in an isolated world, where the page's scripts cannot reach it.
/* global axe, causeOf, cluesOf, describe, everyElement, finishAnimations, inventory, isShown, language, ownLinks, paintOf */
/* global hashRoutes, isFoldedAway, namesakes, queueForInk, routeOf, secondsIn, styleUses, stylesheets, textElements, tidy */
/* global COMPLETENESS_CHECKS, KEYBOARD_CHECKS, LAYOUT_CHECKS, PRESSURE_CHECKS */
/* exported inspect, isReady, runChecks */

/**
 * @typedef {object} Brief
 * @property {string[]} axe The axe-core rules to run.
 * @property {string[]} own Ours.
 * @property {string[]} named The rules whose elements need clues.
 * @property {string[]} selectors The waivers' selectors, each of which is tested on every element reported.
 * @property {boolean} offline
 * @property {boolean} framed
 * @property {number} linger How long to watch a reading, in milliseconds.
 * @property {number} most_elements
 */

/**
 * @typedef {object} Breach
 * @property {Element} element
 * @property {string} detail
 * @property {boolean} [advisory] A warning, even if the rule fails.
 * @property {string} [cause] Breaches with the same are one finding.
 * @property {string} [declaration_stamp] The declaration to change.
 * @property {string} [unless_served] It is a breach only if the server has nothing at this path.
 * @property {number} [reading] What a second load is compared on.
 */

/** @typedef {Record<string, (brief: Brief) => Breach[] | Promise<Breach[]>>} Checks */

/**
 * Whether the page has drawn anything, and what `site.ready` names is there.
 * @param {string | null} selector
 * @returns {boolean}
 */
function isReady(selector) {
  if (selector) return Boolean(document.querySelector(selector));
  const drawn = (/** @type {Element} */ element) => isShown(element)
    && (element.shadowRoot || element.matches('img,svg,canvas,video,iframe,input,button,select,textarea,a[href]'));
  return Boolean(document.body) && (Boolean(tidy(document.body.innerText)) || [...document.body.querySelectorAll('*')].some(drawn));
}

/** @type {(brief: Brief, element: Element) => number[]} */
const selectorsAround = (brief, element) => brief.selectors.flatMap((selector, index) => (element.closest(selector) ? index : []));

/**
 * Runs those of our own checks that the brief names.
 * @param {Brief} brief
 * @param {boolean} keyboard The keyboard's checks, or all the others.
 */
async function runChecks(brief, keyboard) {
  const checks = keyboard ? KEYBOARD_CHECKS : { ...LAYOUT_CHECKS, ...COMPLETENESS_CHECKS, ...PRESSURE_CHECKS };
  const found = [];
  for (const [rule, check] of Object.entries(checks).filter(([id]) => brief.own.includes(id))) {
    for (const breach of await check(brief)) found.push({ rule, ...breach });
  }
  if (brief.linger) await new Promise((resume) => { setTimeout(resume, brief.linger); });
  return found.map(({ element, ...breach }) => {
    const described = describe(element);
    if (breach.rule.startsWith('dark-pattern/')) Object.assign(described, { text: '', ordinal: 0, purpose: described.selector });
    const later = brief.linger ? secondsIn(tidy(/** @type {HTMLElement} */ (element).innerText)) : null;
    return { ...breach, detail: breach.detail.toWellFormed(), later, element: described, spared_by: selectorsAround(brief, element) };
  });
}

/** @param {Brief} brief */
async function runAxe(brief) {
  axe.configure({ noHtml: true });
  const results = brief.axe.length ? await axe.run(brief.framed ? document.body : document, {
    runOnly: { type: 'rule', values: brief.axe },
    selectors: false, elementRef: true, iframes: false, preload: false,
  }) : { violations: [], incomplete: [], passes: [] };
  /** @type {Map<Element, Judgement>} */
  const judged = new Map();
  /** @type {[Judgement['verdict'], import('axe-core').Result[]][]} */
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

/** @param {Brief} brief */
async function inspect(brief) {
  const size = document.getElementsByTagName('*').length;
  if (size > brief.most_elements) throw new Error(`the page has ${size} elements, and the limit is ${brief.most_elements}`);
  everyElement();
  finishAnimations();
  const { judged, failing } = await runAxe(brief);
  const texts = [...new Set([...textElements(), ...judged.keys()])];
  const places = new Map(texts.map((element, index) => [element, index]));
  const problems = failing.map(({ rule, verdict, node, element, check, data }, index) => {
    if (data && verdict === 'unknown') queueForInk(index, element);
    return {
      rule: rule.id,
      undecided: verdict === 'unknown',
      severity: node.impact ?? rule.impact,
      detail: tidy(check?.message),
      measured: verdict === 'fail' ? data?.contrastRatio : null,
      required: parseFloat(data?.expectedContrastRatio) || null,
      text: data ? places.get(element) : null,
      element: describe(element),
      cause: causeOf(element, rule.id),
      clues: brief.named.includes(rule.id) ? cluesOf(element, rule.id) : null,
      spared_by: selectorsAround(brief, element),
    };
  });
  return {
    problems: [...problems, ...await runChecks(brief, false)],
    texts: texts.map((element) => ({ ...paintOf(element, judged.get(element)), spared_by: selectorsAround(brief, element) })),
    content: inventory(),
    namesakes: namesakes(),
    sheets: stylesheets(),
    style_uses: (brief.own.some((id) => id.startsWith('token-fidelity/')) ? styleUses() : [])
      .map(({ stamp, element }) => ({ stamp, element: describe(element), spared_by: selectorsAround(brief, element) })),
    address: routeOf(location),
    asks_password: [...document.querySelectorAll('input[type=password]')].some(isShown),
    links: [...new Set([...ownLinks().map((link) => link.path), ...hashRoutes()])],
    language: language(),
    words: tidy(document.body?.textContent),
  };
}
