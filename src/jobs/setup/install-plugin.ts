import { join } from 'pathe';
import { UserError } from '../../domain/errors';
import { randomId } from '../../domain/hash';
import {
  fileInfo,
  move,
  readBytes,
  realPath,
  remove,
  removeEmptyFolder,
  replaceFile,
} from '../../system/files';
import { vaultFolder } from '../../vault/scan/folders';
import type { NoteStore } from '../../vault/store';
import { CONFIG_FOLDER } from './admission';

/** The manifest comes last, since Obsidian knows a plugin and its version by it. */
const RELEASE_FILES = ['main.js', 'styles.css', 'manifest.json'];

type Release = { name: string; bytes: Uint8Array }[];

/** All of the plugin's files, or a `UserError`. */
export async function readRelease(folder: string): Promise<Release> {
  const release: Release = [];
  for (const name of RELEASE_FILES) {
    const bytes = await readBytes(join(folder, name));
    if (!bytes?.length)
      throw new UserError(
        `${join(folder, name)} is ${bytes ? 'empty' : 'missing'}.`,
        'Install Reins again or, in a clone, run `npm run build`.',
      );
    release.push({ name, bytes });
  }
  return release;
}

/**
 * Copies a release into the vault, and gives its folder. No file is replaced until all are on the disk.
 * Turning the plugin on is left to the user.
 */
export async function installPlugin(store: NoteStore, release: Release): Promise<string> {
  const folder = join(vaultFolder(store), CONFIG_FOLDER, 'plugins', 'reins');
  const staged: { draft: string; target: string }[] = [];
  try {
    for (const { name, bytes } of release) {
      const target = (await realPath(join(folder, name))) ?? join(folder, name);
      if ((await fileInfo(target))?.kind === 'folder')
        throw new UserError(`${target} is a folder.`, 'Remove it, then try again.');
      const draft = `${target}.${randomId()}.tmp`;
      staged.push({ draft, target });
      await replaceFile(draft, bytes);
    }
    for (const { draft, target } of staged) await move(draft, target);
  } catch (error) {
    await Promise.allSettled(staged.map(({ draft }) => remove(draft)));
    await removeEmptyFolder(folder);
    throw error;
  }
  return folder;
}
