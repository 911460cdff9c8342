// How much of a site's weighted WCAG violations `fix` removes, by an axe-core run of its own. Usage: [SITE...]
import { SITES, designLoop, install, serve, site, timed } from './common.mjs';

const WEIGHTS = ['minor', 'moderate', 'serious', 'critical'];
install('@axe-core/playwright@4.14.1', 'playwright-core@1.66.1');
process.env.SETTLE = '1';

/** @typedef {Map<string, {weight: number, violations: number, incomplete: number}>} Tally By viewport, page and rule. */

/** @type {(origin: string, pages: string[]) => Promise<Tally>} */
async function tally(origin, pages) {
  /** @type {Tally} */
  const counts = new Map();
  for (const size of ['1440x900', '390x844']) {
    const { result } = await timed('node', [`${import.meta.dirname}/axe-peer.mjs`, size, ...pages.map((page) => origin + page)]);
    if (Object.keys(result).length !== pages.length) throw new Error('axe-core did not measure every page');
    for (const [url, outcomes] of Object.entries(result)) {
      for (const outcome of /** @type {const} */ (['violations', 'incomplete'])) {
        for (const { id, impact, tags, count } of outcomes[outcome]) {
          if (!tags.some((/** @type {string} */ tag) => /^wcag2\d?aa?$/.test(tag))) continue;
          const key = `${size} ${url} ${id}`;
          counts.set(key, { weight: WEIGHTS.indexOf(impact) + 1, violations: 0, incomplete: 0, ...counts.get(key), [outcome]: count });
        }
      }
    }
  }
  return counts;
}

/**
 * A violation that axe-core could decide in `earlier`, and now cannot, still weighs.
 * @type {(now: Tally, earlier: Tally) => number}
 */
function weigh(now, earlier) {
  let sum = 0;
  for (const [key, { weight, violations, incomplete }] of now) {
    const then = earlier.get(key) ?? { violations: 0, incomplete: 0 };
    const hidden = Math.min(then.violations - violations, incomplete - then.incomplete);
    sum += weight * (violations + Math.max(0, hidden));
  }
  return sum;
}

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SITES)) {
  const { top, root, pages } = site(name);
  const { origin, close } = await serve(root);
  const first = await tally(origin, pages);
  await designLoop(['fix', top, '--apply'], pages.length);
  const [before, after] = [weigh(first, first), weigh(await tally(origin, pages), first)];
  const again = (await designLoop(['fix', top, '--apply', '--reset'], pages.length)).result.changes.length;
  console.log(`${name}: ${pages.length} pages, weight ${before} -> ${after}, ${(100 - 100 * after / before).toFixed(1)}% repaired, ${again} changes in a second run; in ${top}`);
  close();
}
