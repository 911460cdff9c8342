// @axe-core/playwright with two workers, as a team would script it. Usage: WIDTHxHEIGHT URL...
import { createRequire } from 'node:module';
import { OFFLINE, browser, packages } from './common.mjs';

const installed = createRequire(`${packages}/`);
const { AxeBuilder } = installed('@axe-core/playwright');
const [size, ...urls] = process.argv.slice(2);
const [width, height] = size.split('x').map(Number);
const chromium = await installed('playwright-core').chromium.launch({ executablePath: browser, args: [OFFLINE] });

/** @type {Record<string, {violations: object[], incomplete: object[]}>} */
const found = {};
/** @type {(rule: any) => object} */
const counted = ({ id, impact, tags, nodes }) => ({ id, impact, tags, count: nodes.length });
await Promise.all([1, 2].map(async () => {
  const page = await (await chromium.newContext({ viewport: { width, height } })).newPage();
  for (let url = urls.shift(); url; url = urls.shift()) {
    await page.goto(url);
    if (process.env.SETTLE) await page.waitForTimeout(1000);
    const { violations, incomplete, passes } = await new AxeBuilder({ page }).options({ rules: { 'target-size': { enabled: true } } }).analyze();
    if (passes.length) found[url] = { violations: violations.map(counted), incomplete: incomplete.map(counted) };
  }
}));
await chromium.close();
console.log(JSON.stringify(found));
