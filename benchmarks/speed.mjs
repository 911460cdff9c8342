// `review` beside the checkers that it replaces, and beside itself with a warm cache, on sb-admin-2.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { OFFLINE, browser, designLoop, emptyCache, install, median, packages, serve, site, timed } from './common.mjs';

const ROUNDS = 3;
install('@axe-core/playwright@4.14.1', 'playwright-core@1.66.1', 'pa11y-ci@4.1.1');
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

/** @type {Record<string, unknown>} */
const results = {};

/** @type {(isCold: boolean, ...words: string[]) => () => Promise<number>} Fails if two runs find different things. */
const review = (isCold, ...words) => async () => {
  if (isCold) emptyCache(top);
  const { seconds, result } = await designLoop(['review', top, '--viewport', 'desktop', ...words], pages.length);
  const found = [result.states, result.findings];
  if (!isDeepStrictEqual(results[words.join()] ??= found, found)) throw new Error(`two reviews with "${words.join(' ')}" differ`);
  return seconds;
};

/** @type {Record<string, () => Promise<number>>} */
const RUNS = {
  "axe's rules at rest": review(true, '--select', 'axe'),
  'every rule at rest': review(true),
  'at rest again': review(false),
  'every rule in all states': review(true, '--states', 'auto'),
  'in all states again': review(false, '--states', 'auto'),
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
/** @type {(name: string, other: string) => string} */
const ratio = (name, other) => (median(times[name]) / median(times[other])).toFixed(2);
for (const [at, name] of Object.keys(RUNS).entries()) {
  const again = name.endsWith('again') ? `, ${ratio(name, Object.keys(RUNS)[at - 1])} of the first run` : '';
  console.log(`${name}: ${median(times[name]).toFixed(1)} s, ${ratio(name, '@axe-core/playwright')} of @axe-core/playwright, ${ratio(name, 'pa11y-ci')} of pa11y-ci${again}`);
}
close();
