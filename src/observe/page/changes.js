// What a step has changed, and so which part of a state is judged.
import { hash } from './census.js';
import { everyElement, finishAnimations, isShown, ownText, parentOf, stampOf, templateStamps, tidy } from './elements.js';
import { exposed, hasCover } from './exposure.js';
import { colorsOf, isSameTone, toneOf } from './tone.js';

/**
 * @typedef {object} Before
 * @property {Map<Element, {text: string, tone: import('./tone.js').Tone}>} looks
 * @property {Map<Element, string>} folded
 * @property {Set<Element>} present
 * @property {Map<Element, string>} live What each live region said.
 * @property {MutationObserver} listener Sets `kept.wasAnnounced`, as an announcement may be taken away again at once.
 * @property {string} markup
 * @property {string} hash
 * @property {string[]} switches
 * @property {string[]} resting The switches before the first step.
 */

export const MEANINGFUL = 'a[href],button,input,select,textarea,img,iframe,video,[role]';
export const LIVE = '[aria-live]:not([aria-live=off]),[role=alert],[role=status],[role=log],[role=alertdialog],output';
/** Of all that earlier steps showed, in characters. */
const MOST_SAID = 200000;
/** Where this share of the texts changes colour, the theme was switched. */
const THEME_SHARE = 0.5;
const GROUND_SHARE = 0.9;

/** @type {(element: Element) => boolean} */
export const isJudged = (element) => kept.scope?.fresh.has(element) ?? true;
/** @type {(element: Element | null) => boolean} */
export const isJudgedForColor = (element) => element !== null && (isJudged(element) || Boolean(kept.scope?.recolored.has(element)));

/** @type {(element: Element) => boolean} What a step only uncovered was there, hidden, for the proof of the page at rest. */
export const isNewlyMade = (element) => !kept.scope || !kept.before?.present.has(element);

/** @type {(element: Element) => string} Clocks and counters change by themselves. */
export const wordsOf = (element) => ownText(element).replace(/\d+/g, '0');

/** @type {(element: Element) => string[]} */
const attributesOf = (element) => element.getAttributeNames().filter((name) => !name.startsWith('data-design-loop'));

/** @type {(element: Element) => string} */
const lookOf = (element) => [element.localName, [...element.classList].sort(), attributesOf(element).filter((name) => !/^(class|style)$/.test(name)),
  Boolean(ownText(element) || element.textContent?.trim()), colorsOf(toneOf(element))].join();

/**
 * Elements of one kind are written in one place and look alike, as the rows of a table are.
 * @param {Element} element
 * @param {boolean} isMade A script has put it there, so its place in the page's own file says nothing.
 * @param {string} look
 * @returns {string}
 */
const kindOf = (element, isMade, look = lookOf(element)) => `${isMade ? templateStamps(element) : stampOf(element)} ${look}`;

/** @type {(element: Element) => boolean} Whether a script has only put it in the place of its like. */
export const isRedrawn = (element) => kept.faces?.get(kindOf(element, true) + wordsOf(element))?.isConnected === false && wordsOf(element) !== '';

/** @type {(element: Element | undefined) => string} The page's own scripts that name it, by which its namesake on another page may work otherwise. */
export function scriptsNaming(element) {
  const id = element?.getAttribute('id') ?? '';
  const word = /^[\w-]+$/.test(id) ? new RegExp(`(?<![\\w-])${id}(?![\\w-])`) : null;
  const scripts = word ? [...document.scripts].filter((own) => !/json/.test(own.type) && own.hasAttribute('data-design-loop') && word.test(own.text)) : [];
  return scripts.map((own) => hash(tidy(own.text))).join();
}

/** The hidden parts that the page's own file holds, each with a hash of its markup. */
export function folded() {
  const isRoot = (/** @type {Element} */ element) => element.hasAttribute('data-design-loop') && !element.matches('script,style,option')
    && !exposed().has(element) && exposed().has(parentOf(element) ?? element);
  const markupOf = (/** @type {Element} */ root) => [root, ...root.querySelectorAll('*')]
    .map((element) => [element.localName, wordsOf(element), attributesOf(element).map((name) => `${name}=${tidy(element.getAttribute(name))}`)]).join();
  // Siblings may be opened together, as those in a <details> are.
  const families = Map.groupBy(everyElement().filter(isRoot), (root) => (root.parentNode === document.body ? root : root.parentNode));
  return new Map([...families.values()].flatMap((roots) => {
    const own = hash(roots.map((root) => markupOf(root) + scriptsNaming(root)).join());
    return roots.map((root) => [root, own]);
  }));
}

/** All that a step which shows nothing new could yet have changed. */
const markup = (fragment = location.hash) => [document.documentElement.outerHTML.replace(/ (style|class)=""/g, ''), fragment,
  ...everyElement().map((element) => [Number(isShown(element)), element.shadowRoot?.innerHTML, Reflect.get(element, 'checked'), Reflect.get(element, 'value')])].join();

/** @type {(element: Element) => Element[]} It and the wrappers inside it that fill the window, any of which may paint the theme. */
const grounds = (element) => {
  const inner = [...element.children].find((child) => exposed().has(child) && child.clientWidth >= innerWidth * GROUND_SHARE && child.clientHeight >= Math.min(innerHeight, element.clientHeight) * GROUND_SHARE);
  return inner ? [element, ...grounds(inner)] : [element];
};

/** @returns {string[]} As selectors, the classes and data attributes that may choose the theme. */
const switches = () => [document.documentElement, ...grounds(document.body)].flatMap((root) => [...[...root.classList].map((name) => `.${CSS.escape(name)}`),
  ...attributesOf(root).filter((name) => /^data-(?!dl-t)/.test(name)).map((name) => `[${CSS.escape(name)}="${CSS.escape(root.getAttribute(name) ?? '')}"]`)]);

