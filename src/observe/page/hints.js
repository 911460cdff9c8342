// Gathers what the page itself says about a failing element. Decides nothing.
import { describe, stampOf, templateStamps, tidy } from './elements.js';
import { allIn, besideOf, cardOf, cellOf, headingOf, isAmongUnderlined, isInPager, kinOf, membersOf, nearOf, placeInCode, roomFor, selectsAll, seriesOf, twinOf, wordsOf } from './surroundings.js';

const FIELDS = 'input:not([type=hidden],[type=submit],[type=button],[type=reset]),select,textarea';
const HEADINGS = 'h3,h4,h5,h6';

/** The classes of a message, a hint or a unit. */
const REMARKS = '[role=alert],[class*=error i],[class*=invalid i],[class*=help i],[class*=hint i],[class*=unit i],[class*=addon i],[class*=suffix i]';

/**
 * Messages and units are written as labels too. After a field that is typed in, one is its name only if nothing stands before.
 * @param {Element} label
 * @param {Element} field
 * @returns {boolean}
 */
function mayName(label, field) {
  const words = wordsOf(label);
  if (!words || label.matches(REMARKS)) return false;
  if (field.matches('[type=checkbox],[type=radio]')) return true;
  const follows = Boolean(field.compareDocumentPosition(label) & Node.DOCUMENT_POSITION_FOLLOWING);
  return !/[.!。]$/.test(words) && !(follows && (captionOf(field) || !/^(\p{Lu}.{2}|\p{Lo})/u.test(words)));
}

/**
 * Where fields and labels take turns, the two ends of the run tell which goes with which.
 * @param {Element} field
 * @returns {boolean | undefined}
 */
function labelsTrail(field) {
  const run = allIn(field.parentElement ?? field, `label,${FIELDS}`);
  const takesTurns = run.length % 2 === 0 && run.every((own, index) => !index || own.matches('label') !== run[index - 1].matches('label'));
  return takesTurns ? run[0].matches(FIELDS) : undefined;
}

/**
 * The label that is meant for this field, though nothing ties them together.
 * @param {Element} field
 * @returns {HTMLLabelElement | undefined}
 */
function strayLabel(field) {
  let group = field.parentElement;
  for (let depth = 0; group && depth < 3 && allIn(group, FIELDS).length === 1; depth++) {
    const labels = [...group.querySelectorAll('label')].filter((label) => mayName(label, field));
    if (labels.length) return labels.length === 1 ? labels[0] : undefined;
    group = group.parentElement;
  }
  const trails = labelsTrail(field) ?? field.matches('[type=checkbox],[type=radio]');
  const beside = trails ? field.nextElementSibling : field.previousElementSibling;
  const beyond = trails ? field.previousElementSibling : field.nextElementSibling;
  // A label before a run of fields names the group, not its first field.
  const fits = beside instanceof HTMLLabelElement && !beside.control && !beyond?.matches(FIELDS);
  return fits && mayName(beside, field) ? beside : undefined;
}

/** @type {Map<Element, string>} */
const promisedIds = new Map();

/**
 * An id from a text's words that nothing else on the page has, or will be given.
 * @param {Element} label
 * @returns {string}
 */
function freeId(label) {
  const words = wordsOf(label).normalize('NFD').toLowerCase().replace(/\p{M}/gu, '').match(/[a-z]+/g) ?? ['field'];
  const slug = words.slice(0, 4).join('-') + (label.localName === 'label' ? '' : '-label');
  // Counted among the hidden ones too, so that every viewport comes to the same id.
  const twins = [...document.getElementsByTagName(label.localName)].filter((other) => other.textContent === label.textContent);
  for (let number = twins.indexOf(label) + 1; !promisedIds.has(label); number++) {
    // As a field's id, `submit` or `action` would hide the form's own.
    const id = number > 1 ? `${slug}-${number}` : slug in HTMLFormElement.prototype ? `${slug}-field` : slug;
    if (!document.getElementById(id) && ![...promisedIds.values()].includes(id)) promisedIds.set(label, id);
  }
  return promisedIds.get(label) ?? slug;
}

