// Stamps the rules that scripts have added to the page, as the server stamps those of stylesheets.
import { rulesIn } from './cascade.js';
import { everyElement } from './elements.js';

const MOST_RULES = 20_000;
const TRACED = /(^|; )(color|background|fill|opacity|outline|border|text-align|--)[\w-]*:/;
const STAMP = /--dl-[^:]*:\s*s\d+_\d+/;

/** @type {CSSStyleDeclaration[]} */
let waiting = [];

/** @returns {string[]} Each as a stylesheet of its own. */
export function unstampedRules() {
  const roots = [document, ...everyElement().flatMap((element) => element.shadowRoot ?? [])];
  const sheets = new Set(roots.flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets]));
  const rules = [...sheets].filter((sheet) => !sheet.href).flatMap((sheet) => [...rulesIn(sheet, [], ':root')])
    .flatMap(({ rule, conditions, selector }) => (selector && !rule.parentStyleSheet?.href ? { style: /** @type {CSSStyleRule} */ (rule).style, conditions, selector } : []))
    .filter(({ style }) => TRACED.test(style.cssText) && !STAMP.test(style.cssText)).slice(0, MOST_RULES);
  waiting = rules.map(({ style }) => style);
  return rules.map(({ style, conditions, selector }) => conditions.filter((own) => own.startsWith('@'))
    .reduceRight((inner, condition) => `${condition} { ${inner} }`, `${selector} { ${style.cssText} }`).toWellFormed());
}

/** @param {string[]} stamps For each of those rules, as declarations. */
export function stampRules(stamps) {
  const parsed = document.createElementNS('http://www.w3.org/1999/xhtml', 'div').style;
  waiting.forEach((style, index) => {
    // Adding to `cssText` would lose a shorthand that reads a variable and is partly overridden.
    parsed.cssText = stamps[index];
    for (const name of parsed) style.setProperty(name, parsed.getPropertyValue(name), parsed.getPropertyPriority(name));
  });
}
