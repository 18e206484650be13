import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';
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

const PROJECTS = ['cli', 'plugin', 'engine'];
const SHORT_BUT_SLOW = /kills|built-in-flows|languages/;

/** A fresh clone knows no durations, and a slow file that starts last leaves the other cores idle. */
class LongestFirst extends BaseSequencer {
  async sort(files) {
    const rank = ({ project, moduleId }) =>
      2 * PROJECTS.indexOf(project.name) + (SHORT_BUT_SLOW.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}

export default defineConfig({
  test: {
    maxWorkers: '100%',
    sequence: { sequencer: LongestFirst },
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
