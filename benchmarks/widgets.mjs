// Lists the `widget/` and `keyboard/` failures on the widgets of three libraries, or on the examples in a clone of w3c/aria-practices.
import { copyFileSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { designLoop, install, packages } from './common.mjs';
import { BOOTSTRAP, COMPONENTS } from './widget-kits.mjs';

const STYLE = '.veil { position: fixed; inset: 0; background: #0008 } .box { background: #fff; border: 1px solid; padding: 1em } .middle { position: fixed; top: 30%; left: 40% }';
const scratch = mkdtempSync(join(tmpdir(), 'widgets-'));

function buildKits() {
  const { buildSync } = install('esbuild@0.25', 'react@19.3.1', 'react-dom@19.3.1', 'radix-ui@1', '@mui/material@7', '@emotion/react@11', '@emotion/styled@11', 'bootstrap@5.3')('esbuild');
  /** @type {(name: string, head: string, content: string) => void} */
  const page = (name, head, content) => writeFileSync(join(scratch, `${name}.html`), `<!doctype html><html lang="en"><title>${name}</title>${head}<main><h1>Shop</h1><p><a href="?before">Our farm</a></p><div id="app">${content}</div><p><a href="?after">Opening hours</a></p></main>`);
  for (const [name, jsx] of Object.entries(COMPONENTS)) {
    const contents = `import * as R from 'radix-ui'; import * as M from '@mui/material'; import { useState } from 'react'; import { createRoot } from 'react-dom/client';
      function App() { const [value, set] = useState(null); return ${jsx}; } createRoot(document.querySelector('#app')).render(<App />);`;
    buildSync({ stdin: { contents, loader: 'jsx', resolveDir: packages }, jsx: 'automatic', bundle: true, minify: true, logLevel: 'error', outfile: join(scratch, `${name}.js`) });
    page(name, `<style>${STYLE}</style><script defer src="${name}.js"></script>`, '');
  }
  for (const file of ['css/bootstrap.min.css', 'js/bootstrap.bundle.min.js']) copyFileSync(join(packages, 'node_modules/bootstrap/dist', file), join(scratch, file.split('/')[1]));
  for (const [name, html] of Object.entries(BOOTSTRAP)) page(`bootstrap-${name}`, '<link rel="stylesheet" href="bootstrap.min.css"><script src="bootstrap.bundle.min.js"></script>', html);
}

const clone = process.argv[2];
if (!clone) buildKits();
const root = clone ? join(clone, 'content') : scratch;
const isExample = (/** @type {string} */ file) => (clone ? /^patterns\/(?!landmarks)[^/]+\/examples\/(?!feed-display)[^/]+\.html$/.test(file) : file.endsWith('.html'));
const pages = readdirSync(root, { recursive: true, encoding: 'utf8' }).filter(isExample).map((file) => `/${file}`);
writeFileSync(join(scratch, 'settings.yaml'), JSON.stringify({ budget: { minutes: 60 }, site: { pages, viewports: ['desktop'], max_states: 8 } }));
const { result } = await designLoop(['review', root, '--config', join(scratch, 'settings.yaml'), '--no-cache', '--states', 'auto', '--select', 'widget,keyboard'], pages.length);
/** @type {{rule: string, result: string, message: string, occurrences: {page: string, selector: string}[]}[]} */
const findings = result.findings;
for (const own of findings) console.log(`${own.result} ${own.rule} ${own.occurrences[0]?.page} ${own.occurrences[0]?.selector}: ${own.message}`);
console.log(`${findings.filter((own) => own.result === 'fail').length} failures on ${pages.length} pages, in ${result.states.length} states.`);
rmSync(scratch, { recursive: true });
