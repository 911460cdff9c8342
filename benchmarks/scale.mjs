// How time and memory grow with the number of pages, on copies of the example site's order page. Linux only.
import { execSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { commitAll, designLoop, timed, binary } from './common.mjs';

/** @param {number} count */
function siteOf(count) {
  const top = mkdtempSync(join(tmpdir(), `scale-${count}-`));
  cpSync(`${import.meta.dirname}/../examples/bakery`, top, { recursive: true });
  const page = readFileSync(join(top, 'order.html'), 'utf8');
  for (let number = 3; number <= count; number++) writeFileSync(join(top, `page-${number}.html`), page.replace('</h1>', ` ${number}</h1>`));
  writeFileSync(join(top, 'design-config.yaml'), 'site: {viewports: [desktop]}');
  commitAll(top);
  return top;
}

/** @param {number} count */
async function review(count) {
  const [top, peak] = [siteOf(count), { ours: 0, browser: 0 }];
  const { seconds, result } = await designLoop(['review', top], count, (pid) => {
    const processes = execSync('ps -eo pid=,rss=,args=').toString().trim().split('\n').map((line) => line.trim().split(/\s+/));
    /** @type {(test: (fields: string[]) => boolean) => number} */
    const megabytes = (test) => Math.round(processes.filter(test).reduce((sum, fields) => sum + Number(fields[1]), 0) / 1024);
    peak.ours = Math.max(peak.ours, megabytes(([own]) => Number(own) === pid));
    peak.browser = Math.max(peak.browser, megabytes((fields) => /chrom/.test(fields[2] ?? '')));
  });
  console.log(`review of ${count} pages: ${seconds.toFixed(1)} s; at most ${peak.ours} MB ours, ${peak.browser} MB the browser's`);
  return { top, seconds, result };
}

/** @param {number} count */
async function editOnePage(count) {
  const top = siteOf(count);
  const file = join(top, 'page-3.html');
  writeFileSync(file, readFileSync(file, 'utf8').replace('</h1>', '</h1><p style="color: #aaa">New.</p>'));
  commitAll(top);
  const { seconds, result } = await designLoop(['fix', top, '--base', 'HEAD~'], 1);
  if (result.changes.length !== 1) throw new Error('the new fault was not fixed');
  rmSync(top, { recursive: true });
  return seconds;
}

const [few, many] = [await editOnePage(10), await editOnePage(1000)];
console.log(`one page edited: ${few.toFixed(1)} s among 10, ${many.toFixed(1)} s among 1000; ratio ${(many / few).toFixed(2)}`);
const [hundred, thousand] = [await review(100), await review(1000)];
console.log(`ratio ${(thousand.seconds / hundred.seconds).toFixed(2)}`);

const reports = [];
for (const index of [1, 2, 3, 4]) {
  reports.push(`${hundred.top}-${index}.json`);
  writeFileSync(reports[index - 1], JSON.stringify((await timed(binary, ['review', hundred.top, '--offline', '--states', 'off', '--format', 'json', '--shard', `${index}/4`])).result));
}
const merged = (await designLoop(['merge', ...reports], 100)).result;
console.log(`four shards merged equal one run: ${isDeepStrictEqual({ ...merged, duration_seconds: 0 }, { ...hundred.result, duration_seconds: 0 })}`);
