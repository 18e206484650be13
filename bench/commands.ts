// Every command that needs no server, on projects of three sizes: node bench/run.mjs commands [SIZE...]
// Run `npm run build` first.
import { execFile } from 'node:child_process';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { reply, submit, write } from '../scripts/support/scripted-model.mjs';
import { noteText } from '../src/vault/notes/write';
import { writeHistory } from './support/history';
import { timed } from './support/measure';
import { modules, withProject } from './support/project';
import { writeAll } from './support/scratch';

/** A tenth of the tasks have landed. The largest stays just under the limit, to leave room for a plan. */
const SIZES = {
  small: { lines: 2000, tasks: 20 },
  large: { lines: 200_000, tasks: 10_000 },
  tenfold: { lines: 2_000_000, tasks: 99_900 },
};
const COMMANDS =
  `list, list --ready, trust, check, doctor, context t0, run t0, show t0, diff t0, approve t0, why t0.txt,
  usage, run t1, retry t1, open t1, integrate t1, reject t1, stop --all, golden t0, eval, rollback t0, gate, rules, flows,
  copy tdd, drop-pause tdd tests, plan Add a greeting, accept greet, import tasks.md, scan --no-model`.split(
    /,\s+/,
  );
/** A note that was saved a moment ago is never cached. */
const SETTLING_MS = 3000;

const PLAN = {
  name: 'greeting',
  summary: 'One new file.',
  tasks: [
    {
      ...{ id: 'greet', title: 'Greet', goal: 'Create greet.txt.', output: 'The file exists.' },
      ...{ creates: ['greet.txt'], verify_cmd: 'test -f greet.txt', complexity: 2 },
    },
  ],
};

function script({ system, opening }) {
  if (system.startsWith('You plan')) return { text: JSON.stringify(PLAN) };
  const [, path] = /Create (\S+\.txt)/.exec(opening) ?? [];
  return path ? reply(write(path, 'x\n'), submit('Made.')) : { text: 'OK' };
}

function taskOf(id: string, depends_on: string[] = []) {
  const keys = { verify_cmd: `test -f ${id}.txt`, allowed_files: [`${id}.txt`], depends_on };
  return [keys, `## Goal\nCreate ${id}.txt.`] as const;
}

async function fill(project, count: number) {
  const { engine, vault } = project;
  await engine.settled(await engine.run('all'));
  await engine.approve('first-task');
  await engine.settled(['first-task']);
  await writeHistory(project, count / 10);
  for (let n = 0; n < count * 0.9; n++)
    writeAll(vault, { [`tasks/t${n}.md`]: noteText(...taskOf(`t${n}`, n % 5 ? [`t${n - 1}`] : [])) });
  writeAll(join(vault, '..'), { 'tasks.md': '# Tasks\n\n## Phase 1\n\n- [ ] T001 Write the guide\n' });
  await setTimeout(SETTLING_MS);
}

const rows = Object.fromEntries(COMMANDS.map((command) => [command, {}]));
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SIZES)) {
  const setup = {
    files: modules(SIZES[name].lines),
    settings: { integration_cmd: 'true' },
    tasks: { 'first-task': taskOf('first-task') },
    script,
  };
  await withProject(setup, async (project) => {
    await fill(project, SIZES[name].tasks);
    for (const command of COMMANDS) {
      const args = [resolve('dist/cli/reins.mjs'), ...command.split(' '), '--vault', project.vault];
      rows[command][`${name}, ms`] = await timed(() =>
        promisify(execFile)(process.execPath, args, {
          env: project.env,
          cwd: project.root,
          maxBuffer: 2 ** 26,
        }),
      );
    }
  });
}
console.table(rows);
console.log('The first `list` reads every note. Later commands have its cache.');
