import tailwindcss from '@tailwindcss/vite';

export default { base: '/shop/', esbuild: { jsx: 'automatic' }, plugins: [tailwindcss()] };
