// Measures the dark-pattern rules on labelled shop texts, each a plain paragraph, with warnings counted.
//   node benchmarks/shop-texts.mjs FILE.tsv [tuning | held-out]
// The file has the columns `text` and `label`, as that of Yada et al. 2022 does. A text's hash decides its half.
import { createHash } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { designLoop, install } from './common.mjs';

const [file, half = 'held-out'] = process.argv.slice(2);
if (!file || !['tuning', 'held-out'].includes(half)) throw new Error('Name the file of texts, and then `tuning` or `held-out`.');
/** @type {{text: string, label: string}[]} */
const all = install('d3-dsv@2')('d3-dsv').tsvParse(readFileSync(file, 'utf8'));
const rows = all.filter(({ text }) => createHash('sha256').update(text).digest()[0] % 2 === Number(half === 'held-out'));

const top = mkdtempSync(join(tmpdir(), 'shop-texts-'));
// A page each, so that no text is another's surroundings.
rows.forEach(({ text }, index) => writeFileSync(join(top, `${index}.html`), `<!doctype html><html lang="en"><meta charset="utf-8"><title>Shop</title><p>${text.replace(/[&<]/g, (own) => `&#${own.charCodeAt(0)};`)}</p>`));
writeFileSync(join(top, 'design-config.yaml'), JSON.stringify({ site: { viewports: ['desktop'], pages: rows.map((_, index) => `/${index}.html`) } }));
const { result } = await designLoop(['review', top, '--select', 'dark-pattern'], rows.length);
rmSync(top, { recursive: true });

const flagged = new Set(result.findings.flatMap((/** @type {{occurrences: {page: string}[]}} */ own) => own.occurrences.map(({ page }) => parseInt(page.slice(1)))));
const count = (/** @type {boolean} */ isFlagged, /** @type {string} */ label) => rows.filter((row, index) => flagged.has(index) === isFlagged && row.label === label).length;
const [hits, falseAlarms, misses] = [count(true, '1'), count(true, '0'), count(false, '1')];
if (half === 'tuning') rows.forEach(({ text, label }, index) => flagged.has(index) !== (label === '1') && console.log(label === '1' ? 'missed' : 'false ', text.slice(0, 400)));
console.log(`${rows.length} texts: ${hits} found, ${misses} missed, ${falseAlarms} false. Precision ${(hits / (hits + falseAlarms)).toFixed(3)}, F1 ${(2 * hits / (2 * hits + falseAlarms + misses)).toFixed(3)}.`);
