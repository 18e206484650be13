import * as fc from 'fast-check';
import { expect, inject, it } from 'vitest';
import { killTrial } from '../support/kill-trial';

const MORE_THAN_ANY_RUN = 200;
const SECOND_KILLS = await fc.sample(fc.integer({ min: 1, max: 12 }), {
  seed: 3,
  numRuns: MORE_THAN_ANY_RUN,
});

it.concurrent.each([
  ['odd', 1],
  ['even', 2],
])(
  'survives a kill at every %s journalled step, and another during recovery',
  { timeout: 500_000 },
  async (_, first) => {
    let step = first;
    for (; step < MORE_THAN_ANY_RUN; step += 2) {
      const kills = [{ append: step }, { append: SECOND_KILLS[step] }];
      const { killed } = await killTrial(inject('cli'), kills).catch((cause) => {
        throw new Error(`After the kills ${JSON.stringify(kills)}: ${cause.message}`, { cause });
      });
      if (killed === 0) break;
    }
    expect(step).toBeGreaterThan(25);
    expect(step).toBeLessThan(MORE_THAN_ANY_RUN);
  },
);

it.concurrent.each([30, 70, 110, 150, 190])(
  'loses nothing when the disk fills at file step %i',
  async (full) => {
    expect(await killTrial(inject('cli'), [{ full }])).toEqual({ killed: 1 });
  },
);
