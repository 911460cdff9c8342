// Times a warm `check_changes`, through the official MCP client, against a full review of 20 pages of a real site.
import { readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { binary, git, install, site, timed } from './common.mjs';

const load = install('@modelcontextprotocol/sdk@1');
const [{ Client }, { StdioClientTransport }] = ['index', 'stdio'].map((own) => load(`@modelcontextprotocol/sdk/client/${own}.js`));

const { top, root } = site('tabler');
const pages = readdirSync(root).filter((own) => own.endsWith('.html') && own !== 'docs.html').sort().slice(0, 20).map((own) => `/${own}`);
writeFileSync(join(top, 'design-config.yaml'), JSON.stringify({ site: { root: 'dist', pages } }));
git(top, 'commit', '-qam', 'List twenty pages');
const full = await timed(binary, ['review', top, '--no-cache', '--offline', '--format', 'json']);
if (full.result.pages.filter((/** @type {{measured: boolean}} */ own) => own.measured).length !== 20) throw new Error(full.result.reason);
console.log(`review: ${full.seconds.toFixed(1)} s`);

const client = new Client({ name: 'benchmark', version: '1' });
await client.connect(new StdioClientTransport({ command: binary, args: ['mcp', top, '--offline'], env: process.env, stderr: 'ignore' }));

/** @type {(what: string, name: string, expected?: string) => Promise<void>} */
async function call(what, name, expected) {
  const start = performance.now();
  const result = await client.callTool({ name, arguments: {} }, undefined, { timeout: 900_000 });
  const seconds = (performance.now() - start) / 1000;
  if (result.isError || result.structuredContent.status !== expected) throw new Error(`${what}: ${result.content[0].text}`);
  console.log(`${what}: ${seconds.toFixed(1)} s, ${(seconds / full.seconds).toFixed(3)} of the review, ${JSON.stringify(result).length} bytes`);
}

/** @type {(page: string, html: string) => void} Before the page's footer. */
function add(page, html) {
  git(top, 'checkout', '-q', '.');
  writeFileSync(join(root, page), readFileSync(join(root, page), 'utf8').replace(/^.*<div class="footer">/m, (line) => `${html}\n${line}`));
}

await call('nothing changed, which warms up', 'check_changes', 'pass');
const paragraph = (/** @type {string} */ style) => `<section aria-label="Hours"><p${style}>We are open until six.</p></section>`;
for (const page of ['/blog.html', '/cards.html', '/gallery.html']) {
  for (const turn of ['first', 'second']) {
    add(page, paragraph(` class="${turn}"`));
    await call(`${turn} edit of ${page}`, 'check_changes', 'pass');
  }
}
add('/blog.html', paragraph(' style="color: #aaa"'));
await call('an edit that fails, with its proof', 'check_changes', 'fail');
await call('applying it', 'apply_fixes');
await call('checking again', 'check_changes', 'pass');
await client.close();
rmSync(top, { recursive: true });
