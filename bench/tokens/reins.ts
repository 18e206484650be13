import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { edit, startScriptedModel, submit } from '../../scripts/support/scripted-model.mjs';
import { noteText } from '../../src/vault/notes/write';
import { diskEngine } from '../../tests/support/disk-engine';
import { initRepository } from '../support/scratch';
import { scriptFor } from './model';
import { type BenchTask, TEST_FILE } from './tasks';

export const MODEL = 'anthropic/claude-sonnet-5';

const read = (path: string, start: number) => ({
  name: 'read',
  input: start > 1 ? { path, start } : { path },
});

/** Runs a task through the engine and its gates, and gives the bodies of its requests. */
export async function runReins(task: BenchTask, root: string) {
  const [repo, vault, home] = ['repo', 'vault', 'home'].map((name) => join(root, `${task.id}-${name}`));
  cpSync(task.folder, repo, { recursive: true });
  initRepository(repo);
  for (const folder of [join(vault, 'tasks'), home]) mkdirSync(folder, { recursive: true });
  writeFileSync(join(vault, 'REINS.md'), noteText({ repo, model: MODEL }, ''));
  const keys = { verify_cmd: `node --test ${TEST_FILE}`, allowed_files: task.faults.map(({ path }) => path) };
  writeFileSync(join(vault, `tasks/${task.id}.md`), noteText(keys, task.text));

  const server = await startScriptedModel(scriptFor(task, { read, edit, check: submit('Fixed.') }));
  const env = { PATH: process.env.PATH, HOME: home, REINS_HOME: join(root, 'reins'), ...server.env };
  const engine = await diskEngine(vault, env);
  try {
    await engine.trust(await engine.missingGrants());
    await engine.settled(await engine.run([task.id]));
    const [run] = await engine.runs(task.id);
    if (run.phase !== 'verified') throw new Error(`Reins did not finish ${task.id}: ${run.halt?.message}`);
    return server.requests.map(({ body }) => body);
  } finally {
    await engine.close();
    await server.close();
  }
}
