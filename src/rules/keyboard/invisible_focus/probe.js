import { finishAnimations, parentOf } from '../../../observe/page/elements.js';
import { focused, isInView, tabStops } from '../../../observe/page/focus.js';

/**
 * Everything that could show an element's focus: its own look, and that of what lies in and around it.
 * @param {HTMLElement} element
 * @returns {string}
 */
function appearance(element) {
  const parent = parentOf(element);
  const labels = element instanceof HTMLInputElement ? [...element.labels ?? []] : [];
  const family = [element, parent, parent && parentOf(parent), element.nextElementSibling, ...labels,
    ...[...element.querySelectorAll('*')].slice(0, 6)];
  const properties = ['color', 'background', 'border', 'box-shadow', 'text-decoration-line', 'text-decoration-thickness', 'text-shadow',
    'font-weight', 'opacity', 'transform', 'scale', 'filter', 'visibility', 'clip', 'width', 'top', 'left', 'fill', 'stroke', 'content'];
  return family.flatMap((member) => (member ? [null, '::before', '::after'].map((part) => {
    const style = getComputedStyle(member, part);
    if (part && style.content === 'none') return '';
    const outlined = style.outlineStyle === 'auto' || (style.outlineStyle !== 'none' && style.outlineWidth !== '0px' && !/^rgba.*, 0\)$/.test(style.outlineColor));
    return (outlined ? style.outline : '') + properties.map((name) => style.getPropertyValue(name)).join();
  }) : [])).join();
}

/** @type {Probe} */
export function probe() {
  // A caret shows the focus of these.
  const typedIn = 'textarea,[contenteditable],input:not([type=checkbox],[type=radio],[type=button],[type=submit],[type=reset],[type=image])';
  /** @type {Map<string, string[] | null>} Elements that are styled alike are tried once. */
  const tried = new Map();
  return tabStops().filter((element) => !element.matches(`${typedIn},audio,video`) && isInView(element)).flatMap((element) => {
    const parent = parentOf(element);
    const likeness = [element, parent, parent && parentOf(parent)]
      .map((each) => [each?.localName, ...['id', 'class', 'style', 'type'].map((name) => each?.getAttribute(name))]).join();
    if (!tried.has(likeness)) {
      /** @type {HTMLElement | null} */ (focused())?.blur();
      finishAnimations();
      const before = appearance(element);
      element.focus({ preventScroll: true });
      finishAnimations();
      const isUnchanged = focused() === element && element.matches(':focus-visible') && appearance(element) === before;
      tried.set(likeness, isUnchanged ? getComputedStyle(element).getPropertyValue('--dl-outline').match(/s\d+_\d+/g) ?? [] : null);
    }
    const stamps = tried.get(likeness);
    return stamps ? [{ element, detail: 'Nothing shows that this control has the keyboard focus', declaration: stamps[0] }] : [];
  });
}
