import assert from 'node:assert/strict';
import { execFile, execFileSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { reply, startScriptedModel, submit, write } from '../../scripts/support/scripted-model.mjs';
import { sharedCompiling } from './compiling';
import { diskEngine } from './disk-engine';

/** Before the nth append to a journal or the nth change to any file, after some milliseconds, or by a full disk. */
type Kill = { append: number } | { step: number } | { ms: number } | { full: number };

const USERS_FILES = {
  'staged.txt': 'staged\n',
  'unstaged.txt': 'unstaged\n',
  'untracked.txt': 'untracked\n',
};

/** A wrong first round, a right second one, and a task on top: three requests and two landings. */
function script({ opening, turn }) {
  if (opening.includes('Create b.txt')) return reply(write('b.txt', 'b\n'), submit('B.'));
  return reply(write('a.txt', turn === 0 ? 'wrong\n' : 'right\n'), submit('A.'));
}

function setUp(folder: string, env) {
  const [repo, vault] = [join(folder, 'repo'), join(folder, 'vault')];
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], {
      cwd: repo,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trimEnd();
  mkdirSync(repo);
  mkdirSync(join(vault, 'tasks'), { recursive: true });
  for (const name of ['a.txt', 'staged.txt', 'unstaged.txt']) writeFileSync(join(repo, name), 'old\n');
  git('init', '-q', '-b', 'main', '--template=');
  git('add', '.');
  git('commit', '-qm', 'Start');
  for (const [name, text] of Object.entries(USERS_FILES)) writeFileSync(join(repo, name), text);
  git('add', 'staged.txt');
  writeFileSync(
    join(vault, 'REINS.md'),
    '---\nrepo: ../repo\nmodel: anthropic/claude-sonnet-5-5\nmerge: auto\nparallel: 1\n---\n',
  );
  writeFileSync(join(vault, 'tasks/a.md'), '---\nverify_cmd: grep -q right a.txt\n---\nMend a.txt.\n');
  writeFileSync(
    join(vault, 'tasks/b.md'),
    '---\nverify_cmd: test -f b.txt\ndepends_on: [a]\n---\nCreate b.txt.\n',
  );
  return { repo, vault, git };
}

/** Gives whether the kill came before the run's end. */
function runKilled(cli: string, vault: string, env, kill: Kill) {
  const at = {
    KILL_AT: kill.append ?? kill.step,
    KILL_MATCH: kill.append && '^appendFile .*jsonl$',
    FULL_AT: kill.full,
  };
  const options = {
    env: { ...sharedCompiling(cli), ...env, ...at },
    timeout: 'ms' in kill ? kill.ms : 100_000,
    killSignal: 'SIGKILL' as const,
  };
  const args = ['--require', resolve('tests/support/kill-at.cjs'), cli, 'run', '--all', '--vault', vault];
  return new Promise<boolean>((done) =>
    execFile(process.execPath, args, options, (error) =>
      done(error?.signal === 'SIGKILL' || Boolean(error && kill.full)),
    ),
  );
}

/** Only what is to be killed needs a process of its own, which takes long to start. */
async function withEngine(vault: string, env, use) {
  const engine = await diskEngine(vault, env);
  return use(engine).finally(() => engine.close());
}

function recordedReplies(home: string) {
  const journals = readdirSync(home, { recursive: true, encoding: 'utf8' }).filter((path) =>
    /runs\/.*jsonl$/.test(path),
  );
  return journals.flatMap((path) => readFileSync(join(home, path), 'utf8').match(/^\{"type":"reply"/gm) ?? [])
    .length;
}

/** Runs two tasks, killing one attempt after another, and throws unless a last run finishes with nothing lost. */
export async function killTrial(cli: string, kills: Kill[]): Promise<{ killed: number }> {
  const folder = mkdtempSync(join(tmpdir(), 'reins-kill-'));
  const server = await startScriptedModel(script);
  try {
    const env = { PATH: process.env.PATH, HOME: folder, REINS_HOME: join(folder, 'home'), ...server.env };
    const { repo, vault, git } = setUp(folder, env);
    const text = (...path: string[]) => readFileSync(join(...path), 'utf8');
    const assertIntact = () => {
      for (const [name, content] of Object.entries(USERS_FILES)) assert.equal(text(repo, name), content);
      assert.match(
        text(vault, 'tasks/a.md'),
        /^---\nverify_cmd: grep -q right a.txt\n[^]*---\nMend a.txt.\n$/,
      );
      git('fsck', '--strict', '--no-dangling');
    };
    await withEngine(vault, env, async (engine) => engine.trust(await engine.missingGrants()));
    let killed = 0;
    for (const kill of kills) {
      if (!(await runKilled(cli, vault, env, kill))) break;
      killed++;
      assertIntact();
    }
    const halts = await withEngine(vault, env, async (engine) => {
      await engine.settled(await engine.run('all'));
      return (await engine.refresh()).cards.flatMap(({ run }) => run?.halt ?? run?.held ?? []);
    });
    assert.deepEqual(halts, []);
    assertIntact();
    assert.equal(git('log', '--format=%s'), 'b\na\nStart');
    assert.equal(git('status', '--porcelain'), 'M  staged.txt\n M unstaged.txt\n?? untracked.txt');
    assert.equal(text(repo, 'a.txt'), 'right\n');
    for (const id of ['a', 'b']) assert.match(text(vault, `tasks/${id}.md`), /^status: done$/m);
    assert.equal(existsSync(join(repo, '.git/index.lock')), false);
    // Only a reply that was still on its way to the journal may be asked for again.
    assert.equal(recordedReplies(env.REINS_HOME), 3);
    assert.ok(server.requests.length <= 3 + killed, `${server.requests.length} requests`);
    return { killed };
  } finally {
    await server.close();
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
