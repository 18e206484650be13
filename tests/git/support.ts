import { execFileSync } from 'node:child_process';
import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { onTestFinished } from 'vitest';
import { explain } from '../../src/domain/errors';
import { toBytes } from '../../src/domain/text';
import { Repository } from '../../src/repo/git/repository';
import { cleanEnv, git, scratch } from '../support/scratch';

export const shellEnv = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'Test',
  GIT_AUTHOR_EMAIL: 'test@example.com',
  GIT_COMMITTER_NAME: 'Test',
  GIT_COMMITTER_EMAIL: 'test@example.com',
};

export const sh = (cwd: string, script: string) =>
  execFileSync('sh', ['-ec', script], { cwd, env: shellEnv, encoding: 'utf8', stdio: 'pipe' }).trimEnd();

export async function open(folder: string, extra = {}) {
  const repo = await Repository.open(folder, cleanEnv(extra));
  onTestFinished(() => repo.close());
  return repo;
}

export const START = 'echo a > a; echo b > b; mkdir dir; echo c > dir/c; echo .env > .gitignore';

/** A repository on `main`, made by the script `start`, and a commit on top of it, made by the script `change`. */
export function history(change: string, start = START, init = '') {
  const root = join(scratch(), 'repo');
  const ids = sh(
    join(root, '..'),
    `git init -q -b main --template= ${init} repo; cd repo
    ${start}
    git add -A; git commit -q --allow-empty -m Start; git checkout -q -b task
    ${change}
    git add -A; git commit -q --allow-empty -m Task; git checkout -q main; git rev-parse main task`,
  );
  const [from, to] = ids.split('\n').slice(-2);
  return { root, from, to, move: { branch: 'main', from, to, folder: join(root, '../landing') } };
}

/** Every file of a checkout, as text. Programs end in `*`, and links start with `->`. */
export function filesOf(root: string, folder = ''): Record<string, string> {
  const files = {};
  for (const name of readdirSync(join(root, folder)).filter((name) => name !== '.git')) {
    const path = join(folder, name);
    const stats = lstatSync(join(root, path));
    if (stats.isDirectory()) Object.assign(files, filesOf(root, path));
    else if (stats.isSymbolicLink()) files[path] = `-> ${readlinkSync(join(root, path))}`;
    else files[path] = readFileSync(join(root, path), 'utf8') + (stats.mode & 0o100 ? '*' : '');
  }
  return files;
}

export const status = (root: string) => git(root, '--no-optional-locks', 'status', '--porcelain', '-uall');

/** The tip, the index and the files. */
export const stateOf = (root: string) => ({
  git: sh(root, 'git rev-parse main; git ls-files --stage -v'),
  files: filesOf(root),
});

/** Builds `landing-program.ts`, so that a landing can run in a process of its own. */
export function landingProgram() {
  const outfile = join(scratch(), 'landing.cjs');
  buildSync({
    entryPoints: [join(import.meta.dirname, 'landing-program.ts')],
    bundle: true,
    minify: true,
    platform: 'node',
    outfile,
  });
  return outfile;
}

export const ODD_NAMES = [
  'a b.txt',
  'line\nbreak',
  '文档/说明.md',
  '-rf',
  ':(glob)*',
  'q"uo\\te',
  'tab\there',
  'app/[id]/x',
];
export const file = (path: string, text: string) => ({ path, content: toBytes(text) });
export const refusal = (pending: Promise<unknown>) => pending.then(() => 'no error', explain);

const [major, minor] = sh('/', 'git version').match(/\d+/g)!.map(Number);

/** The option that keeps refs in a reftable, if the installed git has it. */
export const REFTABLE = (major - 2 || minor - 45) >= 0 ? '--ref-format=reftable' : '';
