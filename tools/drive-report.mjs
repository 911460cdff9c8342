// Uses an HTML report in a real browser, and prints what it showed. Usage: FILE RULE
import { chromium } from 'playwright-core';
import { executablePath } from './browser.mjs';

const [file, rule] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();
const seen = { errors: [], requests: [] };
page.on('pageerror', (error) => seen.errors.push(error.message));
page.on('request', (request) => seen.requests.push(request.url().split(':')[0]));
await page.goto(`file://${file}`);

const shown = async () => [await page.locator('[data-finding]:visible').count(), await page.locator('[data-box]:visible').count()];
seen.all = await shown();
await page.getByLabel('Rule').selectOption(rule);
seen.filtered = await shown();
await page.getByRole('slider').first().fill('20');
seen.clip = await page.getByAltText('Before the change').first().evaluate((image) => image.ownerDocument.defaultView.getComputedStyle(image).clipPath);
seen.added = await page.locator('ins').allTextContents();
await browser.close();
console.log(JSON.stringify(seen));
