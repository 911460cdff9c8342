// What the search for states costs on sb-admin-2, and whether it finds the same each time.
import { binary, designLoop, site, timed } from './common.mjs';

const ROUNDS = 3;
const { top, pages } = site('sb-admin-2');
/** @type {number[]} */
const ratios = [];
const results = new Set();
for (let round = 0; round < ROUNDS; round++) {
  const off = await designLoop(['review', top], pages.length);
  const { seconds, result } = await timed(binary, ['review', top, '--offline', '--format', 'json']);
  if (!result.states.length) throw new Error('no state was found');
  results.add(JSON.stringify([result.states, result.findings]));
  ratios.push(seconds / off.seconds);
  console.log(`${result.states.length} states: ${seconds.toFixed(1)} s; with --states off: ${off.seconds.toFixed(1)} s`);
}
console.log(`Median ratio: ${ratios.sort((a, b) => a - b)[ROUNDS >> 1].toFixed(2)}`);
if (results.size > 1) throw new Error('the rounds found different states or findings');
