// Watches which elements the page's scripts look for, and which they listen to. Runs in the page's own world.
import { census } from './census.js';

const MOST_SELECTORS = 500;
const MOST_ROOTS = 20;
/** Later ones are those of an animation. */
const MOST_INKS = 8;
/** The events that a visitor causes. Listeners for others come and go with loads and transitions. */
const OPERATING = /^(click|dblclick|contextmenu|(mouse|pointer)(down|up|enter|over)|touch(start|end)|key(down|up|press)|input|change|submit|reset|focus(in|out)?|blur|drop|dragstart|toggle)$/;
const ON_ELEMENTS = ['click', 'dblclick', 'mousedown', 'pointerdown', 'mouseenter', 'mouseover', 'keydown', 'keyup', 'input', 'change', 'submit', 'focus', 'blur'];

/**
 * A framework that listens at the root keeps each handler on its element, or in an object there.
 * @param {Element} element
 * @returns {string[]} The events that it has one for.
 */
export function delegatedBy(element) {
  /** @type {(owner: object) => [string, unknown][]} No getter is run. */
  const entriesOf = (owner) => Reflect.ownKeys(owner).map((key) => [String(key), Object.getOwnPropertyDescriptor(owner, key)?.value]);
  return entriesOf(element).flatMap(([key, value]) => (value && Object.getPrototypeOf(value) === Object.prototype ? entriesOf(value) : [[key, value]]))
    .flatMap(([key, value]) => (value ? String(key).toLowerCase().replace(/^(on|[_$]+)/, '') : [])).filter((type) => OPERATING.test(type));
}

export function watchWiring() {
  /** @type {Map<string, Set<ParentNode>>} With where each was looked for; nowhere if it was only tested. */
  const lookups = new Map();
  /** @type {WeakMap<EventTarget, Set<string>>} */
  const heard = new WeakMap();
  /** @type {Element[]} */
  let counted = [];
  let isOurs = false;

  /** @type {(owner: any, name: string, asSelector: (given: string) => string, searches?: boolean) => void} */
  function watch(owner, name, asSelector, searches = true) {
    owner[name] = new Proxy(owner[name], {
      apply(real, root, given) {
        const selector = isOurs || typeof given[0] !== 'string' ? '' : asSelector(given[0]);
        if (selector && !lookups.has(selector) && lookups.size < MOST_SELECTORS) lookups.set(selector, new Set());
        const roots = lookups.get(selector);
        if (searches && roots && roots.size < MOST_ROOTS && root?.isConnected) roots.add(root);
        return Reflect.apply(real, root, given);
      },
    });
  }
  for (const { prototype } of [Document, Element, DocumentFragment]) {
    for (const name of ['querySelector', 'querySelectorAll']) watch(prototype, name, (selector) => (/\*$/.test(selector) ? '' : selector));
  }
  for (const { prototype } of [Document, Element]) {
    watch(prototype, 'getElementsByClassName', (names) => names.trim().split(/\s+/).map((name) => `.${CSS.escape(name)}`).join(''));
    watch(prototype, 'getElementsByTagName', (name) => (name === '*' ? '' : name));
  }
  watch(Document.prototype, 'getElementById', (id) => `#${CSS.escape(id)}`);
  for (const name of ['matches', 'closest']) watch(Element.prototype, name, String, false);
  EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
    apply(real, target, given) {
      const listener = target instanceof Element ? target : document.documentElement;
      if (listener && OPERATING.test(given[0]) && (!target || target === window || target instanceof Node)) heard.set(listener, (heard.get(listener) ?? new Set()).add(given[0]));
      return Reflect.apply(real, target, given);
    },
  });

  /** @type {WeakMap<Element, Set<string>>} A canvas may be drawn in colours that a script has read from the styles. */
  const inks = new WeakMap();
  for (const name of ['fillStyle', 'strokeStyle']) {
    const property = Object.getOwnPropertyDescriptor(CanvasRenderingContext2D.prototype, name);
    if (!property?.set) continue;
    property.set = new Proxy(property.set, {
      apply(real, context, [ink]) {
        if (typeof ink === 'string') inks.set(context.canvas, (inks.get(context.canvas) ?? new Set()).add(ink.trim()));
        return Reflect.apply(real, context, [ink]);
      },
    });
    Object.defineProperty(CanvasRenderingContext2D.prototype, name, property);
  }

  /** @type {(element: Element) => string[]} The root stands for the document and the window too. */
  function eventsOf(element) {
    const owners = element === document.documentElement ? [element, document, window] : [element];
    const assigned = ON_ELEMENTS.filter((type) => owners.some((own) => Reflect.get(own, `on${type}`)));
    return [...new Set([...heard.get(element) ?? [], ...assigned, ...delegatedBy(element)])].sort();
  }

  /** @type {(selector: string, roots: Set<ParentNode>) => Element[]} */
  function find(selector, roots) {
    try {
      return [...roots.size ? roots : [document]].flatMap((root) => [...root.querySelectorAll(selector)]);
    } catch {
      // Libraries try selectors of their own on the browser first.
      return [];
    }
  }

  /** @returns {{events: string[], inks: string[], lookups: Wire.Lookup[]}} By the numbers of the census. */
  function report() {
    isOurs = true;
    counted = census();
    const numbers = new Map(counted.map((element, index) => [element, index]));
    const found = {
      events: counted.map((element) => eventsOf(element).join(' ')),
      inks: counted.map((element) => [...inks.get(element) ?? []].slice(0, MOST_INKS).sort().join()),
      lookups: [...lookups].map(([selector, roots]) => ({
        selector: selector.toWellFormed(), origin: roots.size ? 'searched' : 'tested', nodes: [...new Set(find(selector, roots).flatMap((element) => numbers.get(element) ?? []))],
      })),
    };
    isOurs = false;
    return /** @type {ReturnType<typeof report>} */ (found);
  }
  return { report, eventsOf, counted: () => counted };
}
