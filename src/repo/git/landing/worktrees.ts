import { normalize, resolve } from 'pathe';
import { exists, fileInfo, listFolder, readText } from '../../../system/files';
import { branchOf } from '../checkout';
import { fieldsOf, Git } from '../command';
import { branchRef } from '../refs';
import type { Repository } from '../repository';
import type { Checkout } from './record';

const OPERATIONS = {
  MERGE_HEAD: 'A merge',
  'rebase-merge': 'A rebase',
  'rebase-apply': 'A rebase or `git am`',
  CHERRY_PICK_HEAD: 'A cherry-pick',
  REVERT_HEAD: 'A revert',
  sequencer: 'A cherry-pick or revert',
};

/** Where refs are kept in a reftable, these are no files. */
const KEPT_AS_REFS = ['CHERRY_PICK_HEAD', 'REVERT_HEAD'];

/** Reading HEAD saves a process, but where refs are kept in a reftable only git can tell. */
export async function isOnBranch(
  repo: Repository,
  { root, gitDir }: Checkout,
  branch: string,
): Promise<boolean> {
  if ((await readText(`${gitDir}/HEAD`)) === `ref: ${branchRef(branch)}\n`) return true;
  return (await branchOf(new Git(root, repo.env))) === branch;
}

/** The folder in which a branch is checked out, if any. */
export async function rootOfBranch(repo: Repository, branch: string): Promise<string | undefined> {
  const own = await checkoutAt(repo.root);
  if (own && (await isOnBranch(repo, own, branch))) return repo.root;
  const lines = fieldsOf(await repo.git(['worktree', 'list', '--porcelain', '-z']));
  const upToBranch = lines.slice(0, lines.indexOf(`branch ${branchRef(branch)}`) + 1);
  const root = upToBranch.findLast((line) => line.startsWith('worktree '))?.slice('worktree '.length);
  return root && normalize(root);
}

/** Absent if the worktree is gone, or on a drive that is not connected. */
export async function checkoutAt(root: string): Promise<Checkout | undefined> {
  const dotGit = `${root}/.git`;
  if (await fileInfo(`${dotGit}/HEAD`)) return { root, gitDir: dotGit };
  const pointer = await readText(dotGit);
  return pointer ? { root, gitDir: resolve(root, pointer.replace('gitdir:', '').trim()) } : undefined;
}

/** Whether `branch` only stands for another: as a symbolic ref, or where the file system ignores letter case. */
export async function isAlias(repo: Repository, branch: string): Promise<boolean> {
  const ref = branchRef(branch);
  return (await repo.git(['for-each-ref', '--format=%(refname)%(symref)', ref])) !== ref;
}

export async function operationUnderWay(
  repo: Repository,
  { root, gitDir }: Checkout,
): Promise<string | undefined> {
  const hasReftable = await exists(`${gitDir}/reftable`);
  const isPresent = async (name: string): Promise<boolean> =>
    hasReftable && KEPT_AS_REFS.includes(name)
      ? (await repo.tryGit(['rev-parse', '--quiet', '--verify', name], { cwd: root })).code === 0
      : exists(`${gitDir}/${name}`);
  const found = await Promise.all(Object.keys(OPERATIONS).map(isPresent));
  return Object.values(OPERATIONS)[found.indexOf(true)];
}

/** A rebase detaches HEAD, so its branch seems free; but it will set that branch when it ends. */
export async function isBeingRebased({ gitDir }: Repository, branch: string): Promise<boolean> {
  const linked = (await listFolder(`${gitDir}/worktrees`)).map(({ name }) => `${gitDir}/worktrees/${name}`);
  const files = ['rebase-merge/head-name', 'rebase-apply/head-name', 'rebase-merge/update-refs'];
  const texts = await Promise.all(
    [gitDir, ...linked].flatMap((folder) => files.map((file) => readText(`${folder}/${file}`))),
  );
  return texts.some((text) => text?.split('\n').includes(branchRef(branch)));
}
