import { expect, it } from 'vitest';
import { foldRun } from '../../src/state/run-record';

const START = [{ type: 'began' }, { type: 'gate-started', gate: 'baseline' }, { type: 'baseline' }];
const order = { type: 'order' };
const reply = { type: 'reply', turn: { calls: [{ name: 'run', input: { command: 'make' } }] } };

it.each([
  ['before its first request', [], 'preparing', ''],
  ['in a request', [order], 'thinking', ''],
  ['in a call', [order, reply], 'tools', 'run make'],
  ['in a later request', [order, reply, { type: 'worked' }], 'thinking', ''],
  ['in a back-off', [order, { type: 'model-failed', message: 'Overloaded.' }], 'thinking', ''],
])('a run that was cut off %s says what it does once resumed', (_, events, doing, detail) => {
  expect(foldRun([...START, ...events, START[0]]).activity).toMatchObject({ doing: 'preparing', detail: '' });
  expect(foldRun([...START, ...events, ...START]).activity).toMatchObject({ doing, detail });
});
