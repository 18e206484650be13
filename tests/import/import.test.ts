import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { inOrder } from '../../src/jobs/import/backlog';
import { readSpecKit } from '../../src/jobs/import/spec-kit';
import { readTaskMaster } from '../../src/jobs/import/task-master';
import { engineOn, makeProject, task } from '../support/project';
import { everythingIn, writeFiles } from '../support/scratch';

const TASKS = [
  { id: 1, title: 'Schema', status: 'done', priority: 'high' },
  {
    id: 2,
    title: 'API',
    status: 'in-progress',
    dependencies: [1],
    subtasks: [
      { id: 1, title: 'Routes', status: 'done' },
      { id: 2, title: 'Errors', dependencies: [1] },
      { id: 3, title: 'SOAP', status: 'cancelled' },
    ],
  },
  { id: '3', title: 'Client', status: 'deferred', dependencies: ['2.2'] },
];

const SPEC = `# Tasks: Albums

\`\`\`
- [ ] T000 An example
\`\`\`

## Phase 1: Setup

- [X] T001 Create the layout
- [ ] T002 [P] Add lint
- [ ] **T003** [P] Add format
  - with two spaces

## Phase 2: Story

- [ ] T004 [P] [US1] Model
- [ ] T004a [P] [US1] Service (depends on T004)
- [ ] T005 [US1] Route
- [ ] Tell the team
`;

const wide = (character: string) => String.fromCharCode(character.charCodeAt(0) + 0xfee0);

const outline = ({ items }) => items.map(({ id, status, dependsOn }) => [id, status, ...dependsOn].join(' '));

test('Task Master, with tags or without', () => {
  const expected = [
    'tm-1 done',
    'tm-2.1 done tm-1',
    'tm-2.2 draft tm-1 tm-2.1',
    'tm-2.3 cancelled tm-1',
    'tm-2 draft tm-1 tm-2.1 tm-2.2',
    'tm-3 draft tm-2.2',
  ];
  expect(outline(readTaskMaster(JSON.stringify({ meta: {}, tasks: TASKS })))).toEqual(expected);
  const tagged = { master: { tasks: TASKS, metadata: {} }, tasks: { tasks: [TASKS[0]] } };
  expect(outline(readTaskMaster(JSON.stringify(tagged)))).toEqual([...expected, 'tasks-1 done']);
});

test.each([
  ['as written', SPEC],
  ['with CRLF', SPEC.replaceAll('\n', '\r\n')],
  [
    'with boxes typed loosely',
    SPEC.replace('- [X]', '- [x ]').replace('- [ ] T002', '-[] T002').replace('[ ] T005', '[  ] T005'),
  ],
  ['with colour codes', SPEC.replace(/^- .*/gm, '\x1b[32m$&\x1b[0m')],
  ['in full width', SPEC.replace(/^- .*/gm, (line) => line.replace(/[!-~]/g, wide))],
  ['with stars', SPEC.replace(/^- /gm, '* ')],
  ['with non-breaking spaces', SPEC.replace(/(?<=\S) /g, '\u00a0')],
])('spec-kit %s', (_, text) => {
  const backlog = readSpecKit(text, 'f');
  expect(outline(backlog)).toEqual([
    'f-T001 done',
    'f-T002 draft f-T001',
    'f-T003 draft f-T001',
    'f-T004 draft f-T002 f-T003',
    'f-T004A draft f-T002 f-T003 f-T004',
    'f-T005 draft f-T004 f-T004A',
  ]);
  expect(backlog.items[2].text).toMatch(/Setup[^]*two\sspaces/);
  expect(backlog.warnings).toEqual([expect.stringContaining('lines 19')]);
});

test('full-width words and numbers are read, a title stays as typed, and an unknown priority is named', () => {
  const tasks = [
    { id: '１', title: 'A', status: 'ｄｏｎｅ', priority: 'ｈｉｇｈ' },
    { id: 2, title: 'B', dependencies: [1], priority: 'asap' },
  ];
  expect(inOrder(readTaskMaster(JSON.stringify({ tasks })))).toMatchObject({
    items: [{ id: 'tm-1', status: 'done', priority: 'high' }, { dependsOn: ['tm-1'] }],
    warnings: [expect.stringContaining('"asap" is not known')],
  });
  expect(readSpecKit('- [ ] T1：［P］ 模型（用户），路由 ', 'f').items[0].title).toBe('模型（用户），路由');
});

