import { expect, test } from 'vitest';
import { filler } from '../context/order';
import { activeParts } from '../reports/inert';
import { CALCULATOR, openProject } from '../support/project';
import { answer, proposed } from './plans';

test('the planner sees the central file, the README and methods, and its words reach the model unchanged', async () => {
  const goal = 'Print `square [-v 1|4]` for `a`/`b`, where list[0] * 2 < Math::max.';
  const verify_cmd = 'test -f test/square.test.js && node --test test/square.test.js';
  const files = {
    ...CALCULATOR,
    'README.md': '# Calculator\nIt works in whole numbers only.\n',
    'src/power.js': `export const power = 2;\n${filler(120)}`,
    'src/signs.js': `${filler(40)}\nexport function split(text) {\n${'  text = text.trim();\n'.repeat(110)}  return /^(sum:|pow:)/.exec(text);\n}\n`,
    'src/tape.js': 'export class Tape {\n  rewind() {}\n}\n',
  };
  const script = [answer([proposed('square', { goal, verify_cmd })])];
  const { engine, server } = await openProject({ files, tasks: {}, script });
  await engine.plan({ goal: 'Raise to a power, with signs such as pow: in front.' });

  const { opening } = server.requests[0];
  expect(opening).toContain('whole numbers only');
  expect(opening).toContain('other-20-body');
  expect(opening).toContain('(sum:|pow:)');
  expect(opening).toContain('src/tape.js: Tape { rewind }');
  expect(activeParts((await engine.vault.readTask('square')).body)).toEqual([]);
  expect((await engine.context('square')).opening).toContain(goal);
});
