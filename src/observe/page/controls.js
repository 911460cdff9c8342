// Lists what a visitor could operate, and finds it again on another load.
import { hash } from './census.js';
import { folded, isJudged, isRedrawn, scriptsNaming } from './changes.js';
import { everyElement, isShown, listens, parentOf, purposeOf, selectorOf, stampOf, tidy } from './elements.js';
import { exposed, hasCover } from './exposure.js';

const MOST_CONTROLS = 1000;
const MOST_OPTIONS = 3;
const SETTING_LENGTH = 100;
const MARKED = 'summary,[role=tab],[role=combobox],[aria-haspopup]:not([aria-haspopup=false]),[aria-expanded],[aria-controls],[popovertarget],[commandfor]';
const PRESSED = 'button,input:is([type=button],[type=submit],[type=image],[type=checkbox],[type=radio]),[role=button],[role=switch],[role=checkbox],[role=radio],[role^=menuitem]';
const FIELDS = 'input,textarea,select,[contenteditable]';
/** The keys that open a search, a command palette or a list of shortcuts wherever there is one. */
const SHORTCUTS = ['Control+k', '/', '?'];

/** @type {(element: Element) => string} What it says it controls. */
const referenceOf = (element) => element.getAttributeNames().filter((name) => /^(aria-controls|commandfor|for|onclick|popovertarget|data-.*(target|toggle))$/.test(name))
  .map((name) => element.getAttribute(name)).join(' ');

/** @type {(element: Element) => string} What stays the same about a control when it is fixed, and from row to row. */
const keyOf = (element) => `${purposeOf(element)} ${tidy(element.textContent?.slice(0, 400)).slice(0, 60)}`.replace(/\d+/g, '0').toWellFormed();

/** @type {(name: string, key: string) => Element[]} */
export const controlsLike = (name, key) => [...exposed()].filter((element) => element.localName === name && keyOf(element) === key);

/**
 * What a person would call it; empty where it has no words.
 * @param {Element} element
 * @returns {string}
 */
export function labelOf(element) {
  const labels = 'labels' in element ? /** @type {HTMLInputElement} */ (element).labels : null;
  const written = element instanceof HTMLElement && !element.matches(FIELDS) ? element.innerText.trim().split('\n')[0] : '';
  const candidates = [element.getAttribute('aria-label'), written, [...labels?.[0]?.childNodes ?? []].map((node) => (node.contains(element) ? ' ' : node.textContent)).join(''),
    element.getAttribute('title'), element.getAttribute('placeholder'),
    element.matches('[type=button],[type=submit]') ? element.getAttribute('value') : '', element.querySelector('img[alt]')?.getAttribute('alt')];
  return tidy(candidates.map(tidy).find((text) => /\p{L}|\d/u.test(text))?.slice(0, 60));
}

/** @type {(element: Element | null) => string} The first words that are shown in the nearest box that has any. */
const wordsNear = (element) => (element instanceof HTMLElement ? tidy(element.innerText.trim().split('\n')[0].slice(0, 40)) || wordsNear(parentOf(element)) : '');

