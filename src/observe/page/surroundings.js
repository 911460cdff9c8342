// What stands around an element: captions, table headings, and the list or widget that it is part of.
import { isShown, ownText, stampOf, templateStamps, tidy } from './elements.js';

const METERS = '[role=progressbar],[role=meter],[role=slider],progress,meter';
const MOST_MEMBERS = 300;
const LARGEST_GROUP = 120;
const SHORTEST_CODE = 4;
const TARGET_PITCH = 24;

/** @type {WeakMap<ParentNode, Map<string, Element[]>>} */
const searches = new WeakMap();

/**
 * Remembered, since thousands of failing siblings ask the same of their parent.
 * @param {ParentNode} root
 * @param {string} selector
 * @returns {Element[]}
 */
export function allIn(root, selector) {
  const known = searches.get(root) ?? new Map();
  if (!known.has(selector)) searches.set(root, known.set(selector, [...root.querySelectorAll(selector)]));
  return known.get(selector);
}

/**
 * A label's own words, without those of a field, icon or hint inside it.
 * @param {Element} element
 * @returns {string}
 */
export function wordsOf(element) {
  const copy = /** @type {Element} */ (element.cloneNode(true));
  for (const inner of copy.querySelectorAll('select,textarea,script,style,svg,[class*=material-icons],[class*=material-symbols]')) {
    inner.remove();
  }
  return tidy(copy.textContent).replace(/^[\s*]+|[\s:*]+$/g, '');
}

/** @type {(text: string) => boolean} More than a number with its unit. */
const isWordy = (text) => /\p{L}{3}|[^\P{L}\p{sc=Latin}]{2}/u.test(text.replace(/\d[\d.,]*\s?\S{0,2}(?!\p{L})/gu, ''));

/** @type {(root: Element) => Element[]} */
const wordyIn = (root) => [root, ...root.querySelectorAll('*')]
  .filter((each) => isWordy(ownText(each)) && isShown(each) && !each.closest('[class*=material-icons],[class*=material-symbols],script,style'));

/**
 * The text that a meter, frame or image stands under, where there is no doubt which that is.
 * @param {Element} element
 * @returns {Element | undefined}
 */
export function headingOf(element) {
  const figure = element.closest('figure');
  const caption = figure?.querySelectorAll(element.localName).length === 1 && figure.querySelector('figcaption');
  if (caption) return caption;
  if (element.matches('iframe')) {
    const before = element.previousElementSibling ?? element.parentElement?.previousElementSibling;
    return before?.matches('h1,h2,h3,h4,h5,h6') ? before : undefined;
  }
  if (!element.matches(METERS)) return undefined;
  for (let at = element, depth = 0; at.parentElement && !at.matches('td,th,li') && depth < 5; at = at.parentElement, depth++) {
    // Its own group reaches back to the meter before it.
    const before = [];
    for (let other = at.previousElementSibling; other && !other.matches(METERS) && !other.querySelector(METERS); other = other.previousElementSibling) {
      before.unshift(other);
    }
    const isAlone = allIn(at.parentElement, METERS).length === 1;
    const groups = before.map(wordyIn).filter((texts) => texts.length);
    // Its value may stand between it and its label.
    const nearest = groups.at(groups.length === 2 && /^\P{L}*\d/u.test(ownText(groups[1][0])) ? 0 : -1);
    if (nearest) return nearest.length <= 2 && !nearest[0].closest('button') ? nearest[0] : undefined;
    if (!isAlone) return undefined;
    if (isWordy(ownText(at.parentElement))) return at.parentElement;
  }
  return undefined;
}

/** @param {Element} element */
export function cellOf(element) {
  const cell = element.closest('td');
  const row = cell?.closest('tr');
  const heading = cell && row?.closest('table')?.tHead?.rows[0];
  const isAligned = heading && heading.cells.length === row?.cells.length;
  const first = row && [...row.cells].filter((other) => other !== cell).flatMap(wordyIn)[0];
  return { column: isAligned ? wordsOf(heading.cells[cell.cellIndex]) : '', row: first ? ownText(first) : '' };
}

/**
 * @param {Element} element
 * @returns {boolean | null}
 */
