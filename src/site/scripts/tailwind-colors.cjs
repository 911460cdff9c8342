// Runs in the project's folder, and writes its Tailwind's colours by name to the file that is named.
const fs = require('node:fs');
const path = require('node:path');

const load = require('node:module').createRequire(path.resolve('package.json'));

/** @type {(value: unknown, name: string) => [string, string][]} */
const flatten = (value, name) => (typeof value === 'string' ? [[name, value]]
  : Object.entries(value ?? {}).flatMap(([key, inner]) => flatten(inner, name ? `${name}-${key}` : key)));

function colors() {
  if (load('tailwindcss/package.json').version.startsWith('3.')) {
    const file = fs.readdirSync('.').find((name) => name.startsWith('tailwind.config.'));
    const config = file ? load('tailwindcss/loadConfig')(path.resolve(file)) : {};
    return flatten(load('tailwindcss/resolveConfig')(config).theme.colors, '');
  }
  const theme = fs.readFileSync(load.resolve('tailwindcss/theme.css'), 'utf8');
  return [...theme.matchAll(/--color-([\w-]+):\s*([^;]+);/g)].map(([, name, value]) => [name, value]);
}

fs.writeFileSync(process.argv[2], JSON.stringify(Object.fromEntries(colors())));
