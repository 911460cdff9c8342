// Finds the element that a step names.
import { controlsLike, labelOf } from './controls.js';
import { everyElement, isShown, ownText, selectorOf, tidy } from './elements.js';
import { exposed } from './exposure.js';
import { FOCUSABLE } from './focus.js';

const MOST_OFFERED = 300;

/** @type {(root: ParentNode) => Element[]} */
const inside = (root) => [...root instanceof Element && root.shadowRoot ? inside(root.shadowRoot) : [],
  ...[...root.querySelectorAll('*')].flatMap((element) => (element.shadowRoot ? [element, ...inside(element.shadowRoot)] : element))];

/** @type {(elements: Element[], words: string) => Element[]} The innermost that say it: exactly, or else among other words. */
function byText(elements, words) {
  const textOf = (/** @type {Element} */ element) => tidy(element.matches('input[type=button],input[type=submit]') ? element.getAttribute('value') : element.textContent).toLowerCase();
  const saying = elements.filter((element) => !element.matches('script,style') && textOf(element).includes(words));
  const innermost = saying.filter((element, index) => !element.contains(saying[index + 1] ?? null));
  return [...innermost.filter((element) => textOf(element) === words), ...innermost.filter((element) => textOf(element) !== words)];
}

/** @type {(elements: Element[], query: string) => Element[]} By accessible name, and by role as in `Save[role="button"]`. */
function byName(elements, query) {
  const role = query.match(/\[role=["']?([\w-]+)["']?\]/)?.[1];
  const name = tidy(query.match(/\[name=["'](.*?)["']\]/)?.[1] ?? query.replace(/\[role=.*?\]/, '')).toLowerCase();
  const { aria, text } = axe.commons;
  /** @type {(element: Element) => boolean} */
  const fits = (element) => {
    // Chrome's own names for two roles.
    const own = aria.getRole(element)?.replace(/^img$/, 'image') ?? 'generic';
    return (!role || own === role.replace(/^img$/, 'image')) && (!name || tidy(text.accessibleText(element)).toLowerCase() === name);
  };
  axe.setup();
  try {
    const named = elements.filter((element) => element.checkVisibility() && (role || element.matches(`${FOCUSABLE},[role],[aria-label],[aria-labelledby],img,h1,h2,h3,h4,h5,h6`)));
    return named.filter((element) => axe.utils.getNodeFromTree(element) && fits(element)).sort((a, b) => Number(b.matches(FOCUSABLE)) - Number(a.matches(FOCUSABLE)));
  } finally {
    axe.teardown();
  }
}

/** @type {(root: Document | Element, selector: string) => Element[]} */
function query(root, selector) {
  const [, kind, rest] = selector.match(/^(text|aria|xpath|pierce)\/(.*)$/s) ?? [];
  const elements = root === document ? everyElement() : inside(root);
  if (kind === 'text') return byText(elements, tidy(rest).toLowerCase());
  if (kind === 'aria') return byName(elements, rest);
  if (kind !== 'xpath') return elements.filter((element) => element.matches(rest ?? selector));
  const found = document.evaluate(rest, root, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  return Array.from({ length: found.snapshotLength }, (_, index) => found.snapshotItem(index)).filter((node) => node instanceof Element);
}

/**
 * What the first selector that matches finds, those that a visitor can get at first. Throws for a selector that is not valid.
 * @param {Wire.Target} target
 * @returns {Element[]}
 */
export function find(target) {
  /** @type {(chain: string[]) => Element[]} Each is looked for inside the one before. */
  const follow = ([first, ...rest]) => rest.reduce((found, selector) => found.flatMap((root) => query(root, selector)), query(document, first));
  if ('spot' in target) {
    const { name, key, ordinal, selector } = target.spot;
    const same = controlsLike(name, key)[ordinal];
    return same ? [same] : follow(selector.split(' >>> '));
  }
  for (const chain of target.selectors) {
    const found = follow(chain);
    const rank = (/** @type {Element} */ element) => Number(exposed().has(element)) + Number(isShown(element));
    if (found.length) return found.sort((a, b) => rank(b) - rank(a));
  }
  return [];
}

/** @returns {string[]} Targets that the page has, for when a step's matches nothing. */
export function offered() {
  const targetsOf = (/** @type {Element} */ element) => {
    const label = labelOf(element);
    const field = element.matches('input[name],select[name],textarea[name]') ? [`${element.localName}[name=${CSS.escape(element.getAttribute('name') ?? '')}]`] : [];
    return [...label ? [`${tidy(element.textContent).includes(label) ? 'text' : 'aria'}/${label}`] : [], ...field, ...element.id || !label ? [selectorOf(element)] : []];
  };
  const elements = [...exposed()].filter((element) => element.matches(`${FOCUSABLE},[role]`) || (ownText(element) && element.matches('h1,h2,h3,[id]')));
  return [...new Set(elements.slice(0, MOST_OFFERED).flatMap(targetsOf))];
}
