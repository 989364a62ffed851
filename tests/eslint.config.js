// Run from the repository root (`npm run lint` does), so that the patterns reach client-web too.
import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'no-shadow': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
    },
  },
  {
    files: ['client-web/**/*.js'],
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
          property,
          message: 'Names are text, never markup: build nodes with ui/dom.js.',
        })),
      ],
    },
  },
  {
    files: ['client-web/core/**/*.js', 'client-web/input/**/*.js'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ group: ['**/ui/**', '**/kinds/**'], message: 'The core never refers to the interface.' }] },
      ],
    },
  },
  {
    files: ['client-web/old-browser-notice.js'],
    languageOptions: { ecmaVersion: 5, sourceType: 'script' },
    rules: { 'no-var': 'off' },
  },
  { files: ['tests/**/*.js', 'docs/tools/*.js'], languageOptions: { globals: globals.node } },
  // These also hold functions that run inside the page.
  { files: ['tests/browser/**/*.js'], languageOptions: { globals: globals.browser } },
];
