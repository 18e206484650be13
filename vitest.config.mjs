import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { viteAssets } from './scripts/build/assets.mjs';

const project = (name, test) => ({
  plugins: [viteAssets],
  test: {
    name,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // No test replaces a module, so a worker loads the source once for all its files.
    isolate: false,
    server: { deps: { inline: [/\.wasm$/] } },
    ...test,
  },
});

export default defineConfig({
  test: {
    // Tests also wait, for timers and the disk.
    maxWorkers: availableParallelism() + 1,
    projects: [
      project('engine', {
        include: ['tests/**/*.test.ts'],
        exclude: ['tests/cli/**', 'tests/plugin/**', '**/fixtures/**'],
      }),
      project('cli', { include: ['tests/cli/**/*.test.ts'], globalSetup: 'tests/support/build-cli.ts' }),
      project('plugin', {
        include: ['tests/plugin/**/*.test.ts'],
        globalSetup: 'tests/support/build-plugin.ts',
      }),
    ],
  },
});
