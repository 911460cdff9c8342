// Checks that the page works without a mouse. These move the focus, so they run last.
/* global everyElement, finishAnimations, intersect, isShown, listens, parentOf, tidy, visiblePart */
/* exported KEYBOARD_CHECKS */

const MOST_STOPS = 400;
const FOCUSABLE = 'a[href],button,input,select,textarea,summary,iframe,audio[controls],video[controls],[tabindex],[contenteditable]';

/** The elements that Tab stops at, in its order. */
function tabStops() {
  const stops = everyElement().flatMap((element) => (element instanceof HTMLElement && element.matches(FOCUSABLE) && element.tabIndex >= 0
    && !element.matches(':disabled,iframe,[inert] *') && element.checkVisibility({ visibilityProperty: true }) ? element : []));
  return stops.sort((a, b) => (a.tabIndex || 1e9) - (b.tabIndex || 1e9)).slice(0, MOST_STOPS);
}

function focused() {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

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

/** @type {(element: Element) => boolean} */
const isInView = (element) => {
  const box = intersect(element.getBoundingClientRect(), visiblePart(parentOf(element)));
  return isShown(element) && box.right - Math.max(box.left, -scrollX) > 2 && box.bottom - box.top > 2;
};

/** @returns {Breach[]} */
function invisibleFocus() {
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
    return stamps ? [{ element, detail: 'Nothing shows that this control has the keyboard focus', declaration_stamp: stamps[0] }] : [];
  });
}

/**
 * Presses a key as far as the page's scripts can tell; says whether they let it through.
 * @param {string} key
 * @param {boolean} shiftKey
 * @returns {boolean}
 */
function press(key, shiftKey) {
  const keyCode = key === 'Tab' ? 9 : 27;
  const init = { key, code: key, keyCode, which: keyCode, shiftKey, bubbles: true, cancelable: true, composed: true };
  return (focused() ?? document.body).dispatchEvent(new KeyboardEvent('keydown', init));
}

/**
 * Tabs on from a stop. Returns the stops that the focus circles in, or none if it leaves the page.
 * @param {HTMLElement[]} stops
 * @param {HTMLElement} start
 * @param {1 | -1} step
 * @returns {Promise<HTMLElement[]>}
 */
async function circle(stops, start, step) {
  /** @type {HTMLElement[]} */
  const visited = [];
  start.focus({ preventScroll: true });
  for (let at = start; stops.includes(at); at = /** @type {HTMLElement} */ (focused())) {
    if (visited.includes(at)) return visited.slice(visited.indexOf(at));
    visited.push(at);
    if (press('Tab', step < 0)) {
      let next = stops.indexOf(at) + step;
      for (let moved = false; !moved; next += step) {
        if (!stops[next]) return [];
        stops[next].addEventListener('focus', () => { moved = true; }, { once: true });
        stops[next].focus({ preventScroll: true });
        moved ||= focused() !== at;
      }
    }
    if (listens(at, 'blur') || listens(at, 'focusout')) await new Promise((resume) => { setTimeout(resume, 15); });
  }
  return [];
}

/** @returns {Promise<Breach[]>} */
async function keyboardTrap() {
  const events = ['keydown', 'blur', 'focusout', 'focus', 'focusin'];
  const canTrap = [document.documentElement, ...everyElement()].some((element) => events.some((event) => listens(element, event)));
  const stops = canTrap ? tabStops() : [];
  const [element] = stops.length ? await circle(stops, stops[0], 1) : [];
  // A dialog holds the focus on purpose, and its buttons are the way out.
  if (!element || element.closest('dialog,[role=dialog],[role=alertdialog],[aria-modal=true]')?.querySelector('button,a[href]')) return [];
  if (!(await circle(stops, element, -1)).length) return [];
  element.focus({ preventScroll: true });
  press('Escape', false);
  const holds = isShown(element) && focused() === element && (await circle(stops, element, 1)).includes(element);
  return holds ? [{ element, detail: 'Neither Tab, Shift+Tab nor Escape moves the focus on from here' }] : [];
}

/** @returns {Breach[]} */
function unreachable() {
  return everyElement().flatMap((element) => {
    if (!listens(element, 'click') || element.matches('body,label,option,canvas,svg *,[aria-hidden=true],[aria-disabled=true]') || !isInView(element)) return [];
    const looksClickable = getComputedStyle(element).cursor === 'pointer' || element.matches('[onclick],[role=button],[role=link]');
    const isReached = element.closest(`${FOCUSABLE},label,[role=listbox],[role=menu]`) || element.querySelector(FOCUSABLE);
    const box = element.getBoundingClientRect();
    // A backdrop that closes a dialog is a shortcut, not the control.
    const isBackdrop = box.width * box.height > innerWidth * innerHeight * 0.5;
    if (!looksClickable || isReached || isBackdrop) return [];
    const text = tidy(element.textContent).slice(0, 30);
    return [{ element, detail: `${text ? `"${text}"` : `This <${element.localName}>`} can be clicked, but not reached with the keyboard` }];
  });
}

/** @type {Checks} */
const KEYBOARD_CHECKS = {
  'keyboard/unreachable': unreachable,
  'keyboard/invisible-focus': invisibleFocus,
  'keyboard/trap': keyboardTrap,
};
