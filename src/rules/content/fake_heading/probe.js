import { lookOf, tidy } from '../../../observe/page/elements.js';
import { exposed } from '../../../observe/page/exposure.js';
import { shownTexts } from '../../../observe/page/geometry.js';

const LONGEST_HEADING = 70;
const SHORTEST_PROSE = 70;
const LARGER = 1.2;
const HEADING = 'h1,h2,h3,h4,h5,h6,[role=heading]';
/** These have a meaning of their own, or name the author of what follows. */
const SPOKEN_FOR = `${HEADING},a,button,label,legend,summary,caption,figcaption,blockquote,q,cite,dt,td,th,li,nav,address,time,[role=alert],[role=status],[role=tooltip],[aria-hidden=true]`;

/** @type {(element: Element) => boolean} */
const isBlock = (element) => !/^(inline|contents)/.test(getComputedStyle(element).display);

/** @type {(element: Element) => Element} The outermost element that holds no other words. */
const lineOf = (element) => (element.parentElement && !element.parentElement.matches('body') && tidy(element.parentElement.textContent) === tidy(element.textContent) ? lineOf(element.parentElement) : element);

/** @type {Probe} */
export function probe() {
  const texts = shownTexts().filter((element) => exposed().has(element));
  return texts.flatMap((text, index) => {
    const [words, prose] = [tidy(text.textContent), texts[index + 1]];
    // A number is a figure, and a sentence or a label is no heading.
    if (!prose || words.length > LONGEST_HEADING || !/^\p{L}[^\d]*\p{L}[?\d ]*$/u.test(words) || text.closest(SPOKEN_FOR) || prose.closest(`${HEADING},a,button,label`)) return [];
    const element = lineOf(text);
    if (!element.matches('p,div,span,b,strong,font') || !isBlock(element) || !element.nextElementSibling?.contains(prose) || tidy(prose.textContent).length < SHORTEST_PROSE) return [];
    const [own, body] = [text, prose].map((each) => getComputedStyle(each));
    const ratio = parseFloat(own.fontSize) / parseFloat(body.fontSize);
    const isBolder = Number(own.fontWeight) >= 600 && Number(body.fontWeight) <= 400;
    // Under a heading it is a subtitle, and in a row that is clicked as a whole it is that row's name.
    const isSubtitle = texts[index - 1]?.closest(HEADING) && texts[index - 1].closest(HEADING)?.nextElementSibling?.contains(element);
    const isAbove = element.getBoundingClientRect().bottom <= prose.getBoundingClientRect().top + 1;
    if (!(ratio >= LARGER || (isBolder && ratio >= 1)) || isSubtitle || own.cursor === 'pointer' || !isAbove || (element.id && document.querySelector(`[aria-labelledby~="${CSS.escape(element.id)}"]`))) return [];
    return { element, detail: `"${words}" looks like a heading, and is not one`, cause: lookOf(element) };
  });
}
