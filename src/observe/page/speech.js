// Lists the elements that a fix may touch: where each lies, and what a screen reader says for it.
import { areaOf, everyElement, excerptOf, ordinalOf, ownText, purposeOf, tidy } from './elements.js';

const ANNOUNCED = 'html,a,area,button,input,select,textarea,img,svg,iframe,object,summary,progress,meter,ul,ol,dl,li,th,nav,'
  + 'h1,h2,h3,h4,h5,h6,[role],[tabindex],[aria-label],[aria-labelledby],[aria-hidden],[lang]';
const MOST_ANNOUNCED = 5000;

/**
 * The name, role and state, as axe-core computes them.
 * @param {Element} element
 * @returns {string}
 */
function speechOf(element) {
  const language = tidy(element.getAttribute('lang'));
  if (element === document.documentElement) {
    return `${tidy(document.title) ? `"${tidy(document.title)}", page` : 'page with no title'}, in ${language || 'no stated language'}`;
  }
  const { aria, text } = /** @type {any} */ (axe.commons);
  const role = aria.getRole(element) ?? (element.matches('iframe') ? 'frame' : element.localName);
  if (element.closest('[aria-hidden=true]') || ['none', 'presentation'].includes(role)) return 'nothing';
  const name = tidy(tidy(text.accessibleText(element)).slice(0, 120));
  const items = [...element.children].filter((child) => aria.getRole(child) === 'listitem').length;
  return [
    name && `"${name}"`,
    role === 'img' ? 'image' : role,
    !name && element.matches('a,area,button,input,select,textarea,img,iframe,[role]') && 'no name',
    role === 'list' && `${items} of its ${element.children.length} parts as items`,
    element.matches('[type=checkbox]') && (element.matches(':checked') ? 'checked' : 'not checked'),
    element.matches('[tabindex="0"]') && 'reached by Tab',
    language && `in ${language}`,
  ].filter(Boolean).join(', ');
}

/** @type {Map<Element, string | null>} What `announced` found. */
export const spoken = new Map();

/** @returns {Wire.Announced[]} */
export function announced() {
  const members = [...new Set([document.documentElement, ...everyElement()])].filter((element) => element.matches(ANNOUNCED) || ownText(element));
  axe.setup();
  try {
    return members.slice(0, MOST_ANNOUNCED).map((element) => {
      let speech = null;
      try {
        if (element.matches(ANNOUNCED)) speech = speechOf(element);
      } catch {
        // axe-core leaves out of its tree what no slot shows.
      }
      spoken.set(element, speech);
      return { identity: [element.localName, purposeOf(element), excerptOf(element), String(ordinalOf(element))], area: areaOf(element), speech };
    });
  } finally {
    axe.teardown();
  }
}