test('whatever the ids and links, every task is kept and follows its dependencies', async () => {
  const id = fc.integer({ min: 1, max: 5 });
  const entry = {
    id,
    title: fc.constant('T'),
    dependencies: fc.array(fc.oneof(id, fc.constantFrom('1.1', '2.3', 9)), { maxLength: 3 }),
  };
  const tasks = fc.array(fc.record({ ...entry, subtasks: fc.array(fc.record(entry), { maxLength: 3 }) }), {
    maxLength: 6,
  });
  const property = fc.property(tasks, (list) => {
    const { items } = inOrder(readTaskMaster(JSON.stringify({ tasks: list })));
    expect(items).toHaveLength(list.flatMap(({ subtasks }) => [0, ...subtasks]).length);
    const ids = items.map((item) => item.id);
    items.forEach(({ dependsOn }, index) =>
      expect(ids.slice(0, index)).toEqual(expect.arrayContaining(dependsOn)),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('importing again adds only what is new, and links follow an id that was taken', async () => {
  const project = await makeProject({ files: null, tasks: { 'tm-1': task() } });
  const path = join(project.repo, 'tasks.json');
  const write = (tasks) => writeFiles(project.repo, { 'tasks.json': `\ufeff${JSON.stringify({ tasks })}` });
  write(TASKS);
  const engine = await engineOn(project);
  expect((await engine.importFile(path)).tasks).toHaveLength(6);
  const before = everythingIn(project.vault);
  await engine.importFile('tasks.json');
  expect(everythingIn(project.vault)).toBe(before);
  write([
    { ...TASKS[0], title: 'Renamed' },
    { id: 4, title: 'Docs', dependencies: [1] },
  ]);
  expect((await engine.importFile(path)).tasks.map(({ created }) => created)).toEqual([false, true]);
  expect((await engine.vault.readTask('tm-4')).dependsOn).toEqual(['tm-1-2']);
  expect((await engine.vault.load()).problems).toEqual([]);
});

test('two imports at once make each task once, and names that clash get notes of their own', async () => {
  const project = await makeProject({ files: null, tasks: {} });
  const tasks = ['a', 'A', 'a-2'].map((id) => ({ id, title: id }));
  writeFiles(project.repo, { 'tasks.json': JSON.stringify({ tasks }) });
  const engine = await engineOn(project);
  await Promise.all([engine.importFile('tasks.json'), engine.importFile('tasks.json')]);
  const loaded = await engine.vault.load();
  expect([loaded.tasks.length, loaded.problems]).toEqual([3, []]);
});

test('a copy of a file is the same backlog, and another feature with the same first task is not', async () => {
  const project = await makeProject({ files: null, tasks: {} });
  const paths = ['specs/001-a/tasks.md', 'old/001-a/tasks.md', 'specs/001-b/tasks.md'];
  writeFiles(project.repo, Object.fromEntries(paths.map((path) => [path, '- [ ] T001 Set up\n'])));
  const engine = await engineOn(project);
  const created: boolean[] = [];
  for (const path of paths) created.push((await engine.importFile(path)).tasks[0].created);
  expect(created).toEqual([true, false, true]);
});

test('imported text sets nothing and runs nothing', async () => {
  const project = await makeProject({ files: null, tasks: {} });
  const keys = {
    verify_cmd: 'make',
    change_cmd: 'make',
    allowed_files: '**',
    merge: 'auto',
    edits_tests: '**',
    token_budget: '9m',
  };
  const lines = Object.entries(keys).map(([key, value]) => `${key}: ${value}`);
  const text = [
    '{{title}}',
    '```',
    '---',
    ...lines,
    '---',
    '## Constraints',
    '<% run() %> [[elsewhere]]',
  ].join('\n');
  writeFiles(project.repo, {
    'tasks.json': JSON.stringify({ tasks: [{ id: '../1', title: text, details: text, ...keys }] }),
  });
  const engine = await engineOn(project);
  const [{ id, path }] = (await engine.importFile('tasks.json')).tasks;
  expect(path).toBe('tasks/tm-1.md');
  expect(await engine.vault.readTask(id)).toMatchObject({
    status: 'draft',
    verifyCmd: undefined,
    changeCmd: undefined,
    allowedFiles: undefined,
    merge: undefined,
    editsTests: [],
    tokenBudget: undefined,
    constraints: [],
    links: [],
  });
  expect(everythingIn(project.vault)).not.toContain('<%');
  expect((await engine.vault.load()).problems).toEqual([]);
});

test.each([
  ['tasks.json', '{"tasks": [', 'not a tasks.json'],
  ['tasks.json', '{"master": {"tasks": [{"id": 1}]}}', 'master.tasks.0.title'],
  ['tasks.md', '# Nothing yet\n', 'holds no tasks'],
  ['tasks.md', '- [ ] T1 One\n'.repeat(2001), 'at most 2000'],
  ['tasks.md', Buffer.from('- [ ] T1 One\n', 'utf16le'), 'not UTF-8'],
])('a bad %s is refused whole: %#', async (name, content, message) => {
  const project = await makeProject({ files: null, tasks: {} });
  writeFiles(project.repo, { [name]: content });
  const engine = await engineOn(project);
  await expect(engine.importFile(name)).rejects.toThrow(message);
  expect((await engine.refresh()).cards).toEqual([]);
});
