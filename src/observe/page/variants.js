// Reads a page under the conditions for which its own styles treat it differently: other widths, schemes, media and states.
import { letPageAnswer } from './census.js';
import { isJudgedForColor, isNewlyMade } from './changes.js';
import { areaOf, everyElement, finishAnimations, isShown, listens, parentOf } from './elements.js';
import { holds } from './exposure.js';
import { focused } from './focus.js';
import { floats } from './geometry.js';
import { selectorsAround } from './judge.js';
import { backdropOf, holderOf, paintOf, textElements } from './paint.js';
import { withStates } from './selectors.js';
import { isSameTone, toneOf } from './tone.js';

const NARROWEST = 320;
/** As specific as a class, and true of every element. */
const ALWAYS = ':nth-child(n)';
/** A card may be hovered while the link in it is not. */
const AROUND = ':hover around';
/** After a state: the controls that it puts on another background are hovered too. */
const HOVERED = ' with :hover';
/** A page that starts in its dark theme, by a class or an attribute of its root, is tried in the light one. */
const LIGHTENED = ':not(dark)';
const DARK_CLASS = /^((theme|mode|is|color|scheme)[-_]?)*dark([-_]?(theme|mode|scheme))*$/i;
const UNFORCED = /^(::|:not|:(visited|link|(dis|en)abled|valid|placeholder-shown|.*autofill|fullscreen|indeterminate)$)/;

/** @type {(own: import('./cascade.js').Applied) => boolean} */
const isOn = ({ media }) => media.every((query) => matchMedia(query).matches);

/** @type {(queries: string[], seen: number[]) => number[]} One width between each two breakpoints, where none was seen. */
function widthsFor(queries, seen) {
  const sizes = queries.flatMap((query) => [...query.matchAll(/\([^()]*width[^()]*\)/g)]).flatMap(([feature]) => [...feature.matchAll(/([\d.]+)(px|r?em)/g)]);
  const cuts = [0, ...sizes.map(([, size, unit]) => Number(size) * (unit === 'px' ? 1 : 16)).sort((a, b) => a - b)];
  return cuts.flatMap((from, index) => {
    const to = cuts[index + 1] ?? Infinity;
    const isWanted = to - from > 2 && to > NARROWEST && !seen.some((width) => width > from && width < to);
    return isWanted ? Math.max(NARROWEST, Math.round((from + Math.min(to, from + 400)) / 2)) : [];
  });
}

/** @type {(painting: import('./cascade.js').Applied[], state: string) => Set<Element>} The links and buttons on what a state fills, which some rule colours when they are hovered. */
function hoveredUnder(painting, state) {
  const fills = painting.filter((own) => isOn(own) && own.states.includes(state) && own.rule.style.backgroundColor).flatMap((own) => own.elements);
  const inking = painting.filter((own) => fills.length && isOn(own) && own.states.includes(':hover') && own.rule.style.color && !own.rule.style.backgroundColor);
  return new Set(inking.flatMap((own) => own.elements).filter((element) => element.matches('a,button') && fills.some((fill) => fill !== element && holds(fill, element))));
}

/** @type {(variant: Wire.Variant, painting: import('./cascade.js').Applied[]) => Set<Element> | null} `null` for a variant that hovers none. */
const hoveredIn = (variant, painting) => (typeof variant !== 'string' && 'state' in variant && variant.state.endsWith(HOVERED) ? hoveredUnder(painting, variant.state.replace(HOVERED, '')) : null);

/** @type {() => {attribute: Attr, lightened: string, selector: string}[]} What marks the root as dark, each with a selector for the root without it. */
const darkMarks = () => [document.documentElement, document.body].flatMap((root) => [...root?.attributes ?? []].flatMap((attribute) => {
  const name = attribute.name === 'class' ? [...root.classList].find((own) => DARK_CLASS.test(own)) : attribute.value === 'dark' && 'dark';
  if (!name) return [];
  const lightened = attribute.value.split(/\s+/).map((own) => (own === name ? own.replace(/dark/i, 'light') : own)).join(' ');
  return { attribute, lightened, selector: `${root.localName}:not(${attribute.name === 'class' ? `.${name}` : `[${attribute.name}="dark"]`})` };
}));

/**
 * Also remembers how the page looks as it is.
 * @param {Wire.Brief} brief
 * @param {Wire.Proving} proving
 * @returns {Wire.Variant[]}
 */
