import { describe, expect, test } from 'vitest';
import { note, open } from './project';

const others = { 'tasks/a.md': '', 'tasks/deep/b.md': note('task_id: B-2\naliases: [second]') };

async function taskFrom(text: string | Uint8Array) {
  const { vault, project, problems } = await open({ ...others, 'tasks/t.md': text });
  expect(problems).toEqual([]);
  return vault.readTask(project.tasks.find(({ path }) => path === 'tasks/t.md')!.id);
}

describe('notes as people type them', () => {
  test.each([
    ['depends_on: [[a]]', ['a']],
    ['depends_on: "[[a|alias]]"', ['a']],
    ['depends_on: "[[tasks/a.md]]"', ['a']],
    ['depends_on: "[[A#Goal]]"', ['a']],
    ['depends_on: "[one](deep/b.md)"', ['B-2']],
    ['depends_on: a, b', ['a', 'B-2']],
    ['depends_on: [a，b-2]', ['a', 'B-2']],
    ['depends_on: [[[a]], [[b]]]', ['a', 'B-2']],
    ['depends_on: "[[a]] [[b]]"', ['a', 'B-2']],
    ['depends-on:\n- [[a]]\n- Second\n- a.md', ['a', 'B-2']],
    ['blockedBy:\n  - uid: "[[a]]"\n    reltype: FINISHTOSTART', ['a']],
    ['dependencies: [a]\ndepends_on: b', ['a', 'B-2']],
    ['depends_on: 【a，b】', ['a', 'B-2']],
    ['depends_on:', []],
    ['depends_on: null', []],
  ])('%j', async (typed, dependsOn) => expect((await taskFrom(note(typed))).dependsOn).toEqual(dependsOn));

  test.each([
    ['task_id: 4.10', { id: '4.10' }],
    ['Task_ID: 007', { id: '007' }],
    ['id: 1234e56', { id: '1234e56' }],
    ['id: x\ntask_id: y', { id: 'y' }],
    ['verifyCmd: true', { verifyCmd: 'true' }],
    ['verify_cmd: npm test # the quick ones', { verifyCmd: 'npm test' }],
    ['verify_cmd: |\n  a\n  b', { verifyCmd: 'a\nb' }],
    ['Status: DONE', { status: 'done' }],
    ["status: Won't Do", { status: 'cancelled' }],
    ['status:\n  - 完成', { status: 'done' }],
    ['status:\nverify_cmd: ""\nallowed_files: []\nflow: []', { status: 'todo', allowedFiles: undefined }],
    ['allowed_files: ./src/', { allowedFiles: ['src'] }],
    ['allowed_files: src\\util\\a.ts, src/{a,b}.ts', { allowedFiles: ['src/util/a.ts', 'src/{a,b}.ts'] }],
    ['allowed_files: app/[id]/page.tsx', { allowedFiles: ['app/[id]/page.tsx'] }],
    ['token_budget: 500k', { tokenBudget: 500_000 }],
    ['token_budget: 500_000', { tokenBudget: 500_000 }],
    ['token_budget: 1,500,000', { tokenBudget: 1_500_000 }],
    ['token_budget: 1.1M', { tokenBudget: 1_100_000 }],
    ['priority: High\nflow: TDD\nmerge: Auto', { priority: 'high', flow: 'tdd', merge: 'auto' }],
    [
      'priority: ｈｉｇｈ\nｓｔａｔｕｓ: ＤＯＮＥ\nmerge: ａｕｔｏ',
      { priority: 'high', status: 'done', merge: 'auto' },
    ],
    ['verify_cmd: grep\u00a0-q\u3000"a\u00a0b" c', { verifyCmd: 'grep -q "a\u00a0b" c' }],
    ['contexts: [home]\nowner: me\nendpoint: /api/users', { context: [] }],
    ['context: [./src/a.ts, "[[b]]"]', { context: ['src/a.ts', 'tasks/deep/b.md'] }],
    ['last_run: "[[app/auto/runs/2026-01-02/t-1]]"', { lastRun: 'auto/runs/2026-01-02/t-1.md' }],
    [
      'new_dependencies: ["@a/b@^1.2", zod, "httpx>=0.27,<1"]',
      {
        newDependencies: [
          { name: '@a/b', range: '^1.2' },
          { name: 'zod' },
          { name: 'httpx', range: '>=0.27,<1' },
        ],
      },
    ],
  ])('%j', async (typed, expected) => expect(await taskFrom(note(typed))).toMatchObject(expected));

  const clean = note('allowed_files: [src]\nstatus: done', '# Title\nText\n');
  test.each([
    ['a BOM', `\uFEFF${clean}`],
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['CR', clean.replaceAll('\n', '\r')],
    ['a blank line first', `\n${clean}`],
    ['trailing spaces', clean.replace(/(---|\]|done)\n/g, '$1  \n')],
  ])('%s', async (_, text) => expect(await taskFrom(text)).toEqual(await taskFrom(clean)));

  test('no front matter', async () => {
    const body = '```sh\n# not a title\n```\nDo it.';
    expect(await taskFrom(body)).toMatchObject({
      id: 't',
      title: 't',
      status: 'todo',
      flow: 'implement',
      body,
    });
  });

  test('Constraints and Interface sections, in either language', async () => {
    const body =
      '# Interface for pay\n## Goal\nx\n## Ｃonstraints\n- One\n### More\nTwo\n## 接口\nThree\n## 验收\ny';
    expect((await taskFrom(body)).constraints).toEqual(['- One\n### More\nTwo', 'Three']);
  });
});

