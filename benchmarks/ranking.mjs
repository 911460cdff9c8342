// How often the craft score ranks a real site above a damaged copy of it. Usage: [tuning | held-out]
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { binary, site, timed } from './common.mjs';

/** @type {Record<string, string[]>} */
const HALVES = {
  tuning: ['agency', 'grayscale', 'resume', 'one-page-wonder', 'material-kit', 'argon', 'sb-admin-2', 'paper', 'adminator', 'material-dashboard'],
  'held-out': ['freelancer', 'clean-blog', 'stylish-portfolio', 'shop-item', 'now-ui', 'blk', 'tabler', 'soft-ui', 'argon-dashboard', 'sb-admin'],
};

const HEADINGS = 'h1,h2,h3,h4,h5,h6';
const TEXT = `${HEADINGS},p,li,td,th,a,label,button,span`;
const BLOCKS = `${HEADINGS},p,ul,table,form,section,.card,.btn`;

/**
 * Rules that give elements one of some values, by their place among their siblings and their parent's.
 * @param {string} selectors
 * @param {string[]} blocks
 */
const scattered = (selectors, blocks) => [...Array(15).keys()]
  .map((at) => `:nth-child(3n+${at % 3}) > :is(${selectors}):nth-child(5n+${at % 5}) { ${blocks[(at * 7 + 3) % blocks.length]} }`).join('\n');

/** @type {Record<string, string>} Every declaration is made important. */
const DAMAGES = {
  'cramped leading': 'body * { line-height: 0.95; }',
  'loose leading': `:is(${HEADINGS},p,li,td) { line-height: 2.8; }`,
  'clashing colours': scattered(`${HEADINGS},p,a,td`, ['color: #e6007e;', 'color: #00a000;', 'color: #ff6a00;', 'color: #2020ff;'])
    + scattered('section,.card,.btn', ['background: #ffe600;', 'background: #00e5ff;', 'background: #b6ff00;', 'background: #ff9ad5;']),
  'washed-out text': `:is(${TEXT}) { color: color-mix(in srgb, currentcolor 35%, transparent); }`,
  'random spacing': scattered(BLOCKS, [3, 41, 0, 67, 13, 29].map((own, at, all) => `margin-top: ${own}px; margin-bottom: ${all[(at + 2) % 6]}px;`)),
  'no spacing': 'body * { margin-top: 0; margin-bottom: 0; padding: 0; }',
  'tiny text': ':is(p,li,td,th,a,label,button,span) { font-size: 9.5px; }',
  'random sizes': scattered(TEXT, [11, 23, 15, 27, 13, 19].map((own) => `font-size: ${own}px;`)),
  'flat headings': `:is(${HEADINGS}), :is(${HEADINGS}) * { font-size: 1rem; font-weight: 400; text-transform: none; }`,
  'mixed typefaces': scattered(TEXT, ['serif', 'monospace', 'cursive', 'fantasy'].map((own) => `font-family: ${own};`)),
  misalignment: scattered(BLOCKS, ['margin-left: 37px; text-align: left;', 'text-align: right;', 'margin-left: 11px; text-align: center;', 'margin-left: -9px;']),
  'mismatched boxes': scattered('.btn,button,.card,li,.row > *', ['border-radius: 0; border: 3px solid; padding: 2px;', 'border-radius: 14px; box-shadow: 6px 6px 0 #000; padding: 19px;', 'border-radius: 3px; border: 1px dashed; padding: 9px 30px;']),
};

let [right, pairs] = [0, 0];
for (const name of HALVES[process.argv[2]] ?? Object.values(HALVES).flat()) {
  const { top, root, pages } = site(name);
  const page = pages.find((own) => /\/(index|dashboard|landing(-page)?)\.html$/.test(own)) ?? pages[0];
  const html = readFileSync(join(root, page), 'utf8');
  /** @type {(css: string) => Promise<Record<string, number>>} The craft score reads no rule's findings, so one cheap rule will do. */
  const scores = async (css) => {
    writeFileSync(join(root, page), html.replace('</head>', `<style>${css.replaceAll(';', ' !important;')}</style></head>`));
    return (await timed(binary, ['explore', top, '--score', '--page', page, '--select', 'layout/stretched-image', '--states', 'off', '--offline', '--format', 'json'])).result.metrics;
  };
  const [original, wrong] = [await scores(''), /** @type {string[]} */ ([])];
  for (const [damage, css] of Object.entries(DAMAGES)) {
    const damaged = await scores(css);
    if (process.env.VERBOSE) console.error(JSON.stringify({ name, damage, original, damaged }));
    if (damaged.craft_score >= original.craft_score) wrong.push(`${damage} (${damaged.craft_score.toFixed(1)})`);
  }
  [right, pairs] = [right + Object.keys(DAMAGES).length - wrong.length, pairs + Object.keys(DAMAGES).length];
  console.log(`${name}: ${original.craft_score.toFixed(1)}${wrong.length ? `; not above ${wrong.join(', ')}` : ''}`);
  rmSync(top, { recursive: true });
}
console.log(`The original ranks higher in ${right} of ${pairs} pairs.`);
