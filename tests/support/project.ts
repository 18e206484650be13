import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { noteText } from '../../src/vault/notes/write';
import { diskEngine } from './disk-engine';
import { modelServer, reply, type Script, submit, write } from './model-server';
import { cleanEnv, type Files, git, gitRepo, read, scratch, writeFiles } from './scratch';

/** A repository whose `add` is wrong, with a test that shows it. */
export const CALCULATOR = {
  'package.json': JSON.stringify({ type: 'module', scripts: { test: 'node --test' } }),
  'src/add.js': 'export const add = (a, b) => a - b;\n',
  'test/add.test.js': `import assert from 'node:assert';
import test from 'node:test';
import { add } from '../src/add.js';
test('adds', () => assert.equal(add(2, 3), 5));
`,
};
export const GOOD_ADD = 'export const add = (a, b) => a + b;\n';
export const BAD_ADD = 'export const add = (a, b) => a * b;\n';
export const FIX_ADD = reply(write('src/add.js', GOOD_ADD), submit('Made add add.'));

export const task = (keys = {}, body = '# Fix add\n\nMake `add` add.') => noteText(keys, body);
// With `--test`, each check would start Node twice.
export const ADD_TASK = task({ verify_cmd: 'node test/add.test.js', allowed_files: ['src/add.js'] });

/** A task that is done once `NAME.txt` exists, and the script that does every such task. */
export const fileTask = (name: string, keys = {}) =>
  task({ verify_cmd: `test -f ${name}.txt`, ...keys }, `# Make ${name}\n\nCreate ${name}.txt.`);
export const nameOf = (request) => /Create (\S+)\.txt\./.exec(request.opening)![1];
export const makeFile = (request) =>
  reply(write(`${nameOf(request)}.txt`, `${nameOf(request)}\n`), submit('Made it.'));

export interface ProjectOptions {
  /** Committed to the repository. `null` leaves it with no commits. */
  files?: Files | null;
  /** Task notes, by id. */
  tasks?: Record<string, string>;
  settings?: Record<string, unknown>;
  /** Further notes, by path. */
  notes?: Files;
  script?: Script;
  server?: Parameters<typeof modelServer>[1];
  /** Puts the project in this folder of the repository. */
  inRepo?: string;
}

/** A real repository, a project for it, and a scripted model. Nothing is trusted yet. */
export async function makeProject(options: ProjectOptions = {}) {
  const { files = CALCULATOR, tasks = { add: ADD_TASK }, script = [FIX_ADD], inRepo } = options;
  const repo = gitRepo(files ?? undefined);
  const vault = inRepo === undefined ? scratch() : join(repo, inRepo);
  const settings = {
    repo: inRepo === undefined ? repo : undefined,
    model: 'anthropic/claude-sonnet-5-5',
    ...options.settings,
  };
  const taskNotes = Object.entries(tasks).map(([id, text]) => [`tasks/${id}.md`, text]);
  writeFiles(vault, {
    'REINS.md': noteText(settings, ''),
    ...Object.fromEntries(taskNotes),
    ...options.notes,
  });
  const server = await modelServer(script, options.server);
  return {
    repo,
    vault,
    server,
    env: cleanEnv(server.env),
    /** The status in the task's note. */
    status: (id: string) => /^status: (.*)$/m.exec(read(vault, `tasks/${id}.md`))?.[1],
    subjects: () => git(repo, 'log', '--format=%s').split('\n'),
    logs: () =>
      readdirSync(join(vault, 'auto/runs'), { recursive: true, encoding: 'utf8' })
        .filter((path) => path.endsWith('.md'))
        .map((path) => read(vault, 'auto/runs', path)),
  };
}

/** An engine on the project, as one process would have it. It closes when the test ends. */
export async function engineOn({ vault, env }, options = {}) {
  const engine = await diskEngine(vault, env, options);
  onTestFinished(() => engine.close());
  return engine;
}

/** A trusted project with an engine. Its commands wait until the work has come to rest, and give the card. */
export async function openProject(options: ProjectOptions = {}) {
  const project = await makeProject(options);
  const engine = await engineOn(project);
  await engine.trust(await engine.missingGrants());
  const card = async (id: string) => (await engine.refresh()).cards.find(({ task }) => task.id === id)!;
  const rested = async (id: string, command: Promise<unknown>) => {
    await command;
    await engine.settled([id]);
    return card(id);
  };
  return {
    ...project,
    engine,
    card,
    run: (id: string) => rested(id, engine.run([id])),
    runAll: async () => engine.settled(await engine.run('all')),
    approve: (id: string) => rested(id, engine.approve(id)),
    reject: (id: string, reason?: string) => rested(id, engine.reject(id, reason)),
    retry: (id: string, message?: string) => rested(id, engine.retry(id, message)),
    rollback: (id: string) => rested(id, engine.rollback(id)),
  };
}
