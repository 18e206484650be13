import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { findingSchema } from '../../../src/domain/finding';
import { readCoverage } from '../../../src/gates/output/coverage';
import { readJUnit, readOutput } from '../../../src/gates/output/read';
import { captured, capturedNames } from './captured';

const lines = capturedNames.flatMap((name) => captured(name).output.split('\n'));
const passage = fc
  .tuple(fc.nat(lines.length), fc.nat(60))
  .map(([start, length]) => lines.slice(start, start + length).join('\n'));
const mixture = fc
  .array(fc.oneof(passage, passage, fc.string({ unit: 'binary' })))
  .map((parts) => parts.join('\n'));

it('gives a sound report for any mixture of output', async () => {
  const property = fc.property(mixture, fc.constantFrom(0, 1, 127), (output, code) => {
    const { findings, failures, complete } = readOutput(output, code);
    findingSchema.array().max(24).parse(findings);
    expect(new Set(failures.map(({ id }) => id)).size).toBe(failures.length);
    if (code !== 0) expect(findings.length).toBeGreaterThan(0);
    if (complete) expect(failures.length > 0).toBe(code !== 0);
  });
  await fc.assert(property, { seed: 4, numRuns: 300 });
});

it('never takes damaged XML for a whole report', async () => {
  const xml = captured('junit-node').output.trim();
  const property = fc.property(fc.nat(xml.length - 1), async (length) => {
    expect((await readJUnit(xml.slice(0, length))).complete).toBe(false);
    expect(await readCoverage(xml.slice(0, length))).toBeUndefined();
  });
  await fc.assert(property, { seed: 4, numRuns: 60 });
});

it.each([' x', '1', 'a.py:1', 'error TS1: '])(
  'gives short findings for a megabyte of %j on one line',
  (unit) => {
    const { findings } = readOutput(unit.repeat(2 ** 20 / unit.length), 1);
    expect(findings).toHaveLength(1);
    expect(findings[0].actual.length).toBeLessThan(1300);
  },
);
