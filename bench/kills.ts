// Kills at random moments, and again during recovery: node bench/run.mjs kills [KILLS]
import * as fc from 'fast-check';
import { killTrial } from '../tests/support/kill-trial';
import { buildCommand, scratchFolder } from './support/scratch';

const [WANTED = 500] = process.argv.slice(2).map(Number);

const command = buildCommand(scratchFolder('kills'));

// A kill by the clock can also fall inside git or a check.
const kill = fc.oneof(
  fc.record({ step: fc.integer({ min: 1, max: 300 }) }),
  fc.record({ ms: fc.integer({ min: 100, max: 900 }) }),
);
let [kills, trials, failures] = [0, 0, 0];
for (const plan of await fc.sample(fc.array(fc.noBias(kill), { minLength: 5, maxLength: 5 }), {
  seed: 1,
  numRuns: WANTED,
})) {
  if (kills >= WANTED) break;
  trials++;
  try {
    kills += (await killTrial(command, plan)).killed;
  } catch (error) {
    failures++;
    console.log(`${JSON.stringify(plan)}: ${error.message}`);
  }
}
console.log(`${kills} kills in ${trials} trials; ${failures} trials lost something or did not finish`);
process.exitCode = failures > 0 ? 1 : 0;
