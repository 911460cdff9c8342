import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['target/', '**/node_modules/'] },
  js.configs.recommended,
  { files: ['src/**/*.js'], languageOptions: { sourceType: 'script', globals: globals.browser } },
  { files: ['**/*.mjs', '**/*.cjs', 'tools/*.js'], languageOptions: { globals: globals.node } },
];
