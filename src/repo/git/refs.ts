import { UserError } from '../../domain/errors';
import { remove } from '../../system/files';
import { type Git, gitFailure, lockNamedIn } from './command';

const PRIVATE = 'refs/reins/';

const privateRef = (name: string): string => (name.startsWith(PRIVATE) ? name : PRIVATE + name);

/** Refuses what git would read as a revision, such as `main~1`. */
export function branchRef(branch: string): string {
  if (/^$|[\p{Cc} ~^:?*[\\]|\.\.|@\{/u.test(branch)) {
    throw new UserError(`"${branch}" cannot be the name of a branch.`, 'Correct `branch` in REINS.md.');
  }
  return `refs/heads/${branch}`;
}

/** Only Reins writes these refs, so a lock that outlasts git's wait for it was left by a kill. */
async function updateRefs(git: Git, input: string): Promise<void> {
  const args = ['update-ref', '--no-deref', '-z', '--stdin'];
  const output = await git.attempt(args, { input });
  if (output.code === 0) return;
  const lock = lockNamedIn(output);
  const ref = /cannot lock ref '([^']*)'/.exec(output.stderr)?.[1];
  if (!ref?.startsWith(PRIVATE) || !lock?.endsWith(`/${ref}.lock`)) throw gitFailure(args, output);
  await remove(lock);
  await updateRefs(git, input);
}

export const setRef = (git: Git, name: string, commit: string): Promise<void> =>
  updateRefs(git, `update ${privateRef(name)}\0${commit}\0\0`);

export async function deleteRefs(git: Git, names: string[]): Promise<void> {
  const input = [...new Set(names.map(privateRef))].map((ref) => `delete ${ref}\0\0`).join('');
  if (input) await updateRefs(git, input);
}

export async function listRefs(git: Git, prefix: string): Promise<{ name: string; commit: string }[]> {
  const listing = await git.run(['for-each-ref', '--format=%(objectname) %(refname)', PRIVATE]);
  return listing.split('\n').flatMap((line) => {
    const [commit = '', ref = ''] = line.split(' ');
    return ref.startsWith(privateRef(prefix)) ? [{ name: ref.slice(PRIVATE.length), commit }] : [];
  });
}
