import { execFileSync } from 'node:child_process';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished, vi } from 'vitest';

export type Files = Record<string, string | Uint8Array>;

/** A folder that is removed when the test ends. */
export function scratch(files: Files = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'reins-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder: string, files: Files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

export const read = (...path: string[]) => readFileSync(join(...path), 'utf8');

/** An environment with no keys, and with a home and a `REINS_HOME` of its own. */
export function cleanEnv(extra: Record<string, string> = {}) {
  const home = scratch();
  return { PATH: process.env.PATH!, HOME: home, REINS_HOME: join(home, 'reins'), LANG: 'C.UTF-8', ...extra };
}

export function git(folder: string, ...args: string[]) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  return execFileSync('git', [...identity, ...args], {
    cwd: folder,
    env,
    encoding: 'utf8',
    stdio: 'pipe',
  }).trimEnd();
}

/** Commits the files, and all else in the checkout, and gives the commit. */
export function commit(repo: string, files: Files = {}, message = 'Change') {
  writeFiles(repo, files);
  git(repo, 'add', '--all');
  git(repo, 'commit', '--quiet', '--allow-empty', '-m', message);
  return git(repo, 'rev-parse', 'HEAD');
}

/** A repository on `main`. Without files it has no commits. */
export function gitRepo(files?: Files) {
  const repo = scratch();
  git(repo, 'init', '--quiet', '--initial-branch=main', '--template=');
  if (files) commit(repo, files, 'Start');
  return repo;
}

/** The text of every file under a folder. */
export function everythingIn(folder: string) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  return entries
    .filter((entry) => entry.isFile())
    .map((entry) => read(entry.parentPath, entry.name))
    .join('\n');
}

export const until = (condition: () => unknown) => vi.waitUntil(condition, { timeout: 60_000, interval: 20 });

/** A promise that the test resolves when it chooses. */
export function latch() {
  const { promise: opened, resolve: open } = Promise.withResolvers<void>();
  return { open, opened };
}
