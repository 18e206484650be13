import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

export const remove = (folder: string) => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });

const folders: string[] = [];
process.once('exit', () => folders.forEach(remove));

/** A new folder, which goes when the process ends. */
export function scratchFolder(name: string) {
  const folder = mkdtempSync(join(tmpdir(), `reins-${name}-`));
  folders.push(folder);
  return folder;
}

export function writeAll(folder: string, files: Record<string, string>) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** A note that was saved a moment ago is never cached. */
export const letNotesSettle = () => setTimeout(3000);

export function git(cwd: string, ...args: string[]) {
  const settings = ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com', '-c', 'gc.auto=0'];
  return execFileSync('git', [...settings, ...args], {
    cwd,
    env: { PATH: process.env.PATH },
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  }).trim();
}

export function commitAll(repo: string, files: Record<string, string> = {}) {
  writeAll(repo, files);
  git(repo, 'add', '--all');
  git(repo, 'commit', '--quiet', '-m', 'Change');
}

/** Makes the folder a repository, whose first commit is what it holds and `files`. */
export function initRepository(repo: string, files: Record<string, string> = {}) {
  mkdirSync(repo, { recursive: true });
  git(repo, 'init', '--quiet', '--initial-branch=main');
  commitAll(repo, files);
}

/** Builds the command into a folder, and gives its path. In a child, because a bundler cannot be bundled. */
export function buildCommand(folder: string) {
  const build = `import('./scripts/build/cli.mjs').then(({ buildCli }) => buildCli(${JSON.stringify(folder)}))`;
  execFileSync(process.execPath, ['-e', build], { stdio: 'inherit' });
  return join(folder, 'reins.mjs');
}
