import { join } from 'pathe';
import { fileInfo, listFolder, remove } from '../../system/files';
import { tryLock } from '../../system/lock';
import { pruneFolder } from '../../system/prune-folder';
import { wipe } from './checkout/folders';
import { INSTALL_RECORD, installsIn } from './dependencies/installer';
import type { Pool } from './pool';

const SPARE_INSTALLS = 2;
const LOGS = { files: 500, bytes: 200_000_000, ageMs: 7 * 24 * 60 * 60 * 1000 };

/** Keeps those in use, and the `kept` that were used last. */
export async function pruneSlots(pool: Pool, kept: number): Promise<void> {
  for (const { name } of (await pool.labels()).slice(kept)) {
    const slot = await pool.tryTake(name);
    if (slot) await wipe(slot.folder).finally(() => slot.release());
  }
}

/** Keeps those that a workspace has, and the newest of the others. */
export async function pruneInstalls(folder: string, pools: Pool[]): Promise<void> {
  const installs = installsIn(folder);
  const labels = (await Promise.all(pools.map((pool) => pool.labels()))).flat();
  const unused = (await listFolder(installs)).filter(
    ({ name, kind }) => kind === 'folder' && !labels.some(({ install }) => install === name),
  );
  const dated = await Promise.all(
    unused.map(async ({ name }) => {
      const path = join(installs, name);
      return { path, made: (await fileInfo(join(path, INSTALL_RECORD)))?.modified ?? 0 };
    }),
  );
  dated.sort((a, b) => b.made - a.made);
  for (const { path } of dated.filter(({ made }, index) => made === 0 || index >= SPARE_INSTALLS)) {
    const lock = await tryLock(`${path}.lock`);
    if (!lock) continue;
    try {
      // The record goes first, so that half an install is never taken for a whole one.
      await remove(join(path, INSTALL_RECORD));
      await wipe(path);
    } finally {
      await lock.release();
    }
  }
}

export const pruneLogs = (folder: string): Promise<void> => pruneFolder(join(folder, 'logs'), /\.log$/, LOGS);
