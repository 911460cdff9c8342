// How time and memory grow with ten times the pages, states or elements. Linux only. Usage: [pages | states | elements]...
import { execSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { commitAll, designLoop, emptyCache, median } from './common.mjs';

const ROUNDS = Number(process.env.ROUNDS ?? 3);
/** @type {(count: number, each: (at: number) => string) => string} */
const many = (count, each) => [...Array(count).keys()].map(each).join('\n');
/** @type {(at: number) => string} Controls that differ only in a number are taken for one. */
const word = (at) => [...String(at)].map((digit) => 'bdfgklmnpr'[Number(digit)]).join('a');

/** @type {Record<string, {few: number, pages: (count: number) => string[], states: string}>} Each page is the example's order page, with this after its heading. */
const KINDS = {
  pages: { few: 50, states: 'off', pages: (count) => [...Array(count).keys()].map((at) => `<p>${at}</p>`) },
  states: { few: 10, states: 'auto', pages: (count) => [...Array(count / 10).keys()].map((page) => many(10, (at) => `<details><summary>On ${word(page * 10 + at)}</summary><p>About ${word(page * 10 + at)}.</p></details>`)) },
  elements: { few: 500, states: 'off', pages: (count) => [many(count / 4, (at) => `<section><h2>Loaf ${at}</h2><p>Baked daily. <a href="index.html">About loaf ${at}</a></p></section>`)] },
};

/** @type {(kind: string, count: number) => Promise<number>} */
async function review(kind, count) {
  const [top, added, peak] = [mkdtempSync(join(tmpdir(), `scale-${count}-`)), KINDS[kind].pages(count), { ours: 0, browser: 0 }];
  cpSync(`${import.meta.dirname}/../examples/bakery`, top, { recursive: true });
  const page = readFileSync(join(top, 'order.html'), 'utf8');
  for (const [at, markup] of added.entries()) writeFileSync(join(top, `page-${at}.html`), page.replace('</h1>', `</h1>${markup}`));
  writeFileSync(join(top, 'design-config.yaml'), 'site: {viewports: [desktop], pages: ["/page-*"]}');
  commitAll(top);
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    emptyCache(top);
    const { seconds, result } = await designLoop(['review', top, '--states', KINDS[kind].states], added.length, (pid) => {
      const processes = execSync('ps -eo pid=,rss=,args=').toString().trim().split('\n').map((line) => line.trim().split(/\s+/));
      /** @type {(test: (fields: string[]) => boolean) => number} */
      const megabytes = (test) => Math.round(processes.filter(test).reduce((sum, fields) => sum + Number(fields[1]), 0) / 1024);
      peak.ours = Math.max(peak.ours, megabytes(([own]) => Number(own) === pid));
      peak.browser = Math.max(peak.browser, megabytes((fields) => /chrom/.test(fields[2] ?? '')));
    });
    if (kind === 'states' && result.states.length < count) throw new Error(`${result.states.length} of ${count} states were opened`);
    times.push(seconds);
  }
  console.log(`${count} ${kind}: ${median(times).toFixed(1)} s; at most ${peak.ours} MB ours, ${peak.browser} MB the browser's`);
  rmSync(top, { recursive: true });
  return median(times);
}

for (const kind of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(KINDS)) {
  const few = await review(kind, KINDS[kind].few);
  console.log(`${kind}: ratio ${(await review(kind, KINDS[kind].few * 10) / few).toFixed(1)}`);
}
