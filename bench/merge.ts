// Regression runs per change in the merge queue: node bench/run.mjs merge [BATCHES]
// Eight verified changes wait while the branch moves, so that each has a one-in-ten chance of no longer passing.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { ProjectPlaces } from '../src/state/places';
import { withLock } from '../src/system/lock';
import { createFile, fileTask } from './support/file-tasks';
import { withProject } from './support/project';
import { commitAll } from './support/scratch';

const [BATCHES = 40] = process.argv.slice(2).map(Number);
const IDS = [...'abcdefgh'];
const SUITE = 'echo REGRESSION-RUN; for f in *.txt; do test ! -e "$f.clash" || exit 1; done';

const tasks = Object.fromEntries(IDS.map((id) => [id, fileTask(id)]));

/** Every command that runs leaves a log. */
function regressionRuns(home: string) {
  const logs = readdirSync(home, { recursive: true, encoding: 'utf8' }).filter((path) =>
    /\/logs\/.*\.log$/.test(path),
  );
  return logs.filter((path) => readFileSync(join(home, path), 'utf8').includes('REGRESSION-RUN')).length;
}

// Exactly a tenth of all changes are bad; the seed decides which.
const count = BATCHES * IDS.length;
const [bad] = await fc.sample(
  fc.shuffledSubarray([...Array(count).keys()], { minLength: count / 10, maxLength: count / 10 }),
  { seed: 1, numRuns: 1 },
);
let runs = 0;
for (let batch = 0; batch < BATCHES; batch++) {
  const clashing = IDS.filter((_, index) => bad.includes(batch * IDS.length + index));
  const settings = { test_cmd: SUITE, max_rounds: 1, parallel: 8 };
  await withProject(
    { files: { 'README.md': 'Hello\n' }, settings, tasks, script: createFile },
    async ({ engine, repo, vault, env }) => {
      await engine.settled(await engine.run('all'));
      commitAll(repo, Object.fromEntries([['moved', ''], ...clashing.map((id) => [`${id}.txt.clash`, ''])]));
      const before = regressionRuns(env.REINS_HOME);
      // Paused, the queue lands changes and starts no repairs, which are not its own cost.
      await engine.pause();
      // The lock keeps the queue from starting until all eight are waiting.
      const { lock } = new ProjectPlaces(env.REINS_HOME, vault);
      await withLock(lock, () => Promise.all(IDS.map((id) => engine.approve(id))));
      await engine.settled(IDS);
      runs += regressionRuns(env.REINS_HOME) - before;
      const landed = (await engine.runs()).filter(({ phase }) => phase === 'landed').map(({ task }) => task);
      if (String(landed.sort()) !== String(IDS.filter((id) => !clashing.includes(id))))
        throw new Error(`Landed ${landed} of batch ${batch}.`);
    },
  );
}
console.log(
  `${runs} regression runs for ${count} changes, ${bad.length} of them bad: ${(runs / count).toFixed(3)} per change`,
);
