// What a change to one of an app's 200 routes costs with a warm cache, with a script for each route and with one for all.
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { commitAll, designLoop, git, install, packages } from './common.mjs';

const ROUTES = [...Array(200).keys()];
install('vite@7.3.8', 'react@19.3.1', 'react-dom@19.3.1', 'react-router@7');

/** @param {boolean} isSplit */
function app(isSplit) {
  const top = mkdtempSync(join(tmpdir(), 'routes-'));
  mkdirSync(join(top, 'src'));
  /** @type {(file: string, ...lines: string[]) => void} */
  const write = (file, ...lines) => writeFileSync(join(top, file), `${lines.join('\n')}\n`);
  for (const at of ROUTES) {
    write(`src/Page${at}.jsx`, 'export default () => (', '  <main>', `    <h1>Page ${at}</h1>`, '    <details><summary>Delivery</summary><p>Within two days.</p></details>', '  </main>', ');');
  }
  write('src/main.jsx', "import { lazy } from 'react';", "import { createRoot } from 'react-dom/client';", "import { BrowserRouter, Route, Routes } from 'react-router';",
    ...ROUTES.map((at) => (isSplit ? `const Page${at} = lazy(() => import('./Page${at}.jsx'));` : `import Page${at} from './Page${at}.jsx';`)),
    "createRoot(document.querySelector('div')).render(<BrowserRouter><Routes>", ...ROUTES.map((at) => `<Route path="/p${at}" element={<Page${at} />} />`), '</Routes></BrowserRouter>);');
  write('index.html', '<!doctype html><html lang="en"><title>Shop</title><div></div><script type="module" src="/src/main.jsx"></script>');
  write('vite.config.mjs', "export default { esbuild: { jsx: 'automatic' } };");
  const build = `echo >> ${top}.builds && ln -sfn ${packages}/node_modules node_modules && node_modules/.bin/vite build`;
  write('design-config.yaml', JSON.stringify({ site: { build, root: 'dist', spa: true, viewports: ['desktop'], pages: ROUTES.map((at) => `/p${at}`) } }));
  commitAll(top);
  return top;
}

for (const isSplit of [true, false]) {
  const top = app(isSplit);
  let first = 0;
  /** @type {(what: string, words: string[], pages: number) => Promise<any>} */
  const run = async (what, words, pages) => {
    writeFileSync(`${top}.builds`, '');
    const { seconds, result } = await designLoop([...words, top, '--states', 'auto'], pages);
    first ||= seconds;
    console.log(`${isSplit ? 'split' : 'one script'}, ${what}: ${seconds.toFixed(1)} s, ${(seconds / first).toFixed(2)} of the first, ${readFileSync(`${top}.builds`).length} builds. ${result.notes.join(' ')}`);
    return result;
  };
  await run('cold', ['review'], ROUTES.length);
  const file = join(top, 'src/Page7.jsx');
  writeFileSync(file, readFileSync(file, 'utf8').replace('</h1>', "</h1>\n    <p style={{ color: '#999' }}>New.</p>"));
  git(top, 'commit', '-qam', 'Add a note');
  if ((await run('review of the change', ['review', '--base', 'HEAD~'], ROUTES.length)).status !== 'fail') throw new Error('the new fault was not found');
  if ((await run('its fix', ['fix', '--base', 'HEAD~'], 1)).changes.length !== 1) throw new Error('the new fault was not fixed');
  rmSync(top, { recursive: true });
}
