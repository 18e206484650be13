import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { POWERS } from '../planner/plans';
import { ALL_FOUND, NOTES, PLANTED, plantTheRest, SCAN_REPLIES } from '../scan/planted';
import { reins, trustedProject } from '../support/cli';
import { read } from '../support/scratch';

test('plan shows the plan by stage with its cost, and accept takes it', async () => {
  const project = await trustedProject({
    tasks: {},
    script: [{ text: '{"question": "Which powers?"}' }, POWERS],
  });
  expect(await reins(project, 'plan', 'Add powers')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Which powers?'),
  });
  expect(existsSync(join(project.vault, 'tasks'))).toBe(false);

  const { stdout } = await reins(project, 'plan', 'Add', 'squares and cubes');
  expect(project.server.requests[1].text).toContain('Add squares and cubes');
  expect(stdout).toMatch(
    /Stage 1\n {2}square[^]*Stage 2\n {2}cube.*\n {4}after: square[^]*2 tasks: .*\$[^]*accept --plan powers/,
  );
  expect((await reins(project, 'accept', '--plan', 'power')).stderr).toContain('These have drafts: powers');
  expect((await reins(project, 'accept', '--plan', 'powers', '--json')).json().tasks).toEqual([
    'square',
    'cube',
  ]);
  expect(readdirSync(join(project.vault, 'tasks')).map((name) => project.status(name.slice(0, -3)))).toEqual([
    'todo',
    'todo',
  ]);
});

test('scan finds a planted fault of each kind, and acts on one', async () => {
  const project = await trustedProject({ files: PLANTED, notes: NOTES, tasks: {}, script: SCAN_REPLIES });
  plantTheRest(project);
  expect((await reins(project, 'scan', '--no-model', '--json')).json().findings).toHaveLength(9);
  expect(project.server.requests).toEqual([]);
  const { stdout, code } = await reins(project, 'scan');
  expect(stdout).toMatch(ALL_FOUND);
  const id = /Import cycles\n {2}(\w{8}) /.exec(stdout)![1];
  expect(code).toBe(0);
  const { path } = (await reins(project, 'scan', '--draft', id, '--json')).json();
  expect(read(project.vault, path)).toContain('src/a.ts:1');
  expect((await reins(project, 'scan', '--dismiss', id)).code).toBe(0);
  expect(await reins(project, 'scan', '--dismiss', id)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no open finding'),
  });
});

test('rules shows the facts of each rule, and proposes an exact form', async () => {
  const notes = { 'FORBIDDEN.md': '- path: `src`\n- Never subtract.\n' };
  const project = await trustedProject({ notes, script: [{ text: '- pattern: `a - b`' }] });
  expect((await reins(project, 'rules')).stdout).toMatch(
    /1 {2}exact +path: src\s+Fired 0 times\. Matches 1 file: src\/add.js\s+2 {2}judged +Never subtract/,
  );
  expect((await reins(project, 'rules', '--propose', '2', '--json')).json()).toEqual({
    line: '- pattern: `a - b` Never subtract.',
    matches: { places: [{ path: 'src/add.js', line: 1 }], more: false },
  });
});
