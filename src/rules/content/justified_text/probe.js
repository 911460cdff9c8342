import { declarationOf, isSetByScript, originOf } from '../../../observe/page/declarations.js';
import { everyElement, isShown, parentOf } from '../../../observe/page/elements.js';
import { intersect, visiblePart } from '../../../observe/page/geometry.js';

/** Fewer are a label or a tagline. Words are counted by their spaces, which spares Chinese and Japanese. */
const LEAST_WORDS = 12;
const NOT_BODY_TEXT = 'h1,h2,h3,h4,h5,h6,[role=heading],button,[role=button],select,textarea,pre,svg';

/** @typedef {{words: string, lines: DOMRect[]}} Run Text between two forced breaks. */

/** @type {(element: Element, property: string) => boolean} */
const justifies = (element, property) => getComputedStyle(element).getPropertyValue(property) === 'justify';

/** @type {(element: Element) => boolean} Whether its text lies in its parent's lines. */
const isInline = (element) => ['inline', 'contents', 'ruby'].includes(getComputedStyle(element).display);

/** @type {(element: Element | null) => boolean} */
const isSpared = (element) => element !== null && (element.matches(NOT_BODY_TEXT) || isSpared(parentOf(element)));

/** @type {(element: Element) => Node[]} */
const drawnIn = (element) => (element instanceof HTMLSlotElement && element.assignedNodes().length
  ? element.assignedNodes() : [...(element.shadowRoot ?? element).childNodes]);

/**
 * The text in a block's own lines, with that of its links and emphasis.
 * @param {Element} block
 * @returns {Run[]}
 */
function runsOf(block) {
  /** @type {Run} */
  let run = { words: '', lines: [] };
  const [runs, range] = [[run], document.createRange()];
  const breakLine = () => runs.push(run = { words: '', lines: [] });
  /** @param {Element} element */
  const read = (element) => {
    const { visibility, whiteSpace } = getComputedStyle(element);
    for (const node of drawnIn(element)) {
      if (node instanceof Element) {
        const { display, float, position } = getComputedStyle(node);
        if (display === 'none' || display.startsWith('inline-') || float !== 'none' || /absolute|fixed/.test(position)) continue;
        if (node.localName === 'br' || !isInline(node)) breakLine();
        else if (!node.matches(NOT_BODY_TEXT)) read(node);
      } else if (node instanceof Text && visibility === 'visible') {
        let start = 0;
        for (const part of /^pre|break-spaces/.test(whiteSpace) ? node.data.split('\n') : [node.data]) {
          if (start) breakLine();
          range.setStart(node, start);
          range.setEnd(node, start + part.length);
          run.words += part;
          run.lines.push(...[...range.getClientRects()].filter((line) => line.width > 0 && line.height > 0));
          start += part.length + 1;
        }
      }
    }
  };
  read(block);
  return runs;
}

/**
 * The properties that stretch lines of body text in this block.
 * @param {Element} block
 * @returns {string[]}
 */
function stretchersOf(block) {
  const properties = ['text-align', 'text-align-last'].filter((property) => justifies(block, property));
  if (!properties.length || isInline(block) || !isShown(block) || isSpared(block)) return [];
  const style = getComputedStyle(block);
  const seen = intersect(visiblePart(block), block.getBoundingClientRect());
  const isForScreenReaders = style.overflow !== 'visible' && Math.min(seen.right - seen.left, seen.bottom - seen.top) <= 1;
  if (isForScreenReaders || style.getPropertyValue('text-justify') === 'none') return [];
  const prose = runsOf(block).filter(({ words, lines }) => lines.length && words.trim().split(/\s+/).length >= LEAST_WORDS);
  /** @type {(run: Run) => boolean} A superscript is less far from its line than the next line is. */
  const wraps = ({ lines }) => {
    const middles = lines.map(({ x, y, width, height }) => (style.writingMode === 'horizontal-tb' ? y + height / 2 : x + width / 2));
    return middles.some((middle) => Math.abs(middle - middles[0]) > parseFloat(style.fontSize) * 0.8);
  };
  // `text-align` leaves a last line alone, and so text of one line.
  return properties.filter((property) => (property === 'text-align' ? prose.some(wraps) : prose.length));
}

/** @type {(element: Element, property: string) => boolean} */
const hasAlign = (element, property) => property === 'text-align' && element.getAttribute('align')?.toLowerCase() === 'justify';

/** @type {Probe} */
export function probe() {
  /** @type {Set<Element>} */
  const named = new Set();
  const stretched = everyElement().flatMap((block) => stretchersOf(block).map((property) => ({ block, property })));
  return stretched.flatMap(({ block, property }) => {
    const origin = originOf(block, property);
    const declaration = declarationOf(block, property);
    const detail = property === 'text-align' ? 'Body text is justified' : 'The last line of body text is justified';
    const hasUtility = property === 'text-align' && [...origin.classList].some((name) => name.endsWith('text-justify'));
    if (declaration && !hasUtility) return /** @type {Seen[]} */ ([{ element: block, detail, declaration }]);
    // An attribute or a class is changed on the tag that has it, once for all the text inside.
    if (named.has(origin)) return [];
    named.add(origin);
    const around = getComputedStyle(parentOf(origin) ?? origin).textAlign.replace('-webkit-', '');
    const isPlain = ['start', getComputedStyle(origin).direction === 'rtl' ? 'right' : 'left'].includes(around);
    const isByAlign = !declaration && hasAlign(origin, property) && !isSetByScript(origin, property);
    const facts = [...isByAlign ? ['align'] : [], ...isPlain ? [] : ['in-other-alignment']];
    return [{ element: origin, detail: `${detail}${isByAlign ? ' by `align`' : ''}`, facts, declaration }];
  });
}
