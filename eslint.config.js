import js from '@eslint/js';
import globals from 'globals';

const markupFromText = 'Rules and links come from strangers: build elements with el() instead.';

export default [
  { ignores: ['dist/', '**/target/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.worker } },
    rules: { eqeqeq: 'error', 'prefer-const': 'error' },
  },
  { ignores: ['web/src/**'], languageOptions: { globals: globals.node } },
  {
    files: ['web/src/**'],
    rules: {
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({
          property,
          message: markupFromText,
        })),
      ],
    },
  },
];
