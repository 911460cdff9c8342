// How many small harms, each added to an honest fix, the proof refuses, and how many honest fixes it keeps. Usage: [SITE...]
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { site } from './common.mjs';

/** @type {Record<string, [string, string]>} The page that is reviewed, and one that is not. */
const PAGES = {
  'sb-admin-2': ['/index.html', '/login.html'],
  'sb-admin': ['/index.html', '/register.html'],
  'clean-blog': ['/contact.html', '/post.html'],
  backstrap: ['/blank.html', '/login.html'],
  paper: ['/examples/user.html', '/examples/typography.html'],
  freelancer: ['/index.html', ''],
};

/** @typedef {{kind: string, by_model: boolean, fix: string, victim: string, why: string | null, is_ineffective: boolean, site: string}} Result */

/** @type {(name: string) => Result[]} */
function run(name) {
  const { top, root } = site(name);
  const others = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter((file) => file.endsWith('.html') && !PAGES[name].includes(`/${file}`));
  for (const file of others) rmSync(join(root, file));
  const config = JSON.parse(readFileSync(join(top, 'design-config.yaml'), 'utf8'));
  writeFileSync(join(top, 'design-config.yaml'), JSON.stringify({ site: { ...config.site, pages: [PAGES[name][0]], viewports: ['desktop'], states: 'off' }, budget: { minutes: 120 } }));
  const env = { ...process.env, MUTANTS_SITE: top, MUTANTS_SEED: `${process.env.SEED ?? 1} ${name}` };
  const printed = execFileSync('cargo', ['test', '--quiet', '--lib', 'mutants', '--', '--ignored', '--nocapture'], { env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
  rmSync(top, { recursive: true });
  const results = printed.split('\n').filter((line) => line.startsWith('{')).map((line) => ({ ...JSON.parse(line), site: name }));
  for (const { kind, by_model: byModel, fix, victim, why, is_ineffective: isIneffective } of results) {
    const as = byModel ? "a model's" : "a rule's";
    if (kind === 'honest' && why) console.log(`${name}: ${isIneffective ? 'fell short' : 'refused'} as ${as}: ${fix}: ${why}`);
    if (kind !== 'honest' && !why) console.log(`${name}: SURVIVED: ${kind}, of ${victim}, in ${as} fix: ${fix}`);
  }
  return results;
}

const results = (process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PAGES)).flatMap(run);
/** @type {(all: Result[], holds: (own: Result) => unknown) => string} */
const share = (all, holds) => `${all.filter(holds).length} of ${all.length} (${(100 * all.filter(holds).length / all.length).toFixed(1)}%)`;
const mutants = results.filter(({ kind }) => kind !== 'honest');
console.log(`Mutants refused: ${share(mutants, ({ why }) => why)}, of ${new Set(mutants.map(({ kind }) => kind)).size} kinds`);
for (const byModel of [false, true]) {
  // One that does not mend its fault is no fix.
  const honest = results.filter((own) => own.kind === 'honest' && own.by_model === byModel && !own.is_ineffective);
  console.log(`Honest fixes kept as ${byModel ? "a model's" : "a rule's"}: ${share(honest, ({ why }) => !why)}`);
}
