// Describes elements: where they are, and what stays the same about them between renderings.

/** @type {(text: string | null | undefined) => string} */
export const tidy = (text) => (text ?? '').replace(/\s+/g, ' ').trim().toWellFormed();

/** A frame that is written by its page has no address, and inherits the origin. */
export const ownOrigin = () => (location.protocol === 'about:' ? window.origin : location.origin);

/** @type {Element[] | undefined} */
let allElements;

/** The body and everything in it, in document order. */
export function everyElement() {
  allElements ??= elementsOf(document);
  return allElements;
}

/** @param {Document | null | undefined} page */
export function elementsOf(page) {
  /** @type {(root: ParentNode) => Element[]} */
  const inside = (root) => [...root.querySelectorAll('*')]
    .flatMap((element) => (element.shadowRoot ? [element, ...inside(element.shadowRoot)] : element));
  return page?.body ? [page.body, ...inside(page.body)] : [];
}

/**
 * The element that this one is drawn inside.
 * @param {Element} element
 * @returns {Element | null}
 */
export function parentOf(element) {
  const { parentNode } = element;
  return element.assignedSlot ?? (parentNode instanceof ShadowRoot ? parentNode.host : element.parentElement);
}

export function finishAnimations() {
  const roots = (allElements ?? []).flatMap((element) => element.shadowRoot ?? []);
  for (const animation of [document, ...roots].flatMap((root) => root.getAnimations())) {
    try {
      animation.finish();
    } catch {
      // One that never ends has no last frame.
      const { effect, playState } = animation;
      if (effect instanceof KeyframeEffect && effect.target && playState === 'running') (kept.endless ??= new Map()).set(effect.target, effect.getKeyframes());
      animation.cancel();
    }
  }
}

/** @type {(element: Element) => string} Those that came through a build, from the inside out. */
export const templateStamps = (element) => element.getAttributeNames().filter((name) => name.startsWith('data-dl-t')).map((name) => name.slice(8)).join(' ');

/** @type {(element: Element) => string | null} */
export const stampOf = (element) => templateStamps(element) || element.getAttribute('data-design-loop');

/** @type {(element: Element | null) => string} */
const hostStamps = (element) => (element ? templateStamps(element) || hostStamps(parentOf(element)) : '');

/** Controls and images from templates that have words, which a name added to their tag would drown. */
export function namesakes() {
  const named = [...document.querySelectorAll('a,button,input,select,textarea,img,[role]')].map((element) => {
    const labels = element instanceof HTMLInputElement ? [...element.labels ?? []] : [];
    const words = element.getAttribute('aria-label') || element.getAttribute('alt') || (labels[0] ?? (element.matches('select,textarea') ? null : element))?.textContent;
    return { stamp: templateStamps(element), words: tidy(words?.slice(0, 200)) };
  });
  return [...new Map(named.filter(({ stamp, words }) => stamp && words).map((each) => [each.stamp + each.words, each])).values()];
}

/** @type {(element: Element, event: string) => boolean} The root stands for the document and the window. */
export const listens = (element, event) => element.matches(`[data-design-loop-listens~=${event}]`);

/** @type {(element: Element) => boolean} */
export const isShown = (element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

/** @type {(element: Element) => string} */
export function ownText(element) {
  let text = '';
  for (let node = element.firstChild; node; node = node.nextSibling) if (node.nodeType === Node.TEXT_NODE) text += ` ${node.nodeValue}`;
  return text && tidy(text);
}

/** @type {(element: Element) => string} */
const idOf = (element) => element.getAttribute('id') ?? '';

/**
 * The tag, id and classes, as a selector would write them.
 * @param {Element} element
 * @returns {string[]}
 */
export function namesOf(element) {
  const id = idOf(element) ? [`#${idOf(element)}`] : [];
  return [element.localName, ...id, ...[...element.classList].map((name) => `.${name}`)];
}

/** @type {(element: Element) => string | undefined} As a `cause`: the class or id by which one style reaches its like on every page. */
export const lookOf = (element) => (element.classList[0] || idOf(element) ? `${element.localName} ${element.classList[0] ?? idOf(element)}` : undefined);

/** @type {WeakMap<Element, string>} */
let steps = new WeakMap();

/**
 * Tells an element from its siblings.
 * @param {Element} element
 * @returns {string}
 */
function stepTo(element) {
  if (!steps.has(element)) {
    const siblings = [...(element.parentNode?.children ?? [element])];
    const plain = siblings.map((sibling) => CSS.escape(sibling.localName)
      + [...sibling.classList].slice(0, 2).map((name) => `.${CSS.escape(name)}`).join(''));
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const { localName } of siblings) counts.set(localName, (counts.get(localName) ?? 0) + 1);
    siblings.forEach((sibling, index) => {
      const alone = counts.get(sibling.localName) === 1 || (siblings.length < 50
        && siblings.every((other) => other === sibling || !other.matches(plain[index])));
      steps.set(sibling, alone ? plain[index] : `${plain[index]}:nth-child(${index + 1})`);
    });
  }
  return steps.get(element) ?? '*';
}

/** @type {Map<string, number>} */
const matchCounts = new Map();

/**
 * The shortest path that finds the element alone. Ids with digits may be generated, and are not used.
 * @param {Element} element
 * @returns {string}
 */