describe('a broken note names its line and cause, and stops only itself', () => {
  const aliases = Array.from({ length: 9 }, (_, n) => `k${n + 1}: &k${n + 1} [${`*k${n}, `.repeat(9)}]`);
  test.each(
    [
      [note('title: x\ndepends_on: [[a]], [[b]]'), 3, 'Write: depends_on: ["[[a]]", "[[b]]"]'],
      [note('allowed_files:\n  - **/*.ts'), 3, 'Write:   - "**/*.ts"'],
      [
        note('allowed_files: [app/[id]/page.tsx]\ntitle: x'),
        2,
        'Write: allowed_files: ["app/[id]/page.tsx"]',
      ],
      [note('allowed_files: [a, b\ntitle: x'), 2, 'Write: allowed_files: ["a", "b"]'],
      [note('status：todo'), 2, 'Write: status: todo'],
      [note('title: x\nstatus：todo\nflow: tdd'), 3, 'Write: status: todo'],
      [note('status:todo\ntitle: x'), 2, 'Write: status: todo'],
      [note('title: Fix: it'), 2, 'Write: title: "Fix: it"'],
      [note('verify_cmd: ! grep -r x'), 2, 'Write: verify_cmd: "! grep -r x"'],
      [note('verify_cmd: npm test -t issue #12'), 2, 'YAML cut the command at #'],
      [note('depends_on: #12'), 2, 'Write: depends_on: "#12"'],
      [note('tags:\n  allowed_files: [src]'), 2, 'has no effect under `tags`'],
      [note('alowed_files: [src]'), 2, 'Did you mean `allowed_files`?'],
      [note('stauts: done'), 2, 'Did you mean `status`?'],
      [note('verify_command: x'), 2, 'Did you mean `verify_cmd`?'],
      [note('test_cmd: x'), 2, 'Did you mean `verify_cmd`?'],
      [note('status: done\nStatus: todo'), 3, 'already set on line 2'],
      [note('status: donne'), 2, 'must be one of draft, todo'],
      [note('token_budget: 500.000'), 2, 'ambiguous'],
      [note('max_rounds: 0'), 2, 'at least 1'],
      [note('allowed_files: ["!src/core"]'), 2, 'cannot exclude'],
      [note('allowed_files: ../other'), 2, 'inside the repository'],
      [note('new_dependencies: ["x@git+https://example.com/x"]'), 2, 'must name packages'],
      [note('new_dependencies: [--global]'), 2, 'must name packages'],
      [note('model: local/http://example.com'), 2, 'never an address'],
      [note('api_key: abc'), 2, 'never hold a key'],
      [note('flow: bugfx'), 2, 'There is no flow "bugfx"'],
      [note('contracts: "[[nope]]"'), 2, 'There is no contract'],
      [note('context: "[[nope]]"'), 2, 'leads nowhere'],
      ['---js\n{ a: process.exit(1) }\n---\n', 1, 'never evaluated'],
      ['---\nallowed_files: [src]\n## Goal', 1, 'never closed'],
      [`# Title\n${note('allowed_files: [src]')}`, 3, 'has no effect here'],
      ['ａｌｌｏｗｅｄ＿ｆｉｌｅｓ：src', 1, '`allowed_files` has no effect here'],
      ['<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n', 1, 'merge conflict'],
      [Buffer.from('\uFEFF# x', 'utf16le'), 1, 'Save it as UTF-8'],
      ['x'.repeat(1_100_000), 1, 'limit of 1 MB'],
      [note(`a: ${'['.repeat(22)}x, y${']'.repeat(22)}`), 1, 'limit of 20 levels'],
      [note(`a: ${'['.repeat(100_000)}`), 1, 'limit of 20 levels'],
      [note('a: b\n'.repeat(30_000)), 2, 'limit of 100 KB'],
      [note(['k0: &k0 x', ...aliases].join('\n')), 1, 'limit of 20 aliases'],
    ].map(([text, line, cause]) => ({ text, line, cause })),
  )('$cause', async ({ text, line, cause }) => {
    const { vault, project, problems } = await open({ ...others, 'tasks/t.md': text });
    expect(project.problems).toMatchObject([{ path: 'tasks/t.md', line, severity: 'error' }]);
    expect(problems[0]).toContain(cause);
    expect(project.tasks.map(({ broken }) => broken)).toEqual([false, false, true]);
    await expect(vault.readTask('t')).rejects.toThrow(problems[0]);
  });

  test('its dependents still find it by id', async () => {
    const { project } = await open({
      'tasks/a.md': note('task_id: x\nb: [['),
      'tasks/b.md': note('depends_on: x'),
    });
    expect(project.tasks).toMatchObject([
      { id: 'x', broken: true },
      { dependsOn: ['x'], broken: false },
    ]);
  });
});

