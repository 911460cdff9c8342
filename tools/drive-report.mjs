// Uses an HTML report in a real browser, and prints what it showed. Usage: FILE RULE
import { execSync } from 'node:child_process';
import { chromium } from 'playwright-core';

const [file, rule] = process.argv.slice(2);
const executablePath = process.env.DESIGN_LOOP_BROWSER
  ?? execSync('command -v chromium-headless-shell || command -v google-chrome || command -v chromium').toString().trim();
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
