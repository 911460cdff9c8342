import { letPageAnswer } from '../../../observe/page/census.js';
import { finishAnimations, listens, parentOf } from '../../../observe/page/elements.js';
import { focused, isInView, tabStops } from '../../../observe/page/focus.js';

/** @type {(element: Element, most?: number) => Element[]} One of these may draw the frame of a field. */
const following = ({ nextElementSibling: next }, most = 3) => (next && most ? [next, ...following(next, most - 1)] : []);

/**
 * Everything that could show an element's focus: its own look, and that of what lies in and around it.
 * @param {HTMLElement} element
 * @returns {string}
 */
function appearance(element) {
  const parent = parentOf(element);
  const labels = element instanceof HTMLInputElement ? [...element.labels ?? []] : [];
  const family = [element, parent, parent && parentOf(parent), element.previousElementSibling, ...following(element), ...labels,
    ...[...element.querySelectorAll('*')].slice(0, 6)];
  const properties = ['color', 'background', 'border-width', 'border-color', 'border-style', 'box-shadow', 'text-decoration-line', 'text-decoration-thickness', 'text-shadow',
    'font-weight', 'opacity', 'transform', 'scale', 'filter', 'visibility', 'clip', 'width', 'top', 'left', 'fill', 'stroke', 'content'];
  return family.flatMap((member) => (member ? [null, '::before', '::after'].map((part) => {
    const style = getComputedStyle(member, part);
    if (part && style.content === 'none') return '';
    const outlined = style.outlineStyle === 'auto' || (style.outlineStyle !== 'none' && style.outlineWidth !== '0px' && !/^rgba.*, 0\)$/.test(style.outlineColor));
    return (outlined ? style.outline : '') + properties.map((name) => style.getPropertyValue(name)).join();
  }) : [])).join();
}

/** @type {(element: Element | null) => boolean} Whether a script may hear of its focus, or of the key that brings it. */
const isWatched = (element) => element !== null && (['focus', 'focusin', 'keydown'].some((event) => listens(element, event)) || isWatched(parentOf(element)));

/**
 * Gives it the focus as the Tab key does, and lets the page's scripts answer.
 * @param {HTMLElement} element
 */
async function tabTo(element) {
  const key = { key: 'Tab', code: 'Tab', keyCode: 9, which: 9, bubbles: true, composed: true };
  element.blur();
  await letPageAnswer(() => {
    document.body.dispatchEvent(new KeyboardEvent('keydown', key));
    element.focus({ preventScroll: true });
    element.dispatchEvent(new KeyboardEvent('keyup', key));
  });
  finishAnimations();
}

/** @type {(element: HTMLElement) => Promise<boolean>} */
async function hidesFocus(element) {
  /** @type {HTMLElement | null} */ (focused())?.blur();
  finishAnimations();
  const before = appearance(element);
  const isUnchanged = () => focused() === element && element.matches(':focus-visible') && appearance(element) === before;
  element.focus({ preventScroll: true });
  finishAnimations();
  if (isUnchanged() && isWatched(element)) await tabTo(element);
  return isUnchanged();
}

/** @returns {Promise<Seen[]>} */
export async function probe() {
  // A caret shows the focus of these.
  const typedIn = 'textarea,[contenteditable],input:not([type=checkbox],[type=radio],[type=button],[type=submit],[type=reset],[type=image])';
  /** @type {Map<string, string[] | null>} Elements that are styled alike are tried once. */
  const tried = new Map();
  const found = [];
  for (const element of tabStops().filter((own) => !own.matches(`${typedIn},audio,video`) && isInView(own))) {
    const parent = parentOf(element);
    const likeness = [element, parent, parent && parentOf(parent)]
      .map((each) => [each?.localName, ...['id', 'class', 'style', 'type'].map((name) => each?.getAttribute(name))]).join();
    if (!tried.has(likeness)) tried.set(likeness, await hidesFocus(element) ? getComputedStyle(element).getPropertyValue('--dl-outline').match(/s\d+_\d+/g) ?? [] : null);
    const stamps = tried.get(likeness);
    if (stamps) found.push({ element, detail: 'Nothing shows that this control has the keyboard focus', declaration: stamps[0] });
  }
  return found;
}