export function selectorOf(element) {
  const root = element.getRootNode();
  const scope = root instanceof ShadowRoot ? root : document;
  const host = root instanceof ShadowRoot ? `${selectorOf(root.host)} >>> ` : '';
  /** @type {(selector: string) => boolean} */
  const isUnique = (selector) => {
    if (host) return scope.querySelectorAll(selector).length === 1;
    if (!matchCounts.has(selector)) matchCounts.set(selector, scope.querySelectorAll(selector).length);
    return matchCounts.get(selector) === 1;
  };
  let path = '';
  for (let /** @type {Element | null} */ at = element; at; at = at.parentElement) {
    const id = idOf(at);
    const named = /^[a-z][a-z_-]*$/i.test(id) && isUnique(`#${id}`);
    path = (named ? `#${id}` : stepTo(at)) + (path && ` > ${path}`);
    if (named || isUnique(path)) break;
  }
  return host + path;
}

/**
 * What the element points at or asks for. Names and roles are left out, because fixes add them.
 * @param {Element} element
 * @returns {string}
 */
export function purposeOf(element) {
  /** @type {(url: string | null | undefined) => string} */
  const stable = (url) => (url ?? '').replace(/^(\.{0,2}\/)+|\?.*|#.*\d.*/g, '').slice(0, 120);
  const picture = element.matches('a,button') && !tidy(element.textContent) && element.querySelector('img,svg,i,span');
  return tidy([
    ...['href', 'src'].map((name) => stable(element.getAttribute(name))),
    ...['type', 'name'].map((name) => element.getAttribute(name) ?? ''),
    picture ? stable(picture.getAttribute('src')) || picture.getAttribute('class') : '',
  ].join(' '));
}

/** @type {(element: Element) => string} */
export const excerptOf = (element) => (element.matches('html,body') ? '' : tidy(tidy(element.textContent).slice(0, 80)));

/** @type {Map<string, Map<Element, number>>} */
const ordinalsByTag = new Map();

/**
 * How many elements just like this one come before it.
 * @param {Element} element
 * @returns {number}
 */
export function ordinalOf(element) {
  let ordinals = ordinalsByTag.get(element.localName);
  if (!ordinals) {
    ordinals = new Map();
    /** @type {Map<string, number>} */
    const seen = new Map();
    for (const other of document.getElementsByTagName(element.localName)) {
      const key = `${purposeOf(other)}\n${excerptOf(other)}`;
      ordinals.set(other, seen.get(key) ?? 0);
      seen.set(key, (seen.get(key) ?? 0) + 1);
    }
    ordinalsByTag.set(element.localName, ordinals);
  }
  return ordinals.get(element) ?? 0;
}

/** For a script that goes on after the page has changed. */
export function forgetElements() {
  [allElements, steps] = [undefined, new WeakMap()];
  matchCounts.clear();
  ordinalsByTag.clear();
}

/**
 * Where the element lies on the page.
 * @param {Element} element
 * @returns {Wire.Area}
 */
export function areaOf(element) {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  return { left: left + scrollX, top: top + scrollY, right: right + scrollX, bottom: bottom + scrollY };
}

/** @type {WeakMap<Element, string>} */
const codes = new WeakMap();

/**
 * How a block of code begins, without spaces and without line numbers, which cannot be selected.
 * @param {Element} block
 * @returns {string}
 */
function codeOf(block) {
  if (!codes.has(block)) {
    const texts = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
    let code = '';
    for (let node = texts.nextNode(); node && code.length < 100; node = texts.nextNode()) {
      if (getComputedStyle(node.parentElement ?? block).userSelect !== 'none') code += node.nodeValue?.replace(/\s/g, '');
    }
    codes.set(block, code.slice(0, 100).toWellFormed());
  }
  return codes.get(block) ?? '';
}

/**
 * @param {Element} element
 * @returns {Wire.Element['host_code']}
 */
function codeAround(element) {
  const block = element.closest('pre');
  if (!block) return null;
  const alike = [...document.getElementsByTagName('pre')].filter((own) => codeOf(own) === codeOf(block));
  return [codeOf(block), Math.max(alike.indexOf(block), 0), alike.length];
}

/**
 * @param {Element} element
 * @returns {Wire.Element}
 */
export function describe(element) {
  return {
    stamp: stampOf(element),
    host_stamp: templateStamps(element) ? '' : hostStamps(parentOf(element)),
    host_code: codeAround(element),
    selector: selectorOf(element),
    name: element.localName,
    classes: [...element.classList].sort().join(' '),
    purpose: purposeOf(element),
    text: excerptOf(element),
    ordinal: ordinalOf(element),
    area: areaOf(element),
    node: kept.numbers?.get(element) ?? null,
  };
}

/** @returns {Wire.Content[]} The text, controls and images that a visitor can see, and where they lie. */
export function inventory() {
  const things = 'a[href],button,input,select,textarea,img,video,canvas,iframe,svg';
  const content = [];
  for (const element of everyElement()) {
    const text = ownText(element);
    if (!(text || element.matches(things)) || !isShown(element)) continue;
    const box = element.getBoundingClientRect();
    const [x, y] = [box.x + scrollX, box.y + scrollY];
    if (box.width <= 1 || box.height <= 1 || x + box.width <= 0 || y + box.height <= 0) continue;
    const isSilent = element.matches('img:is([alt=""],[role=none],[role=presentation])') && Math.max(box.width, box.height) > 64;
    // Digits are left out: clocks and counters differ from one rendering to the next.
    const label = text ? tidy(text.slice(0, 60)).replace(/\d+/g, '0') : element.localName;
    content.push({ what: { is_text: Boolean(text), label, is_decorative: isSilent || Boolean(element.closest('[aria-hidden=true],[inert]')) }, x, y });
  }
  return content;
}
