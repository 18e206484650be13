import { onTestFinished } from 'vitest';
import { git, scratch } from '../support/scratch';
import { HOME, startGithub } from './api';

/** It closes when the test ends. */
export async function githubServer(env: Record<string, string>, comments: string[] = []) {
  const github = await startGithub(env, comments);
  onTestFinished(github.close);
  return github;
}

/** Gives the repository an `origin` on that server, whose git side is a bare repository. */
export function addOrigin(repo: string) {
  const bare = scratch();
  git(bare, 'clone', '--quiet', '--bare', '--template=', repo, '.');
  git(repo, 'remote', 'add', 'origin', `${HOME}.git`);
  git(repo, 'config', `url.${bare}.insteadOf`, `${HOME}.git`);
  return bare;
}
