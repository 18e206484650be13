import { isAbsolute, join, relative, resolve } from 'pathe';
import { exists } from '../../system/files';
import { type Environment, homeFolder, processEnvironment } from '../../system/machine';
import { folderHolding } from '../disk-store';
import type { NoteStore } from '../store';

export const vaultFolder = ({ root, vaultPath }: NoteStore): string =>
  join(root, vaultPath.replace(/[^/]+/g, '..'));

/** The folder that the setting `repo` names. */
export const repoFolder = (project: string, repo: string, env?: Environment): string =>
  resolve(
    project,
    repo.replace(/^~(?=$|[/\\])/, () => homeFolder(env ?? processEnvironment())),
  );

/** Looks for a folder in the project, then in its vault, then in the repository. */
export async function locateFolder(
  store: NoteStore,
  typed: string,
  repo: string | undefined,
): Promise<{ path: string; found: boolean }> {
  const repository =
    repo === undefined ? await folderHolding('.git', store.root) : repoFolder(store.root, repo);
  const bases = [store.root, vaultFolder(store), repository ?? store.root];
  const places = bases.map((base) => resolve(base, typed));
  // Obsidian users write a leading slash for the vault's root, which comes before the disk's.
  if (isAbsolute(typed)) places.unshift(...bases.map((base) => join(base, typed)));
  for (const place of places) {
    if (!(await exists(place))) continue;
    const isBacklog = (await exists(join(place, 'config.yml'))) && (await exists(join(place, 'tasks')));
    return { path: relative(store.root, isBacklog ? join(place, 'tasks') : place), found: true };
  }
  return { path: relative(store.root, resolve(store.root, typed)), found: false };
}