/** @type {(field: Element) => boolean} */
const isSwitch = (field) => field.matches('[type=checkbox]:is([role=switch],[class*=switch i],[class*=switch i] > *)');

/**
 * Short text right before a field that is alone in its group.
 * @param {Element} field
 * @returns {string}
 */
function captionOf(field) {
  // As in "Show [10] per page".
  const leadIn = field.parentElement?.childElementCount === 1 ? field.previousSibling : null;
  if (leadIn instanceof Text && /\p{L}{3}/u.test(leadIn.data)) return wordsOf(/** @type {Element} */ (field.parentElement));
  for (let at = field, depth = 0; at.parentElement && depth < 2; at = at.parentElement, depth++) {
    const before = at.previousElementSibling;
    // In a column of settings, each switch stands right under its own heading.
    const isHeaded = isSwitch(field) && before?.matches(`${HEADINGS},:has(> :is(${HEADINGS}):only-child)`);
    if (allIn(isHeaded && at !== field ? at : at.parentElement, FIELDS).length !== 1) break;
    if (before) return before.matches(`a,button,${REMARKS}`) || before.querySelector('a,button') ? '' : wordsOf(before);
  }
  return '';
}

/** @type {Map<string, Map<string | null, number>>} */
const stampCountsByTag = new Map();

/**
 * Whether its tag in the source draws other elements too, or is not known.
 * @param {Element} element
 * @returns {boolean}
 */
function isCopied(element) {
  let counts = stampCountsByTag.get(element.localName);
  if (!counts) {
    counts = new Map();
    for (const stamp of [...document.getElementsByTagName(element.localName)].map(stampOf)) counts.set(stamp, (counts.get(stamp) ?? 0) + 1);
    stampCountsByTag.set(element.localName, counts);
  }
  const itself = element.getRootNode() === document ? 1 : 0;
  return !stampOf(element) || (counts.get(stampOf(element)) ?? 0) > itself;
}

/**
 * @param {Element} element
 * @returns {Wire.NameHints}
 */
