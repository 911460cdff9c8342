// Reads selectors: their parts, and the states that they wait for.

const STATES = /(?<![\\:]):(hover|active|focus(-visible|-within)?|visited|link|target|checked|indeterminate|(dis|en)abled|(user-)?(in)?valid|placeholder-shown|(popover-)?open|modal|(-webkit-)?autofill|fullscreen)(?![\w-])/g;
const PSEUDO_ELEMENTS = /(?<![\\:])::[\w-]+(\([^)]*\))?/g;
const CLASSES = /(?<!\\)\.((?:\\.|[\w-]|[^\0-\x7f])+)/g;
const ATTRIBUTES = /(?<!\\)\[([\w-]+)(?:"[^"]*"|[^\]"])*\]/g;
const NEGATIONS = /:not\((?:[^()]|\([^()]*\))*\)/g;
/** A pseudo-class says no more of where a class may come. */
const ENDS_COMPOUND = /^(::?[\w-]+(\((?:[^()]|\([^()]*\))*\))?)*($|[\s>+~),])/;
const ANYTHING = ':where(*)';

/** @type {(list: string) => string[]} */
export function partsOf(list) {
  if (!/[("\\]/.test(list)) return list.split(', ');
  const parts = [''];
  let depth = 0;
  for (const [token] of list.matchAll(/\\.|"(?:\\.|[^"\\])*"|[^\\"(),]+|./gs)) {
    depth += Number(token === '(') - Number(token === ')');
    if (token === ',' && depth === 0) parts.push(''); else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim());
}

/**
 * Replaces each state, and each class or attribute that a script sets. By itself, one that is no theme says nothing of where it may come, and stays.
 * @param {string} selector
 * @param {Wire.Scripted} scripted
 * @param {(state: string, isAlone: boolean) => string} replace `isAlone` for a theme that is all that its element is known by.
 */
export function withStates(selector, scripted, replace) {
  /** @type {(pattern: RegExp, isState: (name: string) => boolean) => (text: string) => string} */
  const pass = (pattern, isState) => (text) => text.replace(pattern, (token, name, ...more) => {
    const at = Number(more.find((own) => typeof own === 'number'));
    const rest = text.slice(at + token.length);
    const isAlone = token[0] !== ':' && /(^|[\s>+~(,])$/.test(text.slice(0, at)) && ENDS_COMPOUND.test(rest);
    return isState(name) && (!isAlone || scripted.themes.includes(name)) ? replace(token, isAlone) : token;
  });
  return [pass(STATES, () => true), pass(CLASSES, (name) => scripted.classes.includes(name)), pass(ATTRIBUTES, (name) => scripted.attributes.includes(name))]
    .reduce((text, step) => step(text), selector);
}

/**
 * @param {string} part
 * @param {Wire.Scripted} scripted
 * @returns {{loose: string, states: string[]}} What it may match in any state, and the states and pseudo-elements that it names.
 */
export function loosen(part, scripted) {
  /** @type {string[]} */
  const states = [];
  /** @type {(state: string) => string} */
  const drop = (state) => { states.push(state); return ANYTHING; };
  const positive = part.replace(NEGATIONS, (negation) => (withStates(negation.replace('(', '(*'), scripted, () => '') === negation.replace('(', '(*') ? negation : drop(negation)));
  const loose = withStates(positive, scripted, (state, isAlone) => drop(state) + (isAlone ? `:is(html,body,${state})` : ''));
  return { loose: loose.replace(PSEUDO_ELEMENTS, drop), states };
}

/** @type {(selector: string) => string[]} Classes without which it matches nothing. */
export const neededClasses = (selector) => (/\\[\da-f]/i.test(selector) ? []
  : [...selector.replace(/(?<!\\)[([].*[)\]]/s, '').matchAll(CLASSES)].map(([, name]) => name.replace(/\\(.)/g, '$1')));
