import { tidy } from '../../../observe/page/elements.js';
import { exposed } from '../../../observe/page/exposure.js';
import { backdropOf } from '../../../observe/page/paint.js';

const LONGEST_CELL = 120;

/** @type {(cell: Element) => string} */
function lookOf(cell) {
  const inner = [...cell.querySelectorAll('*')].findLast((own) => tidy(own.textContent) === tidy(cell.textContent)) ?? cell;
  return `${Number(getComputedStyle(inner).fontWeight) >= 600} ${backdropOf(cell).colors}`;
}

/** @type {Probe} */
export function probe() {
  return [...exposed()].flatMap((element) => {
    if (!(element instanceof HTMLTableElement) || element.matches('[role=presentation],[role=none],[aria-hidden=true] *,pre *,code *')) return [];
    const rows = [...element.rows].map((row) => [...row.cells]).filter((cells) => cells.length > 1);
    const isLayout = element.querySelector('table,pre,form,h1,h2,h3,ul,input:not([type=checkbox]),textarea') || rows.flat().some((cell) => tidy(cell.textContent).length > LONGEST_CELL);
    const hasHeaders = [...element.querySelectorAll('th,[role$=header],[scope],[headers]')].some((own) => tidy(own.textContent));
    if (rows.length < 3 || isLayout || hasHeaders || rows.flat().filter((cell) => tidy(cell.textContent)).length < rows.flat().length * 0.7) return [];
    const [head, ...body] = rows;
    const isWorded = head.slice(1).every((cell) => /\p{L}/u.test(cell.textContent ?? ''));
    const isDrawnApart = isWorded && (Boolean(element.tHead) || head.every((cell, at) => body.every((row) => !row[at] || lookOf(row[at]) !== lookOf(cell))));
    // Two plain columns read well enough from left to right.
    if (!isDrawnApart && head.length < 3) return [];
    return { element, detail: isDrawnApart ? 'The first row of this table looks like headers, but has no <th>' : 'This table has no header cells', advisory: !isDrawnApart };
  });
}