export function variants(brief, { widths, schemes, is_leading: isLeading }) {
  /** @type {HTMLElement | null} */ (focused())?.blur();
  everyElement();
  finishAnimations();
  const texts = textElements().filter((element) => isJudgedForColor(element) && (isNewlyMade(element) || kept.theme));
  /** @type {Set<Element>} */
  const bearing = new Set();
  for (const text of texts) for (let /** @type {Element | null} */ at = text; at && !bearing.has(at); at = parentOf(at)) bearing.add(at);
  const painting = (kept.applied ?? []).filter((own) => own.paints && own.elements.some((element) => bearing.has(element)));
  kept.unvaried = { tones: new Map(texts.map((element) => [element, toneOf(element)])), hidden: new Set(texts.filter((element) => !isShown(element))), painting, on: new Set(painting.filter(isOn)), undo: [] };
  // At rest the layout is compared too.
  const queries = [...new Set((!isLeading ? [] : kept.scope ? painting : kept.applied ?? []).flatMap((own) => own.media))];
  const isSchemed = isLeading && (queries.some((query) => query.includes('prefers-color-scheme')) || [...bearing].some((element) => /light.*dark|dark.*light/.test(getComputedStyle(element).colorScheme)));
  const rare = painting.flatMap((own) => own.media).filter((query) => queries.includes(query) && !matchMedia(query).matches
    && /\((?!(min-|max-)?(device-)?width|[\d.]+\w+ [<>]|prefers-color-scheme|prefers-reduced-motion|forced-colors)/.test(query));
  const states = painting.filter((own) => isOn(own) && (isLeading || own.media.length || kept.scope)).flatMap((own) => own.states).filter((state) => !UNFORCED.test(state)).flatMap((state) => {
    // Those of controls are posed where the page is looked around in.
    if (state === ':hover') return brief.looks_around ? AROUND : [AROUND, state];
    return brief.looks_around && /^:focus(-visible)?$/.test(state) ? [] : state;
  });
  return [
    ...widthsFor(queries, widths).map((width) => ({ width })),
    ...(isSchemed ? /** @type {Wire.Scheme[]} */ (['light', 'dark']) : []).filter((scheme) => !schemes.includes(scheme)).map((scheme) => ({ scheme })),
    ...queries.some((query) => /print|screen/.test(query)) ? /** @type {const} */ (['print']) : [],
    ...[...new Set(rare)].sort().map((media) => ({ media })),
    ...isLeading && darkMarks().length ? [{ state: LIGHTENED }] : [],
    ...[...new Set(states)].sort().map((state) => ({ state })),
    ...[...new Set(states)].sort().filter((state) => isLeading && !state.startsWith(':') && hoveredUnder(painting, state).size).map((state) => ({ state: state + HOVERED })),
    ...isLeading && !kept.before && listens(document.documentElement, 'scroll') && texts.some(floats) ? /** @type {const} */ (['scrolled']) : [],
  ];
}

/** @type {(down: boolean) => Promise<void>} */
export const scrollPage = (down) => letPageAnswer(() => scrollTo({ top: down ? innerHeight * 2 : 0, behavior: 'instant' }));

/** @type {(state: string, scripted: Wire.Scripted) => (selector: string) => string} */
const forcing = (state, scripted) => (selector) => withStates(selector, scripted, (own, isAlone) => {
  if (own === ':hover' && state === AROUND) return `${ALWAYS}:where(:not(a,button))`;
  if (own !== state.replace(HOVERED, '') && !(own === ':hover' && state.endsWith(HOVERED))) return own;
  return isAlone ? `${ALWAYS}:where(html,body)` : ALWAYS;
});

/**
 * Makes the rules apply that wait for a state, or for a medium that the browser cannot be asked to be.
 * @param {Wire.Variant} variant
 * @param {Wire.Scripted} scripted
 * @param {NonNullable<typeof kept.unvaried>} page
 * @param {Set<Element> | null} hovered
 * @returns {import('./cascade.js').Applied[]}
 */
function force(variant, scripted, { painting, undo }, hovered) {
  if (typeof variant === 'string' || !('state' in variant || 'media' in variant)) return [];
  const state = 'state' in variant ? variant.state.replace(AROUND, ':hover').replace(HOVERED, '') : '';
  const hovering = painting.filter((own) => hovered && isOn(own) && own.states.includes(':hover') && own.elements.some((element) => hovered.has(element)));
  const forced = [...new Set([...hovering, ...painting.filter((own) => ('state' in variant ? isOn(own) && own.states.includes(state) : own.media.includes(variant.media)))])];
  /** @type {(owner: any, property: string, value: string) => void} */
  const set = (owner, property, value) => {
    const own = owner[property];
    undo.unshift(() => { owner[property] = own; });
    if (own !== value) owner[property] = value;
  };
  if (state === LIGHTENED) for (const { attribute, lightened } of darkMarks()) set(attribute, 'value', lightened);
  for (const { rule } of forced) {
    for (let /** @type {CSSRule | null} */ at = rule; at; at = at.parentRule) {
      if ('state' in variant && at instanceof CSSStyleRule) set(at, 'selectorText', forcing(variant.state, scripted)(at.selectorText));
      if ('media' in variant && at instanceof CSSMediaRule && at.conditionText === variant.media) set(at.media, 'mediaText', 'all');
    }
  }
  return forced;
}

/**
 * The page as the browser now draws it: the texts whose colours differ, and where each element lies.
 * @param {Wire.Brief} brief
 * @param {Wire.Proving} proving
 * @param {Wire.Variant} variant
 * @returns {[Wire.Varied[], Wire.Area[]]}
 */
export function under(brief, { scripted }, variant) {
  const page = kept.unvaried;
  if (!page) return [[], []];
  // Chromium forgets a change of medium that is still pending when a rule is edited.
  finishAnimations();
  const hovered = hoveredIn(variant, page.painting);
  const light = typeof variant !== 'string' && 'state' in variant && variant.state === LIGHTENED ? darkMarks()[0] : null;
  const forced = force(variant, scripted, page, hovered);
  const isState = typeof variant !== 'string' && 'state' in variant;
  const flipped = forced.length ? forced : page.painting.filter((own) => !own.states.length && isOn(own) !== page.on.has(own));
  everyElement();
  finishAnimations();
  // The forced rules reach other links too, without the rest of their own rules for hovering.
  const links = hovered && [...hovered];
  const changed = [...page.tones].filter(([element, tone]) => (links?.some((own) => holds(own, element)) ?? true) && (isState || isShown(element) || page.hidden.has(element)) && (variant !== 'scrolled' || floats(element)) && !isSameTone(tone, toneOf(element)));
  /** @type {Map<Element, import('./cascade.js').Applied>} */
  const causes = new Map(flipped.flatMap((own) => own.elements.map((element) => [element, own])));
  const texts = changed.map(([element]) => {
    const text = { ...paintOf(element, undefined), spared_by: selectorsAround(brief, element) };
    let /** @type {Element | null} */ at = backdropOf(element).painter ?? element;
    while (at && !causes.has(at)) at = parentOf(at);
    const [cause, holder] = [at && causes.get(at), holderOf(element, 'color')];
    if (light && text.surface) {
      [text.surface.selector, text.surface.place] = [light.selector, holder === light.attribute.ownerElement ? 'holder' : 'around'];
    } else if (isState && text.surface) {
      text.surface.selector = cause ? cause.parts.length > 1 ? `:is(${cause.parts.join(', ')})` : cause.parts[0] : null;
      text.surface.place = at === holder ? 'holder' : at && holds(at, holder) ? 'around' : 'inside';
    }
    const query = isState || cause?.media.length !== 1 ? null : cause.media[0];
    const opposite = query && !query.includes(',') ? `not ${query.startsWith('(') ? 'all and ' : ''}${query.replace(/^only /, '')}` : null;
    const scheme = typeof variant !== 'string' && 'scheme' in variant ? `(prefers-color-scheme: ${variant.scheme})` : null;
    return { text, media: scheme ?? (cause && page.on.has(cause) ? opposite : query) };
  });
  const isLaidOut = !kept.scope && !forced.length && !light && variant !== 'scrolled';
  const areas = isLaidOut ? [...kept.numbers?.keys() ?? []].map((element) => (isShown(element) ? areaOf(element) : { left: 0, top: 0, right: 0, bottom: 0 })) : [];
  for (const undo of page.undo.splice(0)) undo();
  return [texts, areas];
}
