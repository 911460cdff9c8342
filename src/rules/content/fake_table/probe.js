import { isJudged } from '../../../observe/page/changes.js';
import { tidy } from '../../../observe/page/elements.js';
import { exposed } from '../../../observe/page/exposure.js';
import { outermost } from '../../../observe/page/roles.js';

const FEWEST = 3;
const LONGEST_CELL = 40;
const MOST_CELLS = 600;
const SPOKEN_FOR = 'table,code,nav,form,dl,[role=table],[role=grid],[role=treegrid],[aria-hidden=true]';

/** @type {(cell: Element) => boolean} */
const isBold = (cell) => Number(getComputedStyle([...cell.querySelectorAll('*')].findLast((own) => tidy(own.textContent)) ?? cell).fontWeight) >= 600;

/** @type {(cells: Element[]) => boolean} */
function formsTable(cells) {
  if (cells.length < FEWEST * FEWEST || cells.length > MOST_CELLS || cells.some((cell) => tidy(cell.textContent).length > LONGEST_CELL || cell.querySelector('p,div,h1,h2,h3,h4,h5,h6,input'))) return false;
  const rows = [...Map.groupBy(cells, (cell) => Math.round(cell.getBoundingClientRect().top / 4)).values()];
  const [head, ...body] = rows;
  const linesUp = (/** @type {Element[]} */ row) => row.length === head.length && row.every((cell, at) => Math.abs(cell.getBoundingClientRect().left - head[at].getBoundingClientRect().left) < 2);
  // Columns of links under their titles are lists.
  const hasData = body.flat().some((cell) => /\d/.test(cell.textContent ?? '')) && !body.flat().every((cell) => cell.matches('a,button') || cell.querySelector('a,button'));
  return head.length >= FEWEST && rows.length >= FEWEST && body.every(linesUp) && hasData && head.every((cell) => /\p{L}/u.test(cell.textContent ?? '') && isBold(cell)) && !body.flat().every(isBold);
}

/** @type {(block: Element) => boolean} Its lines have gaps that end in the same columns. */
function isSpacedOut(block) {
  const lines = (block.textContent ?? '').split('\n').filter((line) => /[\p{L}\d]/u.test(line));
  const starts = lines.map((line) => [...line.matchAll(/\S(?: {2,}|\t+)(?=\S)/g)].map((gap) => (gap[0].includes('\t') ? 'tab' : gap.index + gap[0].length)));
  const isCode = lines.some((line) => /[{};=<>#]|--|\/\//.test(line));
  return !isCode && lines.length >= FEWEST && starts[0].length >= FEWEST - 1 && starts.every((own) => String(own) === String(starts[0]));
}

/** @type {Probe} */
export function probe() {
  const boxes = [...exposed()].filter((own) => (own.childElementCount >= FEWEST || own.localName === 'pre') && isJudged(own) && !own.closest(SPOKEN_FOR) && !own.querySelector('table,code,[role=row]'));
  const looksIt = (/** @type {Element} */ box) => (box.localName === 'pre' ? isSpacedOut(box) : formsTable([...box.children]) || formsTable([...box.children].flatMap((row) => [...row.children])));
  return outermost(boxes.filter(looksIt)).map((element) => ({ element, detail: 'This looks like a table, and is not one' }));
}
