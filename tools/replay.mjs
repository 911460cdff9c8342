// Plays a recording with Chrome's own player, and prints the text that it ends on. Usage: FILE
import fs from 'node:fs';
import { createRunner, parse, PuppeteerRunnerExtension } from '@puppeteer/replay';
import puppeteer from 'puppeteer-core';
import { executablePath } from './browser.mjs';

const browser = await puppeteer.launch({ executablePath, headless: 'shell', args: process.getuid() === 0 ? ['--no-sandbox'] : [] });
const page = await browser.newPage();
const runner = await createRunner(parse(JSON.parse(fs.readFileSync(process.argv[2], 'utf8'))), new PuppeteerRunnerExtension(browser, page, { timeout: 60000 }));
await runner.run();
console.log(await page.$eval('body', (body) => body.innerText));
await browser.close();