export function selectsAll(element) {
  const cell = element.matches('[type=checkbox]') ? element.closest('td,th') : null;
  const table = cell?.closest('table');
  if (!(cell instanceof HTMLTableCellElement) || !table?.tHead) return null;
  const [heading, first] = [table.tHead, table.tBodies[0]].map((part) => part?.rows[0]?.cells[cell.cellIndex]);
  const holdsOnlyBox = [heading, first].every((own) => own?.querySelector('[type=checkbox]') && !wordsOf(own));
  return holdsOnlyBox ? cell === heading : null;
}

/** @type {(control: Element) => boolean} */
export function isInPager(control) {
  const row = control.parentElement?.matches('li') ? control.parentElement.parentElement : control.parentElement;
  const numbers = row && allIn(row, '*').length <= LARGEST_GROUP ? allIn(row, 'a,button').map((own) => Number(wordsOf(own))) : [];
  return numbers.some((own, index) => own > 0 && numbers[index + 1] === own + 1);
}

/**
 * @param {Element} field
 * @returns {[number, number] | null}
 */
export function placeInCode(field) {
  const run = field.parentElement ? allIn(field.parentElement, 'input[maxlength="1"]') : [];
  return run.length >= SHORTEST_CODE && run.includes(field) ? [run.indexOf(field) + 1, run.length] : null;
}

/**
 * @param {Element} element
 * @returns {Wire.Nearby[]}
 */
export function nearOf(element) {
  for (let at = element.parentElement, depth = 0; at && depth < 4 && allIn(at, '*').length <= LARGEST_GROUP; at = at.parentElement, depth++) {
    const texts = wordyIn(at);
    if (texts.length) return texts.map((own) => ({ stamps: templateStamps(own), text: ownText(own).slice(0, 200) }));
  }
  return [];
}

/**
 * The words of a link nearby that leads to the same place.
 * @param {Element} element
 * @returns {string}
 */
