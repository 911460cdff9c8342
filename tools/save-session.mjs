// Signs in with Playwright, and saves its storageState. Usage: URL PASSWORD FILE
import { chromium } from 'playwright-core';
import { executablePath } from './browser.mjs';

const [url, password, path] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();
await page.goto(url);
await page.getByLabel('Password').fill(password);
await page.getByRole('button').click();
await page.waitForURL('**/account/');
await page.context().storageState({ path });
await browser.close();
