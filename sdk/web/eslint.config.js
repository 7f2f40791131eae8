import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['types/'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  { files: ['src/**'], languageOptions: { globals: globals['shared-node-browser'] } },
  { files: ['test/**', 'bench/**', 'e2e/**', 'porting/**'], languageOptions: { globals: globals.node } },
  { files: ['viewer/**', 'e2e/**', 'examples/quiz/web/**'], languageOptions: { globals: globals.browser } },
];
