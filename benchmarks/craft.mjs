// What 20 iterations of exploration with no model gain, and what Lighthouse says of the first page. Usage: [SITE...]
import { SITES, binary, git, install, lighthouse, serve, site, timed } from './common.mjs';

install('lighthouse@12.8.2');

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SITES).slice(0, 5)) {
  const { top, root, pages } = site(name);
  const { origin, close } = await serve(root);
  const home = origin + (pages.find((page) => page.endsWith('/index.html')) ?? pages[0]);
  const before = (await lighthouse(home)).scores;
  const { seconds, result } = await timed(binary, ['explore', top, '--iterations', '20', '--offline', '--states', 'off', '--format', 'json']);
  git(top, 'checkout', '-q', 'design/explore');
  const after = (await lighthouse(home)).scores;
  const [from, to] = [result.metrics_before.craft_score, result.metrics_after.craft_score];
  const axes = result.axes.filter((/** @type {{kept: number}} */ axis) => axis.kept).length;
  const moved = ['accessibility', 'best-practices', 'seo'].map((category) => `${category} ${before[category]} -> ${after[category]}`);
  console.log(`${name}: craft ${from.toFixed(1)} -> ${to.toFixed(1)}, ${(100 * (to - from) / (100 - from)).toFixed(0)}% of the gap, ${axes} axes, ${seconds.toFixed(0)} s; ${moved.join(', ')}; in ${top}`);
  close();
}
