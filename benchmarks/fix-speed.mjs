// How long `fix` takes beside a cold `review`, both with their defaults. Usage: [SITE...]
import { rmSync } from 'node:fs';
import { SITES, designLoop, emptyCache, median, site } from './common.mjs';

const ROUNDS = Number(process.env.ROUNDS ?? 3);

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SITES).slice(0, 5)) {
  const { top, pages } = site(name);
  /** @type {number[]} */
  const ratios = [];
  for (let round = 0; round < ROUNDS; round++) {
    emptyCache(top);
    const review = await designLoop(['review', top, '--states', 'auto'], pages.length);
    emptyCache(top);
    const fix = await designLoop(['fix', top, '--states', 'auto'], pages.length);
    ratios.push(fix.seconds / review.seconds);
    console.log(`${name}: review ${review.seconds.toFixed(1)} s, fix ${fix.seconds.toFixed(1)} s for ${fix.result.changes.length} changes in ${fix.result.iterations} iterations`);
  }
  console.log(`${name}: median ratio ${median(ratios).toFixed(1)}`);
  rmSync(top, { recursive: true });
}