export function twinOf(element) {
  const href = element.getAttribute('href');
  const isBlind = /^(#|javascript:)/.test(href ?? '');
  const isPicture = element.querySelector('img') || getComputedStyle(element).backgroundImage.includes('url(');
  for (let at = element.parentElement, depth = 0; href && at && depth < 3; at = at.parentElement, depth++) {
    // Many links share an address that leads nowhere, so only the title of the card that a picture opens can be its twin.
    const links = allIn(at, isBlind ? ':is(h2,h3,h4,h5,h6) a' : 'a');
    const words = new Set(links.filter((link) => link.getAttribute('href') === href).map(wordsOf).filter(isWordy));
    if (words.size) return words.size === 1 && (!isBlind || isPicture) ? [...words][0] : '';
  }
  return '';
}

/**
 * The first words of the small group that an image is alone in.
 * @param {Element} element
 * @returns {string}
 */
export function besideOf(element) {
  for (let at = element.parentElement, depth = 0; at && depth < 3 && allIn(at, 'img').length === 1; at = at.parentElement, depth++) {
    const [first] = wordyIn(at);
    // A stylesheet may put words before them, as in "replying to".
    if (first) return (getComputedStyle(first, '::before').content.match(/^"(.*\p{L}.*)"$/u)?.[1] ?? '') + ownText(first);
  }
  return '';
}

/** @type {(box: Element) => string} The words of the tab that shows it. */
const tabOf = (box) => [...new Set((box.id ? allIn(document, `[role=tab]:is([href="#${CSS.escape(box.id)}"],[aria-controls="${CSS.escape(box.id)}"])`) : []).map(wordsOf))].join();

/**
 * For one of several images or meters with no words among them: their heading, its number, and how many there are.
 * @param {Element} element
 * @returns {[string, number, number] | null}
 */
export function seriesOf(element) {
  const like = element.matches(METERS) ? METERS : 'img';
  let box = element;
  while (box.parentElement && !box.parentElement.matches('body,main') && !tabOf(box) && !isWordy(box.parentElement.textContent ?? '')) box = box.parentElement;
  const [before, all] = [box.previousElementSibling, allIn(box, like)];
  const [heading, ...others] = before && !allIn(before, like).length ? wordyIn(before) : [];
  const isHeading = heading && (like === METERS ? !others.length : heading.matches('h2,h3,h4,h5,h6'));
  const title = tabOf(box) || (isHeading ? wordsOf(heading) : '');
  return title && all.length > 1 && all.includes(element) ? [title, all.indexOf(element) + 1, all.length] : null;
}

/**
 * The one heading of the small card that an image is alone in.
 * @param {Element} element
 * @returns {string}
 */
export function cardOf(element) {
  for (let at = element.parentElement, depth = 0; at && depth < 3 && !at.matches('body,main,section') && allIn(at, 'img').length === 1; at = at.parentElement, depth++) {
    const headings = allIn(at, 'h1,h2,h3,h4,h5,h6');
    if (headings.length) return headings.length === 1 && !headings[0].matches('h1') ? wordsOf(headings[0]) : '';
  }
  return '';
}

/**
 * A short selector for the element and those that stand as it does.
 * @param {Element} element
 * @returns {string}
 */
export function kinOf(element) {
  const spacing = /^([mp][trblxyse]?-|col(-|$)|row$|d-|w-|h-|g-|text-|flex|float-|order-|align-|justify-|container|active$|show$)/;
  /** @type {(other: Element) => string | undefined} */
  const classOf = (other) => [...other.classList].find((name) => /^[a-z][\w-]*$/i.test(name) && !spacing.test(name));
  const own = classOf(element);
  if (own) return `${element.localName}.${own}`;
  const tail = element.localName + (element.hasAttribute('class') ? '' : ':where(:not([class]))');
  const parent = element.parentElement;
  if (parent?.matches('p')) return `p > ${tail}`;
  const named = parent && classOf(parent);
  if (named) return `.${named} > ${tail}`;
  for (let at = parent?.parentElement; at; at = at.parentElement) {
    if (classOf(at)) return `.${classOf(at)} ${parent?.localName} > ${tail}`;
  }
  return `${parent?.localName} > ${tail}`;
}

/**
 * @param {Element} target
 * @returns {[number, number] | null}
 */
export function roomFor(target) {
  const item = target.parentElement?.childElementCount === 1 ? target.parentElement : target;
  const own = target.getBoundingClientRect();
  const beside = [item.nextElementSibling, item.previousElementSibling].filter((other) => other?.localName === item.localName)
    .flatMap((other) => (item === target ? other : other?.firstElementChild)?.getBoundingClientRect() ?? []);
  const pitches = beside.filter((box) => box.top < own.bottom && own.top < box.bottom).map((box) => Math.abs(box.left + box.right - own.left - own.right) / 2);
  const lack = TARGET_PITCH - Math.min(...pitches);
  // Rounded first, as a layout's fractions are not exact.
  return lack > 0 ? [Math.ceil(Math.round((parseFloat(getComputedStyle(target).marginInlineEnd) + lack) * 10) / 10), lack] : null;
}

/**
 * A container, and then three levels of what it holds.
 * @param {Element} container
 * @returns {Wire.Member[]}
 */
export function membersOf(container) {
  /** @type {{element: Element, parent: number | null, depth: number}[]} */
  const members = [{ element: container, parent: null, depth: 0 }];
  for (const [index, { element: each, depth }] of members.entries()) {
    const children = depth < 3 ? [...each.children].filter((child) => !child.matches('script,template,style')) : [];
    members.push(...children.filter((child) => depth < 2 || child.hasAttribute('role')).map((child) => ({ element: child, parent: index, depth: depth + 1 })));
    if (members.length > MOST_MEMBERS) return [];
  }
  return members.map(({ element: each, parent: index }) => ({
    stamp: stampOf(each),
    name: each.localName,
    role: each.getAttribute('role') ?? '',
    parent: index,
    blank: !each.textContent?.trim() && !each.firstElementChild && each.matches('hr,br,div,span,li'),
    hidden: each.matches('[aria-hidden=true],[hidden]'),
    switches_tab: each.matches('a,button') && ['data-toggle', 'data-bs-toggle'].some((name) => /^(tab|pill|list)$/.test(each.getAttribute(name) ?? '')),
  }));
}

/** @type {(link: Element) => boolean} Whether an underline means something else in the text around it. */
export const isAmongUnderlined = (link) => allIn(link.parentElement ?? link, 'ins,u').some((own) => !own.closest('a') && wordsOf(own));
