// `review` and `fix` beside the checkers that they replace, on sb-admin-2. Usage: [--no-lighthouse]
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { OFFLINE, browser, designLoop, install, lighthouse, packages, serve, site, timed } from './common.mjs';

const ROUNDS = 3;
install('@axe-core/playwright@4.14.1', 'playwright-core@1.66.1', 'pa11y-ci@4.1.1', 'lighthouse@12.8.2');
const { top, root, pages } = site('sb-admin-2');
const { origin, close } = await serve(root);
const urls = pages.map((page) => origin + page);

const pa11yConfig = join(packages, 'pa11y.json');
writeFileSync(pa11yConfig, JSON.stringify({
  urls,
  // In an incognito context most pages fail at once, and so look quick.
  defaults: { runners: ['axe'], concurrency: 2, useIncognitoBrowserContext: false, viewport: { width: 1440, height: 900 }, chromeLaunchConfig: { executablePath: browser, args: ['--no-sandbox', OFFLINE] } },
}));

/** @type {(name: string, seen: number, seconds: number) => number} */
const whole = (name, seen, seconds) => {
  if (seen !== pages.length) throw new Error(`${name} measured ${seen} of ${pages.length} pages`);
  return seconds;
};

/** @type {Record<string, () => Promise<number>>} */
const RUNS = {
  'review --select axe': async () => (await designLoop(['review', top, '--viewport', 'desktop', '--select', 'axe'], pages.length)).seconds,
  review: async () => (await designLoop(['review', top, '--viewport', 'desktop'], pages.length)).seconds,
  '@axe-core/playwright': async () => {
    const { seconds, result } = await timed('node', [`${import.meta.dirname}/axe-peer.mjs`, '1440x900', ...urls]);
    return whole('@axe-core/playwright', Object.keys(result).length, seconds);
  },
  'pa11y-ci': async () => {
    const { seconds, result } = await timed(join(packages, 'node_modules/.bin/pa11y-ci'), ['--json', '--threshold', '100000', '--config', pa11yConfig]);
    return whole('pa11y-ci', Object.values(result.results).filter((issues) => issues.every((/** @type {{code?: string}} */ issue) => issue.code)).length, seconds);
  },
};

/** @type {Record<string, number[]>} */
const times = {};
for (let round = 0; round < ROUNDS; round++) {
  for (const [name, run] of Object.entries(RUNS)) (times[name] ??= []).push(await run());
}
/** @type {(name: string) => number} */
const median = (name) => times[name].sort((a, b) => a - b)[ROUNDS >> 1];
const peer = Math.min(median('@axe-core/playwright'), median('pa11y-ci'));
for (const name of Object.keys(RUNS)) console.log(`${name}: ${median(name).toFixed(1)} s, ${(median(name) / peer).toFixed(2)} of the faster peer`);

if (!process.argv.includes('--no-lighthouse')) {
  const fix = (await designLoop(['fix', top], pages.length)).seconds;
  let pass = 0;
  for (const url of urls) pass += (await lighthouse(url)).seconds;
  console.log(`fix: ${fix.toFixed(1)} s; Lighthouse: ${pass.toFixed(1)} s; ratio ${(fix / pass).toFixed(2)}`);
}
close();