function nameHints(element) {
  const family = [element, ...element.querySelectorAll('*')].slice(0, 30);
  /** @type {(elements: Element[], ...names: string[]) => string[]} */
  const values = (elements, ...names) => elements
    .flatMap((each) => names.map((name) => tidy(each.getAttribute(name)))).filter(Boolean);
  /** @type {(...names: string[]) => string} */
  const own = (...names) => values([element], ...names)[0] ?? '';
  /** @type {(selector: string) => boolean} */
  const isAlone = (selector) => document.querySelectorAll(selector).length === 1;
  const isField = element.matches(FIELDS);
  /** @type {(other: Element) => string} */
  const idOf = (other) => values([other], 'id').find((id) => isAlone(`[id="${CSS.escape(id)}"]`)) ?? '';
  const label = isField ? strayLabel(element) : headingOf(element);
  const control = element.parentElement?.closest('a[href],button');
  const prompt = element.querySelector('option:first-child:is([value=""],[disabled])');
  const ligatures = family.filter((each) => each.matches('[class*=material-icons],[class*=material-symbols]'));
  return {
    language: element.closest('[lang]')?.getAttribute('lang') ?? '',
    repeated: isCopied(element),
    classes: family.flatMap((each) => [...each.classList]),
    own_words: values([element, ...element.matches('img') && element.parentElement ? [element.parentElement] : []], 'id', 'class'),
    icons: [
      ...values(family, 'data-icon', 'data-feather', 'data-lucide'),
      ...values(family.filter((each) => each.localName === 'ion-icon'), 'name'),
      ...values(family.filter((each) => each.localName === 'use'), 'href', 'xlink:href').map((url) => url.split('#').pop() ?? ''),
      ...ligatures.map((each) => tidy(each.textContent)),
    ],
    icon_stamps: family.filter((each) => each !== element && each.matches('svg,i,span')).map(templateStamps).filter(Boolean),
    tooltip: values(family, 'data-original-title', 'data-bs-original-title', 'data-bs-title', 'data-title',
      'data-tooltip', 'data-tippy-content', 'title')[0] ?? tidy(element.querySelector('svg title')?.textContent),
    hidden_text: isField ? '' : wordsOf(element),
    is_mirrored: family.some((each) => new DOMMatrix(getComputedStyle(each).transform).a < 0 || getComputedStyle(each).scale.startsWith('-')),
    has_picture: Boolean(element.querySelector('img')),
    href: own('href') || tidy(control?.getAttribute('href')),
    dismisses: own('data-dismiss', 'data-bs-dismiss'),
    slides: own('data-slide', 'data-bs-slide'),
    toggles: own('data-toggle', 'data-bs-toggle', 'data-widget', 'data-card-widget'),
    kind: own('type').toLowerCase(),
    is_switch: isSwitch(element),
    field_name: own('name'),
    id: idOf(element),
    label: !label ? null : {
      stamp: stampOf(label), name: label.localName, text: wordsOf(label), id: idOf(label), free_id: freeId(label),
      taken: isCopied(label) || Boolean(label instanceof HTMLLabelElement && label.control),
    },
    ...cellOf(element),
    selects_all: selectsAll(element),
    is_by_password: [element.parentElement, element.parentElement?.parentElement]
      .some((box) => box && allIn(box, FIELDS).length === 1 && allIn(box, FIELDS)[0].matches('[type=password],[name*=password i]')),
    is_in_pager: isInPager(element),
    place_in_code: placeInCode(element),
    near: nearOf(element),
    twin: twinOf(element),
    has_anchor: own('href').startsWith('#') && Boolean(document.getElementById(own('href').slice(1))),
    // Links may load other pages into it.
    inner_title: tidy(element instanceof HTMLIFrameElement && !(element.name && document.querySelector(`[target="${CSS.escape(element.name)}"]`)) ? element.contentDocument?.title : ''),
    source: own('src', 'data-src').slice(0, 300),
    size: Math.max(element.getBoundingClientRect().width, element.getBoundingClientRect().height),
    control_text: control ? wordsOf(control) : '',
    beside: besideOf(element),
    series: seriesOf(element),
    card: cardOf(element),
    site_name: tidy(allIn(document, 'meta[property="og:site_name"],meta[name=application-name]')[0]?.getAttribute('content')),
    first_heading: wordsOf(allIn(document, 'h1')[0] ?? document.createElement('h1')),
    caption: isField ? captionOf(element) : '',
    prompt: own('data-placeholder', 'placeholder') || tidy(prompt?.textContent),
  };
}

/**
 * What a fixer needs, and what the elements that fail for one reason share.
 * @param {Element} element
 * @param {Wire.HintKind | undefined} kind
 * @returns {Pick<Wire.Sighting, 'hints' | 'cause'>}
 */
export function hintsOf(element, kind) {
  if (!kind || kind === 'name') return { hints: kind ? { name: nameHints(element) } : null, cause: null };
  if (kind === 'own_parts') return { hints: { parts: membersOf(element) }, cause: null };
  const parent = element.parentElement ?? element;
  if (kind === 'kin') {
    return { hints: { kin: { selector: kinOf(element), is_inline: getComputedStyle(element).display === 'inline', is_among_underlined: isAmongUnderlined(element), room: roomFor(element) } }, cause: kinOf(element) };
  }
  const container = (kind === 'widgets_parts' && parent.closest('ul,ol,[role=tablist],[role=menu],[role=menubar]')) || parent;
  const { name, classes, text, ordinal } = describe(container);
  return { hints: { parts: membersOf(container) }, cause: [location.pathname, name, classes, text, ordinal].join(' ') };
}
