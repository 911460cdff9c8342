// Scores design-loop on the test cases of the W3C's approved ACT rules.
//   git clone https://github.com/w3c/wcag-act-rules && node benchmarks/act.mjs wcag-act-rules [RULE...]
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { binary, timed } from './common.mjs';

/** Where the cases expect their assets. */
const HOME = '/WAI/content-assets/wcag-act-rules';

/** @typedef {{ruleId: string, ruleName: string, approved?: boolean, expected: string, testcaseTitle: string, relativePath: string, ruleAccessibilityRequirements: Record<string, {forConformance?: boolean, secondary?: unknown}> | null}} Case */
/** @typedef {{id: string, wcag: string[], act: string[]}} Rule */

const [clone, ...chosen] = process.argv.slice(2);
if (!clone) throw new Error('Name a clone of github.com/w3c/wcag-act-rules.');
const source = join(clone, 'content-assets/wcag-act-rules');
/** @type {Case[]} */
const cases = JSON.parse(readFileSync(join(source, 'testcases.json'), 'utf8')).testcases.filter((/** @type {Case} */ own) => own.approved && (!chosen.length || chosen.includes(own.ruleId)));
/** @type {Rule[]} */
const rules = JSON.parse(execFileSync(binary, ['rules', '--format', 'json']).toString());
const answering = (/** @type {string} */ id) => rules.filter((rule) => rule.act.includes(id));
const pageOf = (/** @type {Case} */ own) => `${HOME}/${own.relativePath}`;

/** @type {(own: Case) => string[]} The success criteria that a failure of its rule fails. */
const criteriaOf = (own) => Object.entries(own.ruleAccessibilityRequirements ?? {}).filter(([key, need]) => /^wcag2\d:/.test(key) && need.forConformance && !need.secondary).map(([key]) => key.split(':')[1]);

/**
 * @param {Case[]} some
 * @param {string} level
 * @returns {Promise<{pages: {path: string, measured: boolean}[], findings: {rule: string, result: string, occurrences: {page: string}[]}[]}>}
 */
async function review(some, level) {
  if (!some.length) return { pages: [], findings: [] };
  const top = mkdtempSync(join(tmpdir(), 'act-'));
  for (const part of ['test-assets', ...some.map((own) => own.relativePath)]) cpSync(join(source, part), join(top, HOME, part), { recursive: true });
  writeFileSync(join(top, 'design-config.yaml'), JSON.stringify({ wcag: level, site: { root: '.', pages: [...new Set(some.map(pageOf))], viewports: ['desktop'] } }));
  const { result } = await timed(binary, ['review', top, '--offline', '--states', 'off', '--format', 'json']);
  rmSync(top, { recursive: true });
  return result;
}

// A rule of level AAA is tried at that level, and every other with the defaults.
const AAA = ['1.4.6', '2.2.4', '3.2.5'];
const isStrict = (/** @type {Case} */ own) => criteriaOf(own).some((criterion) => AAA.includes(criterion));
const answered = cases.filter((own) => answering(own.ruleId).length);
const reports = [await review(answered.filter((own) => !isStrict(own)), 'AA'), await review(answered.filter(isStrict), 'AAA')];
const measured = new Set(reports.flatMap((report) => report.pages.filter((page) => page.measured).map((page) => page.path)));
const findings = reports.flatMap((report) => report.findings);

/** @type {(own: Case) => {outcome: string, criteria: string[]}} A warning counts as a failure, for us and against us. */
function outcomeOf(own) {
  const found = answering(own.ruleId).flatMap((rule) => findings.filter((each) => each.rule === rule.id && each.occurrences.some(({ page }) => page === pageOf(own))).map(({ result }) => ({ result, rule })));
  const failed = found.filter(({ result }) => result !== 'cannot_verify');
  const outcome = !measured.has(pageOf(own)) ? 'untested' : failed.length ? 'failed' : found.length ? 'cannot tell' : 'passed';
  return { outcome, criteria: failed.flatMap(({ rule }) => rule.wcag) };
}

/** @type {(all: Case[]) => string[]} What keeps a rule from being consistent, as the W3C defines that. */
function objections(all) {
  if (!answering(all[0].ruleId).length) return ['no rule answers it'];
  const results = all.map((own) => ({ own, ...outcomeOf(own) }));
  const wrong = results.filter(({ own, outcome }) => outcome === 'untested' || (outcome !== 'cannot tell' && (outcome === 'failed') !== (own.expected === 'failed')));
  const reported = results.flatMap(({ criteria }) => criteria);
  return [
    ...wrong.map(({ own, outcome }) => `${own.testcaseTitle} is ${outcome}`),
    ...results.some(({ outcome }) => outcome === 'failed') ? [] : ['nothing fails'],
    ...criteriaOf(all[0]).filter((criterion) => !reported.includes(criterion)).map((criterion) => `${criterion} is not reported`),
  ];
}

const ids = [...new Set(cases.map((own) => own.ruleId))];
let consistent = 0;
for (const id of ids) {
  const all = cases.filter((own) => own.ruleId === id);
  const against = objections(all);
  consistent += Number(!against.length);
  console.log(`${id} ${against.length ? 'NO ' : 'yes'} ${all[0].ruleName}${against.length ? `: ${against.join('; ')}` : ''}`);
}
console.log(`Consistent with ${consistent} of ${ids.length} rules, on ${cases.length} cases.`);
