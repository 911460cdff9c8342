import { tanstackRouter } from '@tanstack/router-plugin/vite';

export default { plugins: [tanstackRouter({ target: 'react' })], esbuild: { jsx: 'automatic' } };
