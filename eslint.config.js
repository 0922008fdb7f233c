import js from '@eslint/js';
import astro from 'eslint-plugin-astro';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import { builtinModules } from 'node:module';
import ts from 'typescript-eslint';
import { importDirection } from './scripts/lint/import-direction.ts';

const TESTS = ['**/*.test.ts', '**/testing/**'];

const node = { regex: `^(node:.*|${builtinModules.join('|')})$`, message: 'This code runs in the browser.' };
const coreInternals = { regex: '/core/(?!index\\.ts$)', message: 'Import the core through src/core/index.ts.' };
const anArchitecture = { regex: '/isa/(x86|arm64|armv7)/', message: 'Reach an architecture through isa/load.ts.' };
const runState = {
  regex: '/core/index\\.ts$',
  importNames: ['Session', 'launch'],
  message: 'Drive a run through src/debugger, with commands and view models.',
};

const architectureName = 'Literal[value=/^(x86|i386|arm64|armv7)/]';
const branchOnArchitecture = {
  selector: `:matches(BinaryExpression[operator=/^[!=]==$/], SwitchCase) > ${architectureName}`,
  message: 'Only isa/ and abi/ branch on an architecture. Put the difference in their tables.',
};

function forbidImports(files, ...patterns) {
  return { files: [files], ignores: TESTS, rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

const hostGlobals = Object.keys({ ...globals.browser, ...globals.node }).filter(
  (name) => !(name in globals['shared-node-browser']),
);

export default defineConfig(
  globalIgnores(['dist/', 'dist-*/', '.astro/', '.cache/', 'test-results/', 'playwright-report/']),
  js.configs.recommended,
  ts.configs.recommended,
  svelte.configs.recommended,
  astro.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: {
      eqeqeq: 'error',
      '@typescript-eslint/no-unused-expressions': ['error', { allowTaggedTemplates: true }],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
    },
  },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  {
    files: ['{src,scripts}/**/*.{ts,svelte,astro}'],
    ignores: ['**/*.test.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },

  {
    files: ['src/**'],
    ignores: TESTS,
    plugins: { callret: { rules: { 'import-direction': importDirection } } },
    rules: { 'callret/import-direction': 'error' },
  },
  // For each file the last matching entry wins, so narrower directories repeat the wider directory's patterns.
  forbidImports('src/**', coreInternals, runState),
  forbidImports('src/{widgets,strings}/**', coreInternals, runState, node),
  forbidImports('src/debugger/**', coreInternals, node),
  forbidImports('src/core/**', node),
  forbidImports('src/core/!(isa)/**', node, anArchitecture),
  {
    files: ['src/**'],
    ignores: [...TESTS, 'src/core/{isa,abi}/**'],
    rules: { 'no-restricted-syntax': ['error', branchOnArchitecture] },
  },
  { files: ['src/core/**'], ignores: TESTS, rules: { 'no-restricted-globals': ['error', ...hostGlobals] } },
);
