// Operates controls one after another, and notes what each leads to. Runs in the page's own world.
//
// All of it is one task, in which no request is answered, no frame is drawn and no real time passes, so the same page gives the same effects.
import { hash } from './census.js';

/** Of each kind, so that one which a fix may add pushes out no other. */
const MOST_EFFECTS = 200;
const MOST_DRAWN = 40;
const MOST_STOPS = 8;
/** A framework takes a few turns of the promise queue to render. */
const TURNS = 8;
/** @type {Record<string, string>} */
const SAMPLES = { email: 'a@example.com', url: 'https://example.com', date: '2020-02-02', time: '10:10', month: '2020-02', color: '#336699', number: '2', range: '2', tel: '5550100' };

const KEYS = ['ArrowDown', 'ArrowRight', 'Enter'].map((key) => ({ key }));
const SHORTCUTS = [...'abcdefghijklmnopqrstuvwxyz/?'].map((key) => ({ key, code: `Key${key.toUpperCase()}`, keyCode: key.toUpperCase().charCodeAt(0) }));

/** @type {(value: any) => string} What a call was given, as far as it tells one request from another. */
function spell(value) {
  if (value instanceof Request || value instanceof URL) return 'url' in value ? value.url : value.href;
  if (value instanceof FormData || value instanceof URLSearchParams) return [...value].join();
  const isPlain = value && [Object.prototype, Array.prototype].includes(Object.getPrototypeOf(value));
  return isPlain ? Object.entries(value).map(([key, own]) => `${key}=${spell(own)}`).join() : String(value);
}

/** @type {(element: Element) => string} Its words and its icons. */
const faceOf = (element) => [element.textContent?.trim(), ...[...element.querySelectorAll('i,img,svg *,[class*=icon]')]
  .map((own) => ['class', 'src', 'href', 'd'].map((name) => own.getAttribute(name)))].join();

/** @type {(element: Element) => unknown} Gives what it then holds, as a field may clear its own prompt. */
function focus(element) {
  element.dispatchEvent(new FocusEvent('focus'));
  return Reflect.get(element, 'value');
}

/** @type {(element: Element, events: string[]) => void} */
function use(element, events) {
  const options = { bubbles: true, cancelable: true, composed: true };
  if (events.some((type) => /enter|over/.test(type))) for (const type of ['pointerover', 'pointerenter', 'mouseover', 'mouseenter']) element.dispatchEvent(new PointerEvent(type, options));
  const isTypedIn = element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && !/^(button|submit|reset|image|checkbox|radio)$/.test(element.type));
  if (element instanceof HTMLSelectElement || isTypedIn) {
    const value = element instanceof HTMLSelectElement ? [...element.options].find((own) => !own.selected && !own.disabled)?.value : SAMPLES[element.type] ?? 'sample text';
    // Past the setter with which a framework tells its own writes from a visitor's.
    Reflect.set(Object.getPrototypeOf(element), 'value', value ?? '', element);
    for (const type of ['input', 'change']) element.dispatchEvent(new Event(type, options));
  } else {
    for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click']) element.dispatchEvent(new PointerEvent(type, { ...options, pointerType: 'mouse' }));
  }
  const scrolls = !isTypedIn && /auto|scroll/.test(getComputedStyle(element).overflow);
  if (scrolls) {
    // A click takes the focus there only if it can have it, and the page's shortcuts may depend on where it is.
    /** @type {HTMLElement | null} */ (document.activeElement)?.blur();
    /** @type {HTMLElement | null} */ (element.closest('[tabindex]'))?.focus({ preventScroll: true });
  }
  if (scrolls || events.some((type) => type.startsWith('key'))) {
    for (const press of scrolls ? [...KEYS, ...SHORTCUTS] : KEYS) {
      for (const type of ['keydown', 'keyup']) (scrolls ? document.activeElement : element)?.dispatchEvent(new KeyboardEvent(type, { ...options, ...press }));
    }
  }
}