/** @type {(element: Element) => boolean} Whether a click is more likely to take a visitor elsewhere than to open something. */
function isLink(element) {
  if (!(element instanceof HTMLAnchorElement) || !element.hasAttribute('href') || element.matches(`${MARKED},[role=button]`) || referenceOf(element)) return false;
  const href = element.getAttribute('href') ?? '';
  const target = href.startsWith('#') && document.getElementById(href.slice(1));
  return target ? exposed().has(target) : !/^(#(?!\/)|javascript:|$)/i.test(href);
}

/** @type {(element: Element) => boolean} */
function isClickable(element) {
  if (element.matches('body,canvas,:disabled,[aria-disabled=true],select,svg *,input:is([type=file],[type=color],[type=reset])') || isLink(element)) return false;
  if (element instanceof HTMLLabelElement) return element.control?.matches('[type=checkbox],[type=radio]') === true && !exposed().has(element.control);
  if (element.matches(`${MARKED},${PRESSED},a[href]`)) return true;
  if (element.matches(FIELDS)) return ['click', 'focus', 'focusin'].some((event) => listens(element, event));
  const parent = parentOf(element);
  if (!parent || parent.closest(`${PRESSED},a[href],summary,label`)) return false;
  const startsPointer = getComputedStyle(element).cursor === 'pointer' && getComputedStyle(parent).cursor !== 'pointer';
  // One that holds controls listens on their behalf.
  return startsPointer || (['click', 'mousedown', 'pointerdown'].some((event) => listens(element, event)) && !element.querySelector(`${PRESSED},a[href],${FIELDS}`));
}

/**
 * What a handler further up could know it by, if that is all there is to it: no listener, attribute or hidden neighbour of its own.
 * @param {Element} element
 * @returns {string}
 */
function plainLookOf(element) {
  const parent = parentOf(element);
  const neighbours = [element.nextElementSibling, element.previousElementSibling, parent?.nextElementSibling, ...element.children];
  const isPlain = element.matches('a[href="#"],button') && !Reflect.get(element, 'form')
    && element.getAttributeNames().every((name) => /^(class|href|type|style|data-design-loop)$/.test(name))
    && neighbours.every((other) => !other?.textContent?.trim() || exposed().has(other));
  return isPlain ? tidy(`${parent?.getAttribute('class')} > ${element.localName} ${element.getAttribute('class')}`) : '';
}

/** @type {Map<Element, string>} */
const settings = new Map();

/**
 * A hash of the words around it, which tells a bar that pages share from a control that only has a namesake elsewhere.
 * @param {Element} element
 * @returns {string}
 */
function settingOf(element) {
  if (!settings.has(element)) {
    const [parent, words] = [parentOf(element), tidy(element.textContent).replace(/\d+/g, '0')];
    const isEnough = words.length >= SETTING_LENGTH || element.matches('body,nav,header,footer,aside');
    settings.set(element, isEnough || !parent ? hash(words) : settingOf(parent));
  }
  return settings.get(element) ?? '';
}

/** @type {Map<string, Element[]>} */
const likes = new Map();

/**
 * @param {Element} element
 * @param {Wire.Gesture} gesture
 * @returns {Wire.Control}
 */
export function controlOf(element, gesture) {
  const [name, key, label] = [element.localName, keyOf(element), labelOf(element)];
  if (!likes.has(name + key)) likes.set(name + key, controlsLike(name, key));
  return {
    gesture,
    spot: { name, key, ordinal: Math.max(likes.get(name + key)?.indexOf(element) ?? 0, 0), selector: selectorOf(element) },
    label,
    beside: label ? '' : wordsNear(parentOf(element)),
    stamp: stampOf(element) ?? '',
    look: tidy(element.getAttribute('class')),
    reference: tidy(`${referenceOf(element)} ${element.getAttribute('href') ?? ''}`),
    setting: settingOf(element) + scriptsNaming(element),
    is_marked: element.matches(MARKED),
  };
}

/** @returns {Wire.Control[]} In the part that is judged. */
function controls() {
  const looks = new Set();
  const found = [...exposed()].filter((element) => isJudged(element) && !(kept.scope && isRedrawn(element))).flatMap((element) => {
    const look = plainLookOf(element);
    if (look && looks.size === looks.add(look).size) return [];
    /** @type {Wire.Gesture[]} */
    const gestures = isClickable(element) ? ['click'] : [];
    if (['mouseenter', 'mouseover', 'pointerenter'].some((event) => listens(element, event)) && !element.matches('html,body,canvas') && element.querySelectorAll('*').length < 100) gestures.push('hover');
    const options = element instanceof HTMLSelectElement && !element.disabled ? [...element.options].filter((own) => !own.selected && !own.disabled) : [];
    gestures.push(...options.slice(0, MOST_OPTIONS).map((own) => ({ choose: tidy(own.label) })));
    return gestures.map((gesture) => ({ element, gesture }));
  });
  const hearsKeys = !kept.scope && (hasCover() || listens(document.documentElement, 'keydown') || listens(document.body, 'keydown'));
  const keys = hearsKeys ? (hasCover() ? ['Escape'] : SHORTCUTS) : [];
  const nowhere = { spot: null, label: '', beside: '', stamp: '', look: '', reference: '', setting: '', is_marked: false };
  return [...found.slice(0, MOST_CONTROLS).map(({ element, gesture }) => controlOf(element, gesture)), ...keys.map((press) => ({ ...nowhere, gesture: { press } }))];
}

/**
 * @param {boolean} looksAround
 * @param {boolean} listsShown
 * @returns {Wire.Outlook}
 */
export function outlook(looksAround, listsShown) {
  /** @type {(element: Element) => boolean} */
  const isDrawn = (element) => element.checkVisibility({ visibilityProperty: true }) || (!isShown(element) && getComputedStyle(element).display === 'contents');
  return {
    controls: looksAround ? controls() : [],
    folded: looksAround && !kept.scope ? [...new Set(folded().values())] : [],
    is_covered: looksAround && hasCover(),
    shown: listsShown ? [...new Set(everyElement().filter(isDrawn).flatMap((element) => stampOf(element)?.split(' ') ?? []))] : [],
  };
}
