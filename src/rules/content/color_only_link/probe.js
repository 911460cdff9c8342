import { ownText, tidy } from '../../../observe/page/elements.js';
import { exposed } from '../../../observe/page/exposure.js';
import { bordersOf, contrastOf, drawnOn } from '../../../observe/page/shapes.js';

/** What axe-core passes. */
const FAR_APART = 3;
const SHORTEST_PROSE = 40;
const CUES = ['font-weight', 'font-style', 'font-family', 'font-size', 'text-transform'];

/** @type {(part: Element, text: CSSStyleDeclaration) => boolean} */
function isMarked(part, text) {
  const style = getComputedStyle(part);
  const isDrawn = style.textDecorationLine !== 'none' || bordersOf(style).length > 0 || style.backgroundImage !== 'none' || style.boxShadow !== 'none' || style.backgroundColor !== 'rgba(0, 0, 0, 0)';
  return isDrawn || part.matches('img,svg') || CUES.some((name) => style.getPropertyValue(name) !== text.getPropertyValue(name)) || ['::before', '::after'].some((own) => getComputedStyle(part, own).content !== 'none');
}

/** @type {Probe} */
export function probe() {
  return [...exposed()].filter((own) => own.matches(':is(p,li,dd,blockquote) > a[href]') && tidy(own.textContent)).flatMap((element) => {
    const around = /** @type {Element} */ (element.parentElement);
    const [own, text] = [element, around].map((each) => getComputedStyle(each));
    if (ownText(around).length < SHORTEST_PROSE || own.display !== 'inline' || [element, ...element.querySelectorAll('*')].some((part) => isMarked(part, text))) return [];
    const isSame = own.color === text.color;
    const [ink, prose] = [own, text].map((style) => drawnOn(style.color, [255, 255, 255, 1]));
    if (!isSame && contrastOf(ink, prose) < FAR_APART) return [];
    const words = `"${tidy(element.textContent).slice(0, 40)}"`;
    return { element, detail: isSame ? `Nothing tells the link ${words} from the text around it` : `Only its colour tells the link ${words} from the text around it`, cause: `${isSame} ${element.className}` };
  });
}