/** @type {(node: Node) => boolean} As when a script copies a row. */
const repeatsAnId = (node) => node instanceof Element && [node, ...node.querySelectorAll('[id]')].some((own) => own.id && document.getElementById(own.id) !== own);

/**
 * What is left of some changes. A library's test of the browser, which it makes once and takes back, leaves nothing.
 * @param {MutationRecord[]} records
 * @param {boolean} isBuilt A build makes up the names of classes.
 * @returns {[Wire.Deed, string, Node][]}
 */
function lasting(records, isBuilt) {
  const added = new Set(records.flatMap((own) => [...own.addedNodes]));
  /** @type {Map<Node, Set<string>>} */
  const told = new Map();
  return records.filter(({ target }) => target.isConnected && !document.head?.contains(target)).flatMap(({ target, attributeName: name, oldValue, addedNodes, removedNodes }) => {
    /** @type {(deed: Wire.Deed, what: string) => [Wire.Deed, string, Node][]} */
    const one = (deed, what) => [[deed, what, target]];
    if (!name || !(target instanceof Element)) {
      const [come, gone] = [[...addedNodes].filter((own) => own.isConnected), [...removedNodes].filter((own) => !added.has(own))];
      return target instanceof Text ? one('content', target.data) : come.length + gone.length ? one('content', `${gone.length} ${come.map((own) => own.textContent)} ${come.some(repeatsAnId)}`) : [];
    }
    const [names, value] = [told.get(target) ?? new Set(), target.getAttribute(name)];
    if (names.has(name)) return [];
    told.set(target, names.add(name));
    const [then, now] = [oldValue, value].map((own) => (name === 'style' ? own?.match(/(?<![\w-])(display|visibility): ?\w+/g)?.map((part) => part.replace(' ', '')) : own?.split(/\s+/)) ?? []);
    if (String(then) === String(now) && (/^(style|class)$/.test(name) || value === oldValue)) return [];
    const difference = `${then.filter((own) => !now.includes(own))} ${now.filter((own) => !then.includes(own))}`;
    return one({ attribute: name }, name !== 'class' ? String(now) : isBuilt ? '' : difference);
  });
}

/**
 * What may lie behind an element, from the lowest up: one list for each stop of a gradient, and an empty one for a picture.
 * @param {Element | null} element
 * @returns {string[][]}
 */
function groundsOf(element) {
  if (!element) {
    const scheme = getComputedStyle(document.documentElement).colorScheme;
    return [[scheme.includes('dark') && (!scheme.includes('light') || matchMedia('(prefers-color-scheme: dark)').matches) ? '#121212' : '#fff']];
  }
  const { backgroundColor: fill, backgroundImage: image } = getComputedStyle(element);
  const isOpaque = !/^rgba|\//.test(fill);
  if (image.includes('url(') && !isOpaque) return [[]];
  /** @type {(grounds: string[][], color: string) => string[][]} */
  const covered = (grounds, color) => grounds.map((own) => (own.length && color !== 'rgba(0, 0, 0, 0)' ? [...own, color] : own));
  const below = isOpaque ? [[fill]] : covered(groundsOf(element.parentElement), fill);
  const stops = image.includes('url(') ? null : image.match(/(rgba?|oklch|oklab|lab|lch|color)\([^)]*\)/g);
  return stops?.flatMap((stop) => covered(below, stop)).slice(0, MOST_STOPS) ?? below;
}

/**
 * The colours of the texts that some changes have put on the page.
 * @param {MutationRecord[]} records
 * @returns {Wire.Drawn[]}
 */
function drawnBy(records) {
  const holders = new Set(records.flatMap((own) => (own.target instanceof Text ? own.target : [...own.addedNodes])).filter((own) => own.isConnected)
    .flatMap((own) => (own instanceof Element ? [own, ...own.querySelectorAll('*')] : own.parentElement ?? [])));
  const wordy = [...holders].filter((own) => [...own.childNodes].some((child) => child instanceof Text && child.data.trim()) && !own.matches('script,style,title'));
  return wordy.slice(0, MOST_DRAWN).flatMap((element) => groundsOf(element).map((fills) => ({ digest: hash(element.textContent ?? ''), color: getComputedStyle(element).color, fills })));
}

