import js from '@eslint/js';
import obsidianmd from 'eslint-plugin-obsidianmd';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import { layerRule } from './scripts/layers.mjs';

export default defineConfig(
  { ignores: ['dist/', 'coverage/', 'tests/**/fixtures/'] },
  {
    files: ['src/**/*.{ts,tsx}'],
    extends: [obsidianmd.configs.recommended],
    languageOptions: { parserOptions: { project: true, tsconfigRootDir: import.meta.dirname } },
    plugins: { reins: { rules: { layers: layerRule } } },
    rules: {
      'reins/layers': 'error',
      'prefer-const': 'error',
      // The compiler checks this, and knows the type-only globals.
      'no-undef': 'off',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'obsidianmd/ui/sentence-case': ['warn', { brands: ['Reins', 'Obsidian', 'GitHub', 'Canvas'] }],
    },
  },
  {
    // This folder also runs under plain Node, which has no `window`.
    files: ['src/system/**'],
    rules: { 'obsidianmd/prefer-window-timers': 'off' },
  },
  {
    // The command has no app to ask for the vault's configuration folder.
    files: ['src/jobs/setup/admission.ts', 'src/vault/disk-store.ts'],
    rules: { 'obsidianmd/hardcoded-config-path': 'off' },
  },
  {
    files: ['**/*.{js,mjs,cjs,ts,tsx}'],
    ignores: ['src/**'],
    extends: [js.configs.recommended, tseslint.configs.recommended],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
);
