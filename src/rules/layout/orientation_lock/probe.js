import { everyElement, finishAnimations, isShown, tidy } from '../../../observe/page/elements.js';

/** In degrees. */
const SLACK = 1;

/** @type {(owner: CSSStyleSheet | CSSRule) => MediaList[]} */
function queriesIn(owner) {
  try {
    const inner = owner instanceof CSSImportRule ? owner.styleSheet : owner;
    const rules = inner && !(inner instanceof CSSStyleRule) && 'cssRules' in inner ? [.../** @type {CSSRuleList} */ (inner.cssRules)] : [];
    const { media } = /** @type {CSSMediaRule} */ (owner);
    const turns = media?.mediaText.includes('orientation') && rules.some((rule) => /rotate|matrix/.test(rule.cssText));
    return [...turns ? [media] : [], ...rules.filter((rule) => !(rule instanceof CSSStyleRule)).flatMap(queriesIn)];
  } catch {
    // A sheet of another origin.
    return [];
  }
}

/** @type {(element: Element) => number} */
function angleOf(element) {
  const { transform, rotate } = getComputedStyle(element);
  const { a, b } = new DOMMatrix(transform);
  return Math.atan2(b, a) * 180 / Math.PI + (Number(rotate.match(/^(?:z )?(-?[\d.]+)deg$/)?.[1]) || 0);
}

/** @type {Probe} */
export function probe() {
  const queries = kept.scope ? [] : [...document.styleSheets].flatMap(queriesIn).map((media) => ({ media, text: media.mediaText }));
  if (!queries.length) return [];
  // An arrow or a picture of a phone may well turn.
  const least = tidy(document.body.innerText).length / 2;
  const holders = [document.documentElement, ...everyElement()].filter((own) => own instanceof HTMLElement && isShown(own) && tidy(own.innerText).length > least);
  const upright = holders.map(angleOf);
  for (const { media, text } of queries) media.mediaText = text.replace(/portrait|landscape/g, (own) => (own === 'portrait' ? 'landscape' : 'portrait'));
  finishAnimations();
  const turned = holders.filter((element, index) => Math.abs(Math.abs(angleOf(element) - upright[index]) % 180 - 90) < SLACK);
  for (const { media, text } of queries) media.mediaText = text;
  finishAnimations();
  return turned.map((element) => ({ element, detail: 'The page is turned by a quarter when the device is, so it can be read one way up only' }));
}