/** @type {(effects: Wire.Effect[]) => Wire.Effect[]} */
function firstOf(effects) {
  const distinct = new Map(effects.map((own) => [JSON.stringify(own), own])).values();
  /** @type {Record<string, number>} */
  const counts = {};
  return [...distinct].filter(({ deed }) => (counts[spell(deed)] = (counts[spell(deed)] ?? 0) + 1) <= MOST_EFFECTS);
}

/**
 * @param {number[]} controls By their numbers.
 * @param {boolean} isBuilt
 * @param {{wiring: ReturnType<typeof import('./wiring.js').watchWiring>, restraint: import('./restraint.js').Restraint, errors: string[], hurry: () => Promise<unknown>}} page
 * @returns {Promise<Wire.Operation[]>}
 */
export async function operate(controls, isBuilt, { wiring, restraint, errors, hurry }) {
  const elements = wiring.counted();
  const numbers = new Map(elements.map((element, index) => [/** @type {Node} */ (element), index]));
  /** @type {(node: Node | null) => number | null} */
  const around = (node) => (node ? numbers.get(node) ?? around(node instanceof ShadowRoot ? node.host : node.parentNode) : null);
  /** @type {Wire.Effect[]} */
  let effects = [];
  /** @type {(deed: Wire.Deed, given: unknown, node?: number | null) => void} */
  const note = (deed, given, node = null) => { effects.push({ deed, node, digest: hash(spell(given)) }); };
  // Made-up input rarely fits a pattern, and what follows valid input is to be compared too.
  for (const form of elements.filter((own) => own.matches('form'))) form.toggleAttribute('novalidate', true);
  /** @type {MutationRecord[][]} */
  const changes = [];
  const observer = new MutationObserver((records) => changes.push(records));
  for (const root of [document, ...elements.flatMap((element) => element.shadowRoot ?? [])]) {
    observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true, attributeOldValue: true });
  }
  restraint.hold = note;
  for (const name of ['alert', 'confirm', 'prompt']) Reflect.set(window, name, (/** @type {unknown} */ text) => { note('asks', text); return true; });
  Storage.prototype.setItem = new Proxy(Storage.prototype.setItem, { apply: (real, storage, given) => { note('stores', given); return Reflect.apply(real, storage, given); } });
  addEventListener('submit', (event) => {
    if (!event.defaultPrevented) note('submits', '', around(/** @type {Node} */ (event.target)));
    event.preventDefault();
  });
  const fields = elements.filter((element) => element.matches('input,select,textarea'));
  const heldBy = (/** @type {Element} */ field) => `${Reflect.get(field, 'checked')} ${Reflect.get(field, 'value')}`;
  const operations = [];
  for (const node of controls.filter((index) => elements[index]?.isConnected)) {
    const [title, thrown, face] = [document.title, errors.length, faceOf(elements[node])];
    const held = fields.map(heldBy);
    try {
      if (wiring.eventsOf(elements[node]).includes('focus')) note({ attribute: 'value' }, focus(elements[node]), node);
      use(elements[node], wiring.eventsOf(elements[node]));
    } catch (error) {
      note('throws', error);
    }
    for (let turn = 0; turn < TURNS; turn++) await (turn === TURNS / 2 ? hurry() : null);
    const records = [...changes.splice(0).flat(), ...observer.takeRecords()];
    for (const [deed, what, target] of lasting(records, isBuilt)) note(deed, what, around(target));
    for (const error of errors.slice(thrown)) note('throws', error);
    for (const field of fields.filter((own, index) => heldBy(own) !== held[index])) note('fills', '', around(field));
    if (faceOf(elements[node]) !== face) note('face', '', node);
    if (document.title !== title) note('content', document.title);
    operations.push({ node, drawn: drawnBy(records), effects: firstOf(effects) });
    effects = [];
  }
  observer.disconnect();
  return operations;
}
