import type { TreeEntry } from '../../domain/change';
import { toText } from '../../domain/text';
import type { Environment } from '../../system/machine';
import { indexInfo, withOwnIndex } from './checkout';
import { asFields, fieldsOf } from './command';
import { parentsOf } from './landing/disk';
import type { Repository } from './repository';
import { MODES } from './trees';

export interface Unfiltered {
  path: string;
  filter: string;
}

const NO_FILTER = ['unspecified', 'unset', 'set'];
const FILTER_MS = 60_000;

/** By path. The attributes are the checkout's, or those in the index that `env` names. */
async function filtersOf(repo: Repository, paths: string[], env?: Environment): Promise<Map<string, string>> {
  const args = ['check-attr', ...(env ? ['--cached'] : []), '-z', '--stdin', 'filter'];
  const fields = fieldsOf(await repo.git(args, { env, input: asFields(paths) }));
  const named = paths.map((path, index) => [path, fields[3 * index + 2] ?? ''] as const);
  return new Map(named.filter(([, filter]) => !NO_FILTER.includes(filter)));
}

/** Git before 2.40 cannot read attributes from a commit, so they get an index. */
async function filtersIn(repo: Repository, commit: string, paths: string[]): Promise<Map<string, string>> {
  const folders = ['', ...new Set(paths.flatMap(parentsOf).map((folder) => `${folder}/`))];
  const found = await Promise.all(folders.map((folder) => repo.entry(commit, `${folder}.gitattributes`)));
  const files = found.filter((entry) => !!entry);
  if (files.length === 0) return new Map();
  return withOwnIndex(repo.gitDir, async (env) => {
    const args = ['-c', 'core.sparseCheckout=false', 'update-index', '-z', '--index-info'];
    await repo.git(args, { env, input: indexInfo(files) });
    return filtersOf(repo, paths, env);
  });
}

/** Unless a filter is required, git lets the content through when its program is missing or fails. */
async function leavesAsIs(
  repo: Repository,
  filter: string,
  { path, oid }: TreeEntry,
  signal?: AbortSignal,
): Promise<boolean> {
  const args = ['-c', `filter.${filter}.required=true`, 'hash-object', '--stdin', `--path=${path}`];
  const options = { input: await repo.readBlob(oid), signal, timeoutMs: FILTER_MS };
  return toText((await repo.tryGit(args, options)).stdout).trim() === oid;
}

/**
 * Those of a commit's files that have a filter, such as git-crypt or LFS, and are not seen to be what it would store.
 * A filter runs only where the user's checkout names it: the commit cannot choose a program.
 */
export async function unfilteredFiles(
  repo: Repository,
  commit: string,
  entries: TreeEntry[],
  signal?: AbortSignal,
): Promise<Unfiltered[]> {
  const files = entries.filter(({ mode }) => mode !== MODES.link && mode !== MODES.submodule);
  const paths = files.map(({ path }) => path);
  const [local, committed] = await Promise.all([filtersOf(repo, paths), filtersIn(repo, commit, paths)]);
  const unfiltered: Unfiltered[] = [];
  for (const file of files) {
    const { path } = file;
    const filter = committed.get(path) ?? local.get(path);
    if (filter === undefined) continue;
    if (filter !== local.get(path) || !(await leavesAsIs(repo, filter, file, signal)))
      unfiltered.push({ path, filter });
  }
  return unfiltered;
}
