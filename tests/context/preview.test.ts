import { expect, it } from 'vitest';
import { ask, reply, submit, write } from '../support/model-server';
import { ADD_TASK, BAD_ADD, FIX_ADD, openProject, task } from '../support/project';
import { git, read, writeFiles } from '../support/scratch';

it('previews the order of a run that takes over earlier work, and leaves no trace', async () => {
  const script = [reply(write('src/add.js', BAD_ADD), submit()), FIX_ADD];
  const project = await openProject({ script, settings: { max_rounds: 1 } });
  const halted = await project.run('add');
  const refs = git(project.repo, 'for-each-ref');

  const { opening } = await project.engine.context('add');
  expect(opening).toMatch(/a \* b.*Not accepted yet/s);
  expect((await project.engine.context('add', { estimate: true })).opening).toContain('a * b');
  expect(git(project.repo, 'for-each-ref')).toBe(refs);
  expect((await project.card('add')).run).toEqual(halted.run);

  await project.run('add');
  expect(project.server.requests.map((request) => request.opening === opening)).toEqual([false, true]);
});

it('previews the order that a stopped run goes on from, until its task is edited', async () => {
  const project = await openProject({ script: [reply(ask('Sum?'))] });
  await project.run('add');
  expect((await project.engine.context('add')).opening).toBe(project.server.requests[0].opening);

  writeFiles(project.vault, { 'tasks/add.md': `${read(project.vault, 'tasks/add.md')}\nYes, the sum.` });
  expect((await project.engine.context('add')).opening).toMatch(/Yes, the sum.*Your work so far/s);
});

it.each([
  ['small', ADD_TASK, true],
  ['large', task({}, `Fix add. ${'It matters. '.repeat(600)}`), false],
])('previews a %s task for the tier that it is routed to', async (_, add, hasTools) => {
  const project = await openProject({ tasks: { add }, settings: { model_strong: 'agent/own' } });
  const { system } = await project.engine.context('add', { estimate: true });
  expect(system.includes('`submit` in ONE reply')).toBe(hasTools);
});

it('previews the first step that needs a model', async () => {
  const add = ADD_TASK.replace('---\n', '---\nflow: bugfix\n');
  const project = await openProject({ tasks: { add } });
  const { opening } = await project.engine.context('add');
  await project.run('add');
  expect(project.server.requests[0].opening).toBe(opening);
});
