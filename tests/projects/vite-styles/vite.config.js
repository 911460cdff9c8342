import mdx from '@mdx-js/rollup';

export default { esbuild: { jsx: 'automatic' }, plugins: [mdx()] };
