import { describe, expect, it } from 'vitest';
import { excessOf, usageOf } from '../../src/reports/usage';

const spend = (cost: number, more = {}) => ({
  input: 1000,
  cached: 0,
  output: 100,
  cost,
  estimated: false,
  ...more,
});
const on = (day: number) => new Date(2026, 0, day, 12).getTime();
const expense = (more) => ({ at: on(1), model: 'a/big', purpose: 'work', spend: spend(1), ...more });

/** A landed run for each entry, with its one request. */
function reportOn(entries) {
  const runs = entries.map(({ rounds = 1, flow = 'implement', ...run }, index) => ({
    id: `r${index}`,
    task: `t${index}`,
    kind: 'task',
    phase: 'landed',
    spend: spend(1),
    proof: { rounds, flow },
    ...run,
  }));
  const expenses = runs.map(({ id, task, spend, model = 'a/big' }) =>
    expense({ run: id, task, spend, model }),
  );
  return usageOf(expenses, runs);
}

describe('usage', () => {
  it('adds up by day, task, model and purpose, and keeps estimates labelled', () => {
    const report = usageOf(
      [
        expense({ at: on(2), task: 'a', spend: spend(1, { cached: 900 }) }),
        expense({ task: 'b', spend: spend(4) }),
        expense({ model: 'a/small', purpose: 'plan', spend: spend(0.5, { estimated: true }) }),
      ],
      [],
    );
    const costs = (rows) => rows.map(({ name, cost, estimated }) => `${name} ${estimated ? '~' : ''}${cost}`);

    expect(report.total).toMatchObject({
      requests: 3,
      tokens: 3300,
      cost: 5.5,
      cacheShare: 0.3,
      estimated: true,
    });
    expect(costs(report.byDay)).toEqual(['2026-01-01 ~4.5', '2026-01-02 1']);
    expect(costs(report.byTask)).toEqual(['b 4', 'a 1', ' ~0.5']);
    expect(costs(report.byModel)).toEqual(['a/big 5', 'a/small ~0.5']);
    expect(costs(report.byPurpose)).toEqual(['work 5', 'plan ~0.5']);
  });

  it('has no rates before any run', () => {
    expect(usageOf([], [])).toMatchObject({
      total: { cacheShare: 0 },
      firstRoundRate: undefined,
      costPerLanded: undefined,
    });
  });

  it('counts a run that gave up against the first round, and not one that was stopped', () => {
    const halted = (cause: string) => ({ phase: 'halted', proof: undefined, halt: { cause } });
    const report = reportOn([{}, {}, { rounds: 3 }, halted('rounds'), halted('stopped'), { kind: 'hand' }]);

    expect(report).toMatchObject({ firstRoundRate: 0.5, landed: 4, costPerLanded: 1.5 });
    expect(report.rounds).toEqual([
      { rounds: 1, runs: 2 },
      { rounds: 3, runs: 1 },
    ]);
  });

  const usual = [{}, {}, {}];
  const free = usual.map(() => ({ spend: spend(0) }));
  it.each([
    ['over 150% of its like', [...usual, { spend: spend(1.6) }], [1.6]],
    ['at 150%', [...usual, { spend: spend(1.5) }], []],
    ['with too few like it', [{}, {}, { spend: spend(9) }], []],
    ['on another model', [...usual, { spend: spend(9), model: 'a/huge' }], []],
    ['in another flow', [...usual, { spend: spend(9), flow: 'bugfix' }], []],
    ['on a free model, by its tokens', [...free, { spend: spend(0, { input: 2100 }) }], [2]],
  ])('judges a run %s', (_, entries, ratios) => {
    expect(reportOn(entries).costly.map(({ ratio }) => ratio)).toEqual(ratios);
  });

  it("says when a costly run's figure is only a worst case", () => {
    const { costly } = reportOn([...usual, { spend: spend(9, { estimated: true }) }, { spend: spend(2) }]);
    expect(costly.map(excessOf)).toEqual([
      expect.stringMatching(/^cost 900% .* worst case: a request was cut off/),
      'cost 200% of runs like it.',
    ]);
  });
});
