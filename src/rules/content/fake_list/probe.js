import { parentOf } from '../../../observe/page/elements.js';
import { exposed } from '../../../observe/page/exposure.js';
import { shownTexts } from '../../../observe/page/geometry.js';
import { outermost } from '../../../observe/page/roles.js';

const FEWEST_ITEMS = 3;
const MARK = /^(?:([•·●○■□▪◦‣・])\s*|([*–-])\s+|(\d{1,2})[.)]\s+)\S/;
const SPOKEN_FOR = 'ul,ol,dl,table,pre,code,textarea,h1,h2,h3,h4,h5,h6,button,a,label,summary,[role^=list],[role^=menu],[role^=tab],[contenteditable]';

/** @type {(lines: string[]) => RegExpMatchArray | undefined} The first mark of a run. */
function runIn(lines) {
  const marks = lines.map((line) => line.match(MARK));
  /** @type {(first: RegExpMatchArray, next: RegExpMatchArray | null, step: number) => boolean} */
  const follows = (first, next, step) => Boolean(next && (first[3] ? Number(next[3]) === Number(first[3]) + step : next[1] === first[1] && next[2] === first[2]));
  return marks.find((first, at) => first && at + FEWEST_ITEMS <= marks.length && marks.slice(at, at + FEWEST_ITEMS).every((next, step) => follows(first, next, step))) ?? undefined;
}

/** @type {Probe} */
export function probe() {
  const marked = shownTexts().filter((element) => [...element.childNodes].some((node) => node instanceof Text && MARK.test(node.data.trim())) && exposed().has(element) && !element.closest(SPOKEN_FOR));
  /** @type {(holder: Element) => RegExpMatchArray | undefined} */
  const runOf = (holder) => runIn(/** @type {HTMLElement} */ (holder).innerText.split('\n').map((line) => line.trim()).filter(Boolean));
  const families = [...Map.groupBy(marked, parentOf)].flatMap(([parent, own]) => (parent && own.length >= FEWEST_ITEMS ? parent : []));
  const inner = marked.filter(runOf);
  return outermost([...inner, ...families.filter((own) => runOf(own) && !inner.some((other) => own.contains(other)))]).map((element) => ({
    element, detail: `The lines from "${runOf(element)?.input?.slice(0, 40)}" on look like a list, and are not one`, advisory: !runOf(element)?.[1] && runOf(element)?.[2] !== '*',
  }));
}
