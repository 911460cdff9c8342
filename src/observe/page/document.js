// What the document as a whole declares: its stylesheets, the rules in use, and its language.
import { everyElement, ownOrigin, stampOf, tidy } from './elements.js';

/** The site's own stylesheets in cascade order, each with the tag that brings it in. */
export function stylesheets() {
  /** @type {{path: string, stamp: string | null, conditional: boolean}[]} */
  const found = [];
  /** @type {(sheet: CSSStyleSheet, owner: Element, conditional: boolean) => void} */
  const visit = (sheet, owner, conditional) => {
    const url = sheet.href ? new URL(sheet.href) : null;
    if (url && url.origin !== ownOrigin()) return;
    const limited = conditional || sheet.disabled || !['', 'all', 'screen'].includes(sheet.media.mediaText);
    try {
      for (const rule of sheet.cssRules) {
        if (rule instanceof CSSImportRule && rule.styleSheet) visit(rule.styleSheet, owner, limited || rule.layerName !== null);
        if (rule instanceof CSSStyleRule) break;
      }
    } catch {
      // A sheet that failed to load has no rules to read.
    }
    if (url) found.push({ path: url.pathname, stamp: stampOf(owner), conditional: limited });
  };
  for (const sheet of document.styleSheets) {
    if (sheet.ownerNode instanceof Element) visit(sheet, sheet.ownerNode, false);
  }
  return found;
}

/** A selector for the root's attribute that says which theme is shown. */
export function theme() {
  const found = [...document.documentElement.attributes].find(({ name, value }) => name.startsWith('data-') && /^(light|dark)$/.test(value));
  return found ? `[${found.name}='${found.value}']` : '';
}

export function language() {
  /** @type {(selector: string) => string | null | undefined} */
  const meta = (selector) => document.querySelector(selector)?.getAttribute('content');
  const root = document.documentElement;
  return {
    declared: tidy(root.getAttribute('lang')),
    hinted: tidy(root.getAttribute('xml:lang') ?? meta('meta[http-equiv=content-language i]') ?? meta('meta[property="og:locale"]')),
    sample: tidy(document.body?.innerText.slice(0, 4000)),
  };
}

/** The stamped rules that apply to something, each with one such element. Stamped only with tokens. */
export function styleUses() {
  /** @type {{stamp: string, element: Element}[]} */
  const uses = [];
  /** @type {(style: CSSStyleDeclaration, find: () => Element | null) => void} */
  const note = (style, find) => {
    const stamp = style.getPropertyValue('--dl-rule').trim();
    const element = stamp && find();
    if (element) uses.push({ stamp, element });
  };
  const states = /::?(hover|focus(-visible|-within)?|active|visited|before|after|placeholder|marker|selection)(?![\w-])/g;
  /** @type {(rules: CSSRuleList, parent: string) => void} */
  const visit = (rules, parent) => {
    for (const rule of rules) {
      let selector = parent;
      try {
        if (rule instanceof CSSStyleRule) {
          selector = rule.selectorText.replace(states, ':where(*)').replaceAll('&', `:is(${parent})`);
          note(rule.style, () => document.querySelector(selector));
        }
        const inner = rule instanceof CSSImportRule ? rule.styleSheet : rule;
        if (inner && 'cssRules' in inner) visit(/** @type {CSSRuleList} */ (inner.cssRules), selector);
      } catch {
        // A selector that only a stylesheet may hold, or an import from another origin.
      }
    }
  };
  for (const sheet of document.styleSheets) {
    if (!sheet.href || sheet.href.startsWith(`${ownOrigin()}/`)) visit(sheet.cssRules, ':root');
  }
  for (const element of everyElement()) {
    if (element instanceof HTMLElement && element.hasAttribute('style')) note(element.style, () => element);
  }
  return uses;
}
