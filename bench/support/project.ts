import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { startScriptedModel } from '../../scripts/support/scripted-model.mjs';
import { noteText } from '../../src/vault/notes/write';
import { diskEngine } from '../../tests/support/disk-engine';
import { initRepository, remove, scratchFolder, writeAll } from './scratch';

export const MODEL = 'anthropic/claude-sonnet-5';

/** Modules of 100 lines each, a hundred to a folder, which import their neighbours. */
export function modules(lines: number) {
  const module = (n: number) =>
    [
      n % 100 ? `import { step${n - 1}x0 } from './m${n - 1}.js';` : `const step${n - 1}x0 = Number;`,
      ...Array.from(
        { length: 11 },
        (_, f) => `
/** Step ${f} of module ${n}. */
export function step${n}x${f}(value) {
  const scaled = value * ${(n * 7 + f) % 97};
  if (scaled > ${n + f}) {
    return step${n - 1}x0(scaled - ${f});
  }
  return scaled + ${n};
}`,
      ),
    ].join('\n');
  return Object.fromEntries(
    Array.from({ length: lines / 100 }, (_, n) => [`src/p${Math.floor(n / 100)}/m${n}.js`, `${module(n)}\n`]),
  );
}

/** A trusted project with a scripted model, for as long as `use` takes. `tasks` holds `[keys, body]` by id. */
export async function withProject({ files, settings = {}, tasks, script }, use) {
  const root = scratchFolder('bench');
  const [repo, vault] = [join(root, 'repo'), join(root, 'vault')];
  const server = await startScriptedModel(script);
  const env = {
    PATH: process.env.PATH,
    HOME: join(root, 'home'),
    REINS_HOME: join(root, 'reins'),
    ...server.env,
  };
  mkdirSync(env.HOME);
  initRepository(repo, files);
  const budgets = { daily_token_budget: '1000m', daily_cost_budget: 100_000 };
  const notes = Object.entries(tasks).map(([id, [keys, body]]) => [`tasks/${id}.md`, noteText(keys, body)]);
  writeAll(vault, {
    'REINS.md': noteText({ repo, model: MODEL, ...budgets, ...settings }, ''),
    ...Object.fromEntries(notes),
  });
  const engine = await diskEngine(vault, env);
  try {
    await engine.trust(await engine.missingGrants());
    return await use({ root, repo, vault, env, server, engine });
  } finally {
    await engine.close();
    await server.close();
    remove(root);
  }
}

export async function requireDone(engine, count: number) {
  const { cards } = await engine.refresh();
  const done = cards.filter(({ status }) => status === 'done').length;
  const other = cards.find(({ run, status }) => run && status !== 'done')?.run;
  if (done !== count)
    throw new Error(
      `${done} of ${count} tasks landed. ${JSON.stringify(other?.halt ?? other?.held ?? other?.proof?.holds)}`,
    );
}
