import { join } from 'pathe';
import type { TreeEntry } from '../../domain/change';
import { randomId } from '../../domain/hash';
import { remove } from '../../system/files';
import type { Environment } from '../../system/machine';
import { asFields, fieldsOf, type Git } from './command';
import { parseEntries } from './trees';

/** Input for `update-index -z --index-info`. */
export const indexInfo = (entries: TreeEntry[]): string =>
  asFields(entries.map(({ mode, oid, path }) => `${mode} ${oid}\t${path}`));

/** For an index of our own, which holds only some paths. */
const WHOLE_CHECKOUT = [
  '-c',
  'core.sparseCheckout=false',
  '-c',
  'core.ignoreStat=false',
  '-c',
  'core.safecrlf=false',
];

export async function branchOf(git: Git): Promise<string | undefined> {
  return (await git.ask(['symbolic-ref', '--quiet', 'HEAD']))?.replace(/^refs\/heads\//, '');
}

export async function uncommittedPaths(git: Git): Promise<string[]> {
  const status = await git.run([
    'status',
    '--porcelain',
    '-z',
    '--untracked-files=all',
    '--no-renames',
    '--ignore-submodules=dirty',
  ]);
  return [...new Set(fieldsOf(status).map((line) => line.slice(3)))];
}

/** Gives the action the environment in which git uses a new index, and removes that afterwards. */
export async function withOwnIndex<T>(gitDir: string, action: (env: Environment) => Promise<T>): Promise<T> {
  const file = join(gitDir, `reins-index-${randomId()}`);
  try {
    return await action({ GIT_INDEX_FILE: file });
  } finally {
    await remove(file);
  }
}

/**
 * Stores files of the checkout as `git add` would, without touching its index. Missing ones are left out.
 * `known` tells git the modes and line endings that they had.
 */
export function storeFiles(
  git: Git,
  gitDir: string,
  paths: string[],
  known: TreeEntry[],
): Promise<TreeEntry[]> {
  const update = [...WHOLE_CHECKOUT, 'update-index', '-z', '--add', '--remove', '--replace'];
  return withOwnIndex(gitDir, async (env) => {
    if (known.length > 0) await git.run([...update, '--index-info'], { env, input: indexInfo(known) });
    await git.run([...update, '--stdin'], { env, input: asFields(paths) });
    return parseEntries(await git.run([...WHOLE_CHECKOUT, 'ls-files', '--stage', '-z'], { env }));
  });
}
