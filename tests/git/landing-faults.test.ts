import { execFile, execFileSync } from 'node:child_process';
import {
  closeSync,
  cpSync,
  existsSync,
  mkdirSync,
  openSync,
  renameSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { messageOf } from '../../src/domain/errors';
import { land } from '../../src/repo/git/landing/land';
import { recoverLanding } from '../../src/repo/git/landing/recover';
import { beforeEachStep } from '../support/kill-at.cjs';
import { read, scratch } from '../support/scratch';
import { filesOf, history, landingProgram, open, sh, shellEnv, START, stateOf, status } from './support';

const KILL_AT = join(import.meta.dirname, '../support/kill-at.cjs');
const CHANGE = 'echo new > a; rm -r dir; echo d > dir; mkdir x; ln -s ../a x/link';
const WORK = 'echo staged > b; git add b; echo unstaged > b; echo mine > untracked; echo secret > .env';
const USER_FILES = { '.gitignore': '.env\n', b: 'unstaged\n', untracked: 'mine\n', '.env': 'secret\n' };
const LANDED_FILES = { ...USER_FILES, a: 'new\n', dir: 'd\n', 'x/link': '-> ../a' };
const USER_STATUS = 'MM b\n?? untracked';

/** Gives a maker of identical checkouts, each with work of the user's and a change to land. */
function checkouts(change = CHANGE) {
  const model = history(change);
  sh(model.root, WORK);
  return () => {
    const root = join(scratch(), 'repo');
    cpSync(model.root, root, { recursive: true });
    return { root, move: { ...model.move, folder: join(root, '../landing') } };
  };
}

async function landWatched({ root, move }, hook: (step: number, name: string, args: string[]) => void) {
  const repo = await open(root);
  const restore = beforeEachStep(hook);
  return land(repo, move)
    .finally(restore)
    .finally(() => repo.close());
}

/** The steps of an undisturbed landing, as `name path path`. */
async function stepsOf(checkout) {
  const steps: string[] = [];
  await landWatched(checkout, (_, name, args) => steps.push([name, ...args.slice(0, 2)].join(' ')));
  return steps;
}

/** Gives whether the process died before it had finished. */
function runKilled(program: string, action: string, { root, move }, step: number) {
  const args = ['--require', KILL_AT, program, action, JSON.stringify(move)];
  return new Promise((resolve) =>
    execFile(process.execPath, args, { cwd: root, env: { ...shellEnv, KILL_AT: String(step) } }, (error) =>
      resolve(error?.signal === 'SIGKILL'),
    ),
  );
}

/** Recovers, then lands the change on whatever the tip is unless it is there, as the queue does. */
async function finish({ root, move }) {
  const repo = await open(root);
  await recoverLanding(repo, move.folder);
  const tip = (await repo.tip('main'))!;
  if (!(await repo.isAncestor(move.to, tip))) {
    const { tree } = await repo.replay(move, tip);
    const to = tip === move.from ? move.to : await repo.commitTree(tree, [tip], 'Task');
    expect(await land(repo, { ...move, from: tip, to })).toMatchObject({ outcome: 'landed' });
  }
  expect(await recoverLanding(repo, move.folder)).toBeUndefined();
  await repo.close();
}

describe('a killed landing', () => {
  test('completes from every step, also when recovery is killed or the user commits first', async () => {
    const [fresh, program] = [checkouts(), landingProgram()];
    const steps = await stepsOf(fresh());
    expect(steps).toContainEqual(expect.stringMatching(/^rename \S+\/repo\/a /));
    const recoveryKills = await fc.sample(fc.noBias(fc.integer({ min: 1, max: 20 })), {
      seed: 7,
      numRuns: 2 * steps.length,
    });
    const trial = async ({ step, commits }) => {
      const checkout = fresh();
      const { root, move } = checkout;
      expect(await runKilled(program, 'land', checkout, step), `step ${step}`).toBe(true);
      expect(filesOf(root)).toMatchObject(USER_FILES);
      const interrupted = existsSync(join(move.folder, 'open.json'));
      if (commits) sh(root, 'rm -f .git/index.lock; git commit -q --allow-empty --only -m Mine');
      if (interrupted) await runKilled(program, 'recover', checkout, recoveryKills.pop()!);
      await finish(checkout);
      expect(filesOf(root), `step ${step}`).toEqual(LANDED_FILES);
      const facts = sh(
        root,
        'git fsck --strict --no-dangling 2>&1; find .git -name "*.lock"; git status --porcelain; git show :b; git diff main task',
      );
      expect(facts, `step ${step}`).toBe(`${USER_STATUS}\nstaged`);
      if (!commits) expect(read(root, '.git/refs/heads/main').trim()).toBe(move.to);
    };
    const recorded = steps.findIndex((step) => step.endsWith('open.json'));
    const waiting = steps.flatMap((_, at) =>
      (at > recorded ? [false, true] : [false]).map((commits) => ({ step: at + 1, commits })),
    );
    const worker = async () => {
      while (waiting.length > 0) await trial(waiting.shift()!);
    };
    await Promise.all([worker(), worker()]);
  });

  test('respects what happened before recovery', async () => {
    const [fresh, program] = [checkouts(), landingProgram()];
    const steps = await stepsOf(fresh());
    const before = (pattern: RegExp) => steps.findIndex((step) => pattern.test(step)) + 1;
    const [aIsMissing, swapped, moved] = [
      /^link \S+new\/a /,
      /^rename \S+ \S+\.git\/index$/,
      /^rm \S+index\.lock/,
    ].map(before);
    const unlock = 'rm .git/index.lock';
    const halfMoved = `git rev-parse task > .git/refs/heads/main.lock
      printf '%s %s T <t> 0 +0000\\t%s\\n' $(git rev-parse main task) "$(cat .git/index.lock)" >> .git/logs/refs/heads/main`;
    const oldFiles = { ...USER_FILES, a: 'a\n', 'dir/c': 'c\n' };
    const cases = [
      ['nothing', aIsMissing, 'test ! -e a', true, LANDED_FILES, USER_STATUS],
      ['a save', aIsMissing, 'echo mine > a', true, { ...LANDED_FILES, a: 'mine\n' }, ` M a\n${USER_STATUS}`],
      [
        'a staged edit',
        swapped,
        `${unlock}; echo mine > a; git add a`,
        true,
        { ...LANDED_FILES, a: 'mine\n' },
        `M  a\n${USER_STATUS}`,
      ],
      ['a restored file', swapped, `${unlock}; git checkout -q a`, true, LANDED_FILES, USER_STATUS],
      ['our lock on the branch', swapped, halfMoved, true, LANDED_FILES, USER_STATUS],
      ['another branch', aIsMissing, `${unlock}; git checkout -qb other`, false, oldFiles, USER_STATUS],
      [
        'a commit of all',
        aIsMissing,
        `${unlock}; git commit -qam All`,
        false,
        { ...USER_FILES, a: 'a\n' },
        '?? a\n?? untracked',
      ],
      [
        'a dropped landing',
        moved,
        `${unlock}; git reset -q --keep HEAD~`,
        false,
        oldFiles,
        ' M b\n?? untracked',
      ],
    ] as const;
    for (const [name, step, script, landed, files, changes] of cases) {
      const checkout = fresh();
      await runKilled(program, 'land', checkout, step);
      sh(checkout.root, script);
      const recovery = await recoverLanding(await open(checkout.root), checkout.move.folder);
      expect([recovery?.landed, filesOf(checkout.root), status(checkout.root)], name).toEqual([
        landed,
        files,
        changes,
      ]);
    }

    const checkout = fresh();
    await runKilled(program, 'land', checkout, aIsMissing);
    sh(checkout.root, `${unlock}; echo theirs > .git/index.lock`);
    await expect(recoverLanding(await open(checkout.root), checkout.move.folder)).rejects.toThrow(
      'index.lock',
    );
    expect(read(checkout.root, '.git/index.lock')).toBe('theirs\n');

    const late = fresh();
    const old = stateOf(late.root);
    await runKilled(program, 'land', late, swapped);
    sh(late.root, 'mv .git/reins-drafts/index-???????? .git/index; touch .git/HEAD.lock');
    await expect(recoverLanding(await open(late.root), late.move.folder)).rejects.toThrow('HEAD.lock');
    expect(stateOf(late.root)).toEqual(old);
  });
});

describe('a save that races a landing', () => {
  const saves = {
    'in place': (path: string) => writeFileSync(path, 'saved'),
    'by rename': (path: string) => (writeFileSync(`${path}~`, 'saved'), renameSync(`${path}~`, path)),
  };

  test.each([
    ['in place', 'a', 'echo new > a'],
    ['by rename', 'a', 'echo new > a'],
    ['in place', 'a', 'rm a'],
    ['in place', 'n', 'echo new > n'],
  ])('%s to %s, against `%s`, is kept and reported', async (style, path, change) => {
    const fresh = checkouts(change);
    const steps = await stepsOf(fresh());
    const swapping = steps.flatMap((step, at) => (step.includes(`/repo/${path}`) ? [at + 1] : []));
    for (const moment of [1, ...swapping]) {
      const checkout = fresh();
      const landing = await landWatched(
        checkout,
        (step) => step === moment && saves[style](join(checkout.root, path)),
      );
      expect(landing).toEqual({
        outcome: 'landed',
        notices: [expect.stringContaining(`You changed ${path} `)],
      });
      expect(read(checkout.root, path)).toBe('saved');
    }
    expect(swapping).not.toEqual([]);
  });

  test('through a file that stayed open is rescued by the next landing', async () => {
    const { root, move } = checkouts()();
    const repo = await open(root);
    const handle = openSync(join(root, 'a'), 'a');
    await land(repo, move);
    writeSync(handle, 'late');
    closeSync(handle);
    const next = await repo.commitTree(await repo.treeOf(move.to), [move.to], 'Next');
    const { notices } = await land(repo, { ...move, from: move.to, to: next });
    expect(read(/kept at (.*)\.$/.exec(notices[0])![1])).toBe('a\nlate');
  });

  test.each([
    ['git add', /^link \S+lock/, 'git add untracked', 'landed', LANDED_FILES, 'MM b\nA  untracked'],
    [
      'a moved branch',
      /^link \S+new\/a /,
      'git update-ref HEAD $(git commit-tree -p main -m Mine main^{tree})',
      'moved',
      { a: 'a\n', 'dir/c': 'c\n' },
      USER_STATUS,
    ],
  ])('as does %s', async (_, moment, script, outcome, files, changes) => {
    const checkout = checkouts()();
    const pending = [script];
    const landing = await landWatched(
      checkout,
      (_, name, [path]) => moment.test(`${name} ${path} `) && sh(checkout.root, pending.pop() ?? ''),
    );
    expect([landing.outcome, filesOf(checkout.root), status(checkout.root)]).toEqual([
      outcome,
      { ...USER_FILES, ...files },
      changes,
    ]);
  });
});

describe('a full disk', () => {
  test('at any one step leaves all old or all new, and no lock', async () => {
    const fresh = checkouts();
    const steps = await stepsOf(fresh());
    const old = stateOf(fresh().root);
    for (const [at, name] of steps.entries()) {
      if (/^rm/.test(name)) continue;
      const checkout = fresh();
      const landing = landWatched(checkout, (step) => {
        if (step === at + 1) throw Object.assign(new Error('full'), { code: 'ENOSPC' });
      });
      const outcome = await landing.then(({ outcome }) => outcome, messageOf);
      const state = stateOf(checkout.root);
      if (state.git.startsWith(checkout.move.to)) expect(state.files, name).toEqual(LANDED_FILES);
      else expect([outcome, state], name).toEqual(['The disk is full.', old]);
      expect(existsSync(join(checkout.root, '.git/index.lock'))).toBe(false);
    }
  });

  /** Runs a script with a small file system of its own at `$SMALL`, and `land` as a command. */
  function withSmallDisk({ root, move }, script: string) {
    const small = join(root, '../small');
    mkdirSync(small);
    const env = {
      ...shellEnv,
      SMALL: small,
      NODE: process.execPath,
      PROGRAM: landingProgram(),
      MOVE: JSON.stringify(move),
    };
    const sandbox = ['--dev-bind', '/', '/', '--size', String(1024 * 1024), '--tmpfs', small];
    const prelude = 'land() { "$NODE" "$PROGRAM" land "$MOVE"; }';
    return execFileSync('bwrap', [...sandbox, 'sh', '-ec', `${prelude}\n${script}`], {
      cwd: root,
      env,
      encoding: 'utf8',
    }).trimEnd();
  }

  test('that is real truncates nothing, however little is missing', () => {
    const checkout = history('seq 2 2000 > a; echo new > b', `${START}; seq 2000 > a`);
    const output = withSmallDisk(
      checkout,
      `cp -a . "$SMALL/repo"; cd "$SMALL/repo"
      cat /dev/zero > ../filler 2>/dev/null || true
      until [ $(git rev-parse main) = $(git rev-parse task) ]; do
        land; git --no-optional-locks status --porcelain; find .git -name '*.lock'; truncate -s -4096 ../filler
      done
      git fsck --no-dangling`,
    );
    expect(output).toMatch(/^(The disk is full\. Free some space, then try again\.\n){4,}landed$/);
  });

  test('a worktree, its repository and the records may be on different file systems', () => {
    const script = `git checkout -q --detach; git worktree add -q "$SMALL/tree" main; land; cd "$SMALL/tree"; git status --porcelain; cat a dir`;
    expect(withSmallDisk(history(CHANGE), script)).toBe('landed\nnew\nd');
  });
});
