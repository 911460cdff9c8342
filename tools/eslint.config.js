import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['target/', '**/node_modules/'] },
  js.configs.recommended,
  {
    files: ['src/**/*.js'],
    languageOptions: { globals: { ...globals.browser, axe: 'readonly', kept: 'readonly' } },
    rules: {
      'no-restricted-syntax': ['error', {
        selector: [
          'ImportDefaultSpecifier', 'ImportNamespaceSpecifier', 'ExportDefaultDeclaration', 'ExportAllDeclaration', 'ExportSpecifier',
        ].join(),
        message: 'src/observe/scripts.rs links only `import { a, b }` on one line, and `export function` or `export const`.',
      }],
    },
  },
  { files: ['**/*.mjs', '**/*.cjs', 'tools/*.js'], languageOptions: { globals: globals.node } },
];
