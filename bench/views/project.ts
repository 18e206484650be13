import { createFile, fileTask } from '../support/file-tasks';
import { writeHistory } from '../support/history';
import { diskEngine } from '../../tests/support/disk-engine';
import { modules, withProject } from '../support/project';
import { commitAll, letNotesSettle, writeAll } from '../support/scratch';

export interface Size {
  tasks: number;
  runs: number;
  lines: number;
}

const FIRST_LINES = 2000;
const STATUSES = ['todo', 'todo', 'todo', 'done', 'done', 'done', 'done', 'cancelled', 'draft'];
const PRIORITIES = ['high', 'medium', 'medium', 'low'];
const VERBS = ['Check', 'Cache', 'Rename', 'Split', 'Retry', '校验', 'Export'];
const THINGS = ['invoice', 'session', 'ledger', 'upload', 'webhook', '订单', 'report', 'queue', 'token'];

/** Tasks of every status and priority, with tags, and up to three dependencies near and far. */
function backlog(count: number) {
  let seed = 1;
  const below = (end: number) => (seed = (seed * 48_271) % 2_147_483_647) % end;
  const some = <T>(most: number, make: () => T) => [
    ...new Set(Array.from({ length: below(most + 1) }, make)),
  ];
  const any = <T>(values: T[]) => values[below(values.length)];
  return Array.from({ length: count }, (_, n) => {
    const tags = some(2, () => `${any(THINGS)}/part${below(12)}`);
    const needs = n === 0 ? [] : some(3, () => `b${n - 1 - below(below(4) ? Math.min(n, 30) : n)}`);
    const keys = `status: ${any(STATUSES)}\npriority: ${any(PRIORITIES)}\ntags: [${tags}]\ndepends_on: [${needs}]`;
    return [`tasks/b${n}.md`, `---\n${keys}\n---\n# ${any(VERBS)} the ${any(THINGS)} of form ${n}\n`];
  });
}

const creating = (id: string, keys = {}) => [id, fileTask(id, keys)];
const PLANNED = { status: 'draft', tags: ['plan/forms'] };
const NAMED = [
  creating('original'),
  creating('waiting'),
  creating('next'),
  creating('fresh', { allowed_files: ['src/p0/m7.js'] }),
  creating('first', PLANNED),
  creating('second', { ...PLANNED, depends_on: ['first'] }),
  creating('third', { ...PLANNED, depends_on: ['first'] }),
];

const block = (query: string) => `\`\`\`reins\n${query}\n\`\`\`\n`;
const NOTES = {
  'FORBIDDEN.md': '- pattern: `\\bdebugger\\b`\n- path: `src/p0/m1.js`\n- Add no global state.\n',
  'manual/board.md': block('status: todo, done'),
  'manual/table.md': block('view: table\nonly: ready'),
};

/**
 * A project in which every view has something to show, for as long as `use` takes. Its runs and its scan are made
 * while it is still small, which saves minutes. Its notes are in the cache, and its code is not yet indexed.
 */
export function withFullProject({ tasks, runs, lines }: Size, use) {
  return withProject(
    { files: modules(FIRST_LINES), tasks: Object.fromEntries(NAMED), script: createFile },
    async (project) => {
      const { engine, vault, repo, env } = project;
      writeAll(vault, NOTES);
      await engine.settled(await engine.run(['original']));
      await engine.approve('original');
      await engine.settled(['original']);
      await writeHistory(project, runs);
      await engine.close();
      const later = await diskEngine(vault, env);
      await later.settled(await later.run(['waiting']));
      await later.saveGolden('original');
      await later.scan({ model: false });
      writeAll(vault, Object.fromEntries(backlog(tasks - runs - NAMED.length)));
      commitAll(repo, { ...modules(lines), 'README.md': 'Grown.\n' });
      await letNotesSettle();
      await later.refresh();
      await later.close();
      writeAll(repo, { 'src/new.js': 'debugger;\n' });
      return use(project);
    },
  );
}
