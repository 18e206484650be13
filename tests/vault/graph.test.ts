import { expect, test } from 'vitest';
import { diskStore } from '../../src/vault/disk-store';
import { findTask } from '../../src/vault/graph/find-task';
import { linkTasks } from '../../src/vault/graph/link-tasks';
import { TaskGraph } from '../../src/vault/graph/task-graph';
import { parseTask } from '../../src/vault/notes/task';
import { scratch } from '../support/scratch';
import { note, open } from './project';

const tasksOf = (keys: Record<string, string>) =>
  open(Object.fromEntries(Object.entries(keys).map(([name, text]) => [`tasks/${name}.md`, note(text)])));

test.each([
  [{ a: 'depends_on: a', b: '' }, ['a'], 'Dependency cycle through a (tasks/a.md).'],
  [
    { a: 'depends_on: b', b: 'depends_on: a', c: 'depends_on: b' },
    ['a', 'b'],
    'a (tasks/a.md), b (tasks/b.md)',
  ],
  [{ a: '', b: 'part_of: a\ndepends_on: a' }, ['a', 'b'], 'Dependency cycle'],
  [{ a: 'id: x', b: 'id: X', c: 'depends_on: x' }, ['x', 'X'], 'Duplicate id "x" in tasks/a.md, tasks/b.md'],
  [{ login: '', z: 'depends_on: logn' }, ['z'], 'no task is called "logn". Did you mean login?'],
  [{ 'p/a': 'id: 1', 'q/a': 'id: 2', z: 'depends_on: a' }, ['z'], 'fits tasks/p/a.md and tasks/q/a.md'],
  [{ a: 'part_of: gone' }, ['a'], 'No task is called "gone"'],
])('%j', async (keys, broken, cause) => {
  const { project, problems } = await tasksOf(keys);
  expect(project.tasks.filter((task) => task.broken).map(({ id }) => id)).toEqual(broken);
  expect(problems).toEqual(broken.map(() => expect.stringContaining(cause)));
});

test('order, dependents and the remaining path', async () => {
  const keys = {
    a: 'status: done',
    b: 'depends_on: a',
    c: 'depends_on: a',
    d: 'depends_on: [c, b]',
    e: 'depends_on: d',
  };
  const graph = TaskGraph.of((await tasksOf(keys)).project.tasks);
  expect(graph.withDependencies(['e'])).toEqual(['a', 'c', 'b', 'd', 'e']);
  expect(graph.withDependencies(['d'], ({ status }) => status !== 'done')).toEqual(['c', 'b', 'd']);
  expect(graph.allDependents('c')).toEqual(['d', 'e']);
  expect(['a', 'b', 'd'].map((id) => graph.remainingPath(id))).toEqual([0, 3, 2]);
});

test('a task is found by id, name or path in any case', async () => {
  const { tasks } = (await tasksOf({ 'deep/Café': 'id: auth-1' })).project;
  for (const typed of ['AUTH-1', 'cafe\u0301', 'tasks/deep/café.md'])
    expect(findTask(tasks, typed)).toBe(tasks[0]);
  expect(() => findTask(tasks, 'auth-2')).toThrow('There is no task "auth-2"');
});

test('a chain of 10,000, and the same closed to a ring', async () => {
  const store = await diskStore(scratch());
  const around = {
    vaultPath: '',
    files: [],
    folders: [],
    contracts: [],
    draftContracts: [],
    flows: [],
    completed: [],
  };
  const after = (n: number, before: number) =>
    parseTask(`tasks/t${n}.md`, note(`depends_on: t${before}`)).task;
  const notes = Array.from({ length: 10_000 }, (_, n) =>
    n ? after(n, n - 1) : parseTask('tasks/t0.md', '').task,
  );
  const chain = await linkTasks(store, notes, around);
  expect(chain.problems).toEqual([]);
  expect(TaskGraph.of(chain.tasks).remainingPath('t0')).toBe(10_000);

  const ring = await linkTasks(store, notes.with(0, after(0, 9999)), around, chain);
  expect(ring.links.filter((link, index) => link !== chain.links[index])).toHaveLength(1);
  expect(ring.tasks.every(({ broken }) => broken)).toBe(true);
  expect(ring.problems[0].message).toContain('and 9990 more');
  expect(TaskGraph.of(ring.tasks).withDependencies(['t5'])).toHaveLength(10_000);
});
