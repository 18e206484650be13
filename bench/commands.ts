// Every command, on projects of three sizes: node bench/run.mjs commands [SIZE...]
// Run `npm run build` first.
import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { timeMcp } from './commands/mcp';
import { withBacklog } from './commands/project';
import { stepsOn } from './commands/steps';
import { timed } from './support/measure';

/** A tenth of the tasks have landed. The largest stays just under the limit, to leave room for drafts. */
const SIZES = {
  small: { lines: 2000, tasks: 20 },
  large: { lines: 200_000, tasks: 10_000 },
  tenfold: { lines: 2_000_000, tasks: 99_900 },
};
const REINS = resolve('dist/cli/reins.mjs');

const rows = {};
try {
  for (const size of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SIZES)) {
    const record = (name: string, ms: number) => (rows[name] = { ...rows[name], [`${size}, ms`]: ms });
    await withBacklog(SIZES[size], async (project) => {
      const { env, vault } = project;
      for (const { command, name = command, prepare, cwd = vault } of stepsOn(project)) {
        prepare?.();
        const args = [REINS, ...command.split(' ')];
        record(
          name,
          await timed(() => promisify(execFile)(process.execPath, args, { env, cwd, maxBuffer: 2 ** 26 })),
        );
      }
      await timeMcp({ command: process.execPath, args: [REINS, 'mcp'], env, cwd: vault }, record);
    });
  }
} finally {
  console.table(rows);
}
console.log('The first `list` reads every note. Later commands have its cache.');
