// Stands in for `shopify theme dev`: renders the theme in the working folder with LiquidJS.
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';

const { Liquid } = createRequire(new URL('../projects/eleventy/', import.meta.url))('liquidjs');

if (process.argv.slice(2, 4).join(' ') !== 'theme dev') throw new Error('only `theme dev` is known');
if (process.env.SHOPIFY_FLAG_STORE_PASSWORD !== 'open sesame') throw new Error('The store password is wrong');

const liquid = new Liquid({ root: '.', partials: 'snippets', extname: '.liquid' });
liquid.registerFilter('asset_url', (name) => `/assets/${name}`);
liquid.registerFilter('stylesheet_tag', (url) => `<link href="${url}" rel="stylesheet">`);

createServer(async ({ url }, response) => {
  const shop = { name: 'Shop' };
  if (url === '/') {
    const content = await liquid.renderFile('templates/index', { shop });
    response.setHeader('content-type', 'text/html');
    response.end(await liquid.renderFile('layout/theme', { shop, content_for_layout: content }));
  } else if (url === '/assets/base.css') {
    response.setHeader('content-type', 'text/css');
    response.end(await readFile(`.${url}`));
  } else {
    response.writeHead(404).end('Not found');
  }
}).listen(Number(process.argv[process.argv.indexOf('--port') + 1]));
