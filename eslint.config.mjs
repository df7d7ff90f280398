import js from '@eslint/js';
import { createTypeScriptImportResolver } from 'eslint-import-resolver-typescript';
import importX from 'eslint-plugin-import-x';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const engine =
  'explain checks methods validation metrics learners sampling clustering features dataset hyperparameters.ts executor.ts math';
/** A layer may import only those after it. */
const layers = [
  ...['extension', 'cli', 'index.ts', 'jobs', 'runtime', 'io', 'protocol'],
  ...engine.split(' ').map((name) => `engine/${name}`),
  'diagnostics',
].map((name) => `./src/${name}`);
const zones = [
  ...layers.slice(1).map((target, above) => ({ target, from: layers.slice(0, above + 1) })),
  { target: './src', from: './webview' },
  { target: './webview', from: layers.slice(0, layers.indexOf('./src/protocol')) },
];
const forbid = (...group) => ({ 'no-restricted-imports': ['error', { patterns: [{ group }] }] });

export default tseslint.config(
  { ignores: ['dist', '.vscode-test', 'test-results'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } }, rules: { eqeqeq: 'error' } },
  {
    files: ['src/**/*.ts', 'webview/**/*.{ts,tsx}'],
    extends: [tseslint.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/parsers': { '@typescript-eslint/parser': ['.ts', '.tsx'] },
      'import-x/resolver-next': [createTypeScriptImportResolver()],
    },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_$' }],
      'import-x/no-cycle': ['error', { ignoreExternal: true }],
      'import-x/no-restricted-paths': ['error', { zones }],
    },
  },
  // Playwright reads a fixture's needs from its first parameter, which must be a pattern even when it is empty.
  { files: ['test/**'], rules: { 'no-empty-pattern': ['error', { allowObjectPatternsAsParameters: true }] } },
  { files: ['src/**/*.ts'], ignores: ['src/extension/**'], rules: forbid('vscode') },
  { files: ['src/{engine,protocol,diagnostics}/**/*.ts', 'webview/**/*.{ts,tsx}'], rules: forbid('vscode', 'node:*') },
);