/** @returns {Map<Element, string>} */
const liveRegions = () => new Map(everyElement().filter((element) => element.matches(LIVE) && element.checkVisibility()).map((element) => [element, tidy(element.textContent)]));

function listenForAnnouncements() {
  kept.before?.listener.disconnect();
  kept.wasAnnounced = false;
  const isLive = (/** @type {Node} */ node) => Boolean(tidy(node.textContent) && ((node instanceof Element ? node : node.parentElement)?.closest(LIVE) || (node instanceof Element && node.querySelector(LIVE))));
  const listener = new MutationObserver((records) => {
    kept.wasAnnounced ||= records.some(({ type, target, addedNodes }) => (type === 'characterData' ? [target] : [...addedNodes]).some(isLive));
  });
  listener.observe(document, { subtree: true, childList: true, characterData: true });
  return listener;
}

/** All that the page has shown so far, for the next document of a scenario. */
export const said = () => kept.said ?? '';
/** @param {string} words */
export const recall = (words) => { kept.said ??= words; };

/** Before a step. */
export function remember() {
  // Else the end of what the load set in motion would be put down to the step.
  everyElement();
  finishAnimations();
  kept.wasCovered ??= hasCover();
  kept.kinds ??= new Set();
  kept.faces ??= new Map();
  // Those of earlier steps stay, so that closing a dialog does not make the page behind it new.
  const looks = kept.before?.looks ?? new Map();
  for (const element of exposed()) {
    const [look, text] = [lookOf(element), wordsOf(element)];
    kept.kinds.add(kindOf(element, true, look)).add(kindOf(element, false, look));
    kept.faces.set(kindOf(element, true, look) + text, element);
    looks.set(element, { text, tone: toneOf(element) });
  }
  const set = switches();
  kept.said = `${said()} ${tidy(document.body?.innerText)}`.slice(-MOST_SAID);
  kept.before = { looks, live: liveRegions(), listener: listenForAnnouncements(), present: new Set(everyElement()), folded: folded(), markup: markup(), hash: location.hash, switches: set, resting: kept.before?.resting ?? set };
}

/** Whether the page is as it was, so that the next control can be tried without loading it again. */
export const isAsBefore = () => kept.before?.markup === markup();

/**
 * After a step: settles what is to be judged.
 * @returns {Wire.Change}
 */
export function compare() {
  const { before, kinds } = kept;
  kept.saidEarlier = kept.said;
  // Another document.
  if (!before) return { extent: 'page', shows_anything: true, recolors: true, is_novel: true, signature: '', unfolded: [] };
  const [fresh, recolored] = [/** @type {Set<Element>} */ (new Set()), /** @type {Set<Element>} */ (new Set())];
  for (const element of everyElement()) {
    const look = before.looks.get(element);
    // What is hidden inside a new part may still be announced, as a restyled checkbox is.
    if (exposed().has(element) ? look?.text !== wordsOf(element) : fresh.has(parentOf(element) ?? element)) fresh.add(element);
    else if (look && exposed().has(element) && !isSameTone(look.tone, toneOf(element))) recolored.add(element);
  }
  const risen = [...fresh].filter((element) => exposed().has(element));
  // The pointer and the focus alone recolour a control that was clicked, and poses show that.
  const posed = kept.aimed?.element.matches('a,button') && markup(before.hash) === before.markup ? kept.aimed.element : null;
  const repainted = [...recolored].filter((element) => !posed?.contains(element) && wordsOf(element) && colorsOf(before.looks.get(element)?.tone ?? toneOf(element)) !== colorsOf(toneOf(element)));
  const kind = (/** @type {Element} */ element) => kindOf(element, !before.present.has(element) || recolored.has(element));
  const novel = [...risen, ...repainted].filter((element) => !kinds?.has(kind(element)));
  const meaningful = risen.filter((element) => wordsOf(element) || element.matches(MEANINGFUL));
  const stayed = [...before.looks].filter(([element, { text }]) => text && exposed().has(element));
  const ground = grounds(document.body).find((element) => recolored.has(element));
  const isThemed = ground && repainted.length >= stayed.length * THEME_SHARE;
  const extent = hasCover() ? 'part' : kept.wasCovered ? 'page' : isThemed ? 'theme' : 'part';
  const isAnnounced = kept.wasAnnounced || [...liveRegions()].some(([region, words]) => words && words !== before.live.get(region));
  kept.scope = extent === 'page' ? undefined : { fresh, recolored, isAnnounced };
  if (extent === 'theme') kept.theme = switches().find((own) => !before.switches.includes(own));
  kept.opened = switches().find((own) => own !== kept.theme && !before.resting.includes(own));
  kept.wasCovered &&= hasCover();
  return {
    extent,
    shows_anything: meaningful.length + repainted.length > 0,
    recolors: Boolean(ground) || repainted.some((element) => !element.closest('a,button,[role]')),
    is_novel: extent !== 'part' || novel.some((element) => meaningful.length > 0 || recolored.has(element)),
    signature: hash({ page: '', theme: colorsOf(toneOf(ground ?? null)), part: [...new Set(novel.map((element) => kind(element) + wordsOf(element)))].join() + scriptsNaming(kept.aimed?.element) }[extent]),
    unfolded: [...before.folded].flatMap(([root, own]) => (exposed().has(root) ? own : [])),
  };
}

/** @returns {[boolean, [number, number]]} Whether only a part is judged, and where the page is scrolled to. */
export const standpoint = () => [Boolean(kept.scope), [scrollX, scrollY]];

export const opensFrame = () => [...kept.scope?.fresh ?? []].some((element) => element.localName === 'iframe');
