// Lists which rules may apply to which elements, in any state and under any condition.
import { hash } from './census.js';
import { loosen, neededClasses, partsOf } from './selectors.js';

/** @typedef {{rule: CSSStyleRule, parts: string[], media: string[], states: string[], elements: Element[], paints: boolean}} Applied */

const LONGEST_VALUE = 200;
const COLORS = /(#|%23)[\da-f]{3,8}\b|rgba?(\(|%28)[\d., ]*(\)|%29)/gi;
const PAINTS = /^(color|background(-color|-image)?|opacity|fill|color-scheme|--.*)$/;

/**
 * @param {string} text A block, as the browser writes it.
 * @param {Map<string, string>} animations A build renames them, so each is known by its frames.
 */
function read(text, animations) {
  const all = (text.match(/(?:[^;"]+|"[^"\\]*(?:\\.[^"\\]*)*")+/g) ?? []).map((own) => own.trim()).filter(Boolean);
  const declarations = all.filter((own) => !own.startsWith('--dl-')).map((own) => {
    const property = own.slice(0, own.indexOf(':'));
    const written = own.slice(property.length + 1).trim().toWellFormed();
    const value = property.includes('animation') ? written.replace(/[\w-]+/g, (word) => animations.get(word) ?? word) : written;
    return /** @type {[string, string]} */ ([property, value.replace(/"[^"]*"/g, (quoted) => (quoted.length > LONGEST_VALUE ? `"${hash(quoted.replace(COLORS, ''))} ${quoted.match(COLORS)?.slice(0, 20) ?? ''}"` : quoted))]);
  });
  return { declarations, stamps: [...new Set(all.flatMap((own) => own.match(/^--dl-[^:]*:\s*(s\d+_\d+)/)?.[1] ?? []))] };
}

/**
 * @param {CSSStyleSheet | CSSRule} owner
 * @param {string[]} conditions
 * @param {string} parent The selector that `&` stands for.
 * @returns {Generator<{rule: CSSRule, conditions: string[], selector: string}>}
 */
export function* rulesIn(owner, conditions, parent) {
  const sheet = owner instanceof CSSImportRule ? owner.styleSheet : owner;
  const media = sheet instanceof CSSStyleSheet && sheet.media.mediaText ? [`@media ${sheet.media.mediaText}`] : [];
  /** @type {Iterable<CSSRule>} */
  let rules = [];
  try {
    rules = (sheet && Reflect.get(sheet, 'cssRules')) ?? [];
  } catch {
    // Another site's, which no edit changes.
  }
  for (const rule of rules) {
    const own = [...conditions, ...media];
    if (rule instanceof CSSStyleRule) {
      const selector = rule.parentRule ? rule.selectorText.replace(/(?<!\\)&/g, `:is(${parent})`) : rule.selectorText;
      yield { rule, conditions: own, selector };
      if (rule.cssRules.length) yield* rulesIn(rule, own, selector);
    } else if (rule instanceof CSSGroupingRule && !(rule instanceof CSSPageRule)) {
      yield* rulesIn(rule, [...own, rule instanceof CSSMediaRule ? `@media ${rule.conditionText}` : `${rule.constructor.name} ${Reflect.get(rule, 'conditionText') ?? Reflect.get(rule, 'name') ?? ''}`], parent);
    } else if (rule instanceof CSSImportRule) {
      yield* rulesIn(rule, own, parent);
    } else {
      yield { rule, conditions: own, selector: rule.constructor.name === 'CSSNestedDeclarations' ? parent : '' };
    }
  }
}

/** @type {(root: Document | ShadowRoot, selector: string) => Element[]} */
function matching(root, selector) {
  try {
    const found = [...root.querySelectorAll(selector)];
    return found.length || !(root instanceof ShadowRoot) || !selector.includes(':host') ? found : [root.host];
  } catch {
    // One that only a stylesheet may hold.
    return [];
  }
}

/**
 * Also keeps the rules themselves, for trying their conditions later.
 * @param {Map<Element, number>} numbers
 * @param {Wire.Proving} proving
 * @returns {Pick<Wire.Anatomy, 'rules' | 'dormant'>}
 */
export function cascade(numbers, { scripted, is_built: isBuilt, lists_dormant: listsDormant }) {
  const elements = [...numbers.keys()];
  const classes = new Set([...scripted.classes, ...elements.flatMap((element) => [...element.classList])]);
  const all = [document, ...elements.flatMap((element) => element.shadowRoot ?? [])].flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets]
    .filter((sheet) => !sheet.disabled).flatMap((sheet) => [...rulesIn(sheet, [], ':root')]).map((own) => ({ ...own, root })));
  const animations = new Map(all.flatMap(({ rule }) => (rule instanceof CSSKeyframesRule ? [[rule.name, hash(rule.cssText.replace(rule.name, ''))]] : [])));
  /** @type {Pick<Wire.Anatomy, 'rules' | 'dormant'>} */
  const found = { rules: [], dormant: [] };
  kept.applied = [];
  for (const { rule, conditions, selector, root } of all) {
    const condition = conditions.join(' ').toWellFormed();
    if (rule instanceof CSSFontFaceRule) found.rules.push({ selector: '@font-face', condition, states: '', declarations: [['font-face', hash(rule.cssText)]], stamps: [], digest: '', nodes: [0] });
    if (!selector) continue;
    const parts = partsOf(selector).filter((part) => neededClasses(part).every((name) => classes.has(name)))
      .map((part) => ({ part, ...loosen(part, scripted) })).map((own) => ({ ...own, matched: matching(root, own.loose) })).filter(({ matched }) => matched.length);
    if (!parts.length && (!listsDormant || kept.before)) continue;
    const { declarations, stamps } = read(/** @type {CSSStyleRule} */ (rule).style.cssText, animations);
    const digest = declarations.length ? hash(`${condition} ${isBuilt ? '' : selector} ${declarations}`) : '';
    if (!parts.length) found.dormant.push(digest);
    for (const [states, alike] of Map.groupBy(parts, (own) => own.states.join('').toWellFormed())) {
      const matched = [...new Set(alike.flatMap((own) => own.matched))];
      found.rules.push({ selector: alike[0].part.slice(0, 120).toWellFormed(), condition, states, declarations, stamps, digest, nodes: matched.flatMap((element) => numbers.get(element) ?? []) });
      kept.applied.push({
        rule: /** @type {CSSStyleRule} */ (rule instanceof CSSStyleRule ? rule : rule.parentRule), parts: alike.map((own) => own.part), states: alike[0].states, elements: matched,
        media: conditions.filter((own) => own.startsWith('@media ')).map((own) => own.slice(7)),
        paints: declarations.some(([property]) => PAINTS.test(property)),
      });
    }
  }
  for (const [element, number] of numbers) {
    const style = element.hasAttribute('style') && /** @type {HTMLElement} */ (element).style;
    if (style) found.rules.push({ selector: 'its style attribute', condition: '', states: '', ...read(style.cssText, animations), digest: '', nodes: [number] });
  }
  return found;
}