test('readmes, templates and conflict copies are not tasks', async () => {
  const copies = [
    "a (Sam's conflicted copy 2026-01-02)",
    'a-DESKTOP-AB12CD3',
    'a.sync-conflict-20260102-101010-ABCDEFG',
  ];
  const skipped = ['README', 'README.zh-CN', '_template', 'task-template', 'Templates/bug', ...copies];
  const kept = ['a', 'fix (conflict handling)', 'fix-conflict-1234', 'fix-email-template', 'readme-typo'];
  const files = Object.fromEntries([...skipped, ...kept].map((name) => [`tasks/${name}.md`, '']));
  const { project } = await open({ ...files, 'tasks/new.md': note('title: <% tp.file.title %>') });
  expect(project.tasks.map(({ id }) => id)).toEqual(kept);
  expect(project.problems.map(({ path }) => path).sort()).toEqual(copies.map((name) => `tasks/${name}.md`));
});

test.each([
  [note('title: {{title}}'), 0],
  [`<%* const name = 1 %>\n${note('id: <% name %>')}`, 0],
  ['Mend the line\ntitle: {{title}}\n', 1],
  [note('status: todo', `\`\`\`\n${note('title: {{title}}')}\`\`\``), 1],
])('only its own front matter makes a note a template: %j', async (text, tasks) => {
  expect((await open({ 'tasks/a.md': text })).project.tasks).toHaveLength(tasks);
});

test('a status is written to its key, however that was typed', async () => {
  const { vault } = await open({ 'tasks/a.md': note('ｓｔａｔｕｓ: todo') });
  await vault.setTaskKeys('a', { status: 'done' });
  expect(await vault.readNote('tasks/a.md')).toBe(note('ｓｔａｔｕｓ: done'));
});

test('a dead link in the body is a warning, and hidden tests are never linked', async () => {
  const body = 'See [[idea]], ![[shot.png]], [[secret]] and `[[code]]`.\n[[gone]]';
  const files = { 'tasks/a.md': body, 'manual/idea.md': '', 'shot.png': '', 'hidden/a/secret.md': '' };
  const { project } = await open(files);
  expect(project.tasks[0]).toMatchObject({ links: ['manual/idea.md'], broken: false });
  expect(project.problems).toMatchObject([{ line: 2, severity: 'warning' }]);
});
