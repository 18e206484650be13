import { expect, onTestFinished, test, vi } from 'vitest';
import { diskStore } from '../../src/vault/disk-store';
import { findTask } from '../../src/vault/graph/find-task';
import { linkTasks } from '../../src/vault/graph/link-tasks';
import { TaskGraph } from '../../src/vault/graph/task-graph';
import { parseTask } from '../../src/vault/notes/task';
import { scratch } from '../support/scratch';
import { note, open } from './project';

const around = {
  vaultPath: '',
  files: [],
  folders: [],
  contracts: [],
  draftContracts: [],
  flows: [],
  completed: [],
};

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
  expect(Object.fromEntries(await graph.remainingPaths())).toEqual({ b: 3, c: 3, d: 2, e: 1 });
});

test('a task is found by id, name or path in any case', async () => {
  const { tasks } = (await tasksOf({ 'deep/Café': 'id: auth-1' })).project;
  for (const typed of ['AUTH-1', 'cafe\u0301', 'tasks/deep/café.md'])
    expect(findTask(tasks, typed)).toBe(tasks[0]);
  expect(() => findTask(tasks, 'auth-2')).toThrow('There is no task "auth-2"');
});

test.each([
  ['[[p/task]]', 'p'],
  ['[[tasks/Q/task.md]]', 'q'],
  ['[[vault/project/tasks/q/task]]', 'q'],
  ['[[task]]', 'r'],
  ['[one](../p/task.md)', 'p'],
])('among notes of one name, %s is %s', async (link, id) => {
  const keys = Object.fromEntries(['p', 'q', 'r'].map((name) => [`${name}/task`, `id: ${name}`]));
  const { project } = await tasksOf({ ...keys, 'r/z': `depends_on: "${link}"` });
  expect(project.tasks.at(-1)).toMatchObject({ dependsOn: [id], broken: false });
});

/** It never goes back, since the pacer remembers it from test to test. */
let now = 1e9;

test.each([
  ['links', (n: number) => `t${n}`],
  ['links to notes of one name', (n: number) => `t${n}/task`],
])('%s are followed with pauses, and in linear time', async (_, nameOf) => {
  const size = 2000;
  const reads = { all: 0, sincePause: 0, most: 0 };
  const counted = (value: string) => ({
    get() {
      reads.all++;
      reads.most = Math.max(reads.most, ++reads.sincePause);
      return value;
    },
  });
  const notes = Array.from({ length: size }, (_, n) => {
    const { task } = parseTask(
      `tasks/${nameOf(n)}.md`,
      note(`id: id${n}\ndepends_on: "[[${nameOf(n - 1)}]]"`),
    );
    return Object.defineProperties(task, { id: counted(task.id), path: counted(task.path) });
  });
  const store = await diskStore(scratch());
  // Every stretch seems long, so that each chance to pause is taken.
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 100));
  let turn = setImmediate(function pause() {
    reads.sincePause = 0;
    turn = setImmediate(pause);
  });
  onTestFinished(() => {
    clock.mockRestore();
    clearImmediate(turn);
  });
  const { tasks, problems } = await linkTasks(store, notes, around);
  expect(tasks.at(-1)!.dependsOn).toEqual([`id${size - 2}`]);
  expect(problems).toHaveLength(1);
  expect(reads.most).toBeLessThan(size / 2);
  expect(reads.all).toBeLessThan(size * 20);
});

test('a chain of 10,000, and the same closed to a ring', async () => {
  const store = await diskStore(scratch());
  const after = (n: number, before: number) =>
    parseTask(`tasks/t${n}.md`, note(`depends_on: t${before}`)).task;
  const notes = Array.from({ length: 10_000 }, (_, n) =>
    n ? after(n, n - 1) : parseTask('tasks/t0.md', '').task,
  );
  const chain = await linkTasks(store, notes, around);
  expect(chain.problems).toEqual([]);
  expect((await TaskGraph.of(chain.tasks).remainingPaths()).get('t0')).toBe(10_000);

  const ring = await linkTasks(store, notes.with(0, after(0, 9999)), around, chain);
  expect(ring.links.filter((link, index) => link !== chain.links[index])).toHaveLength(1);
  expect(ring.tasks.every(({ broken }) => broken)).toBe(true);
  expect(ring.problems[0].message).toContain('and 9990 more');
  expect(TaskGraph.of(ring.tasks).withDependencies(['t5'])).toHaveLength(10_000);
});
