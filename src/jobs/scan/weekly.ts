import { join } from 'pathe';
import { TrustError } from '../../domain/trust';
import type { ProjectAccess } from '../../run/services';
import { dayOf } from '../../system/clock';
import { tryLock } from '../../system/lock';
import { noteName } from '../../vault/notes/links';
import { SCANS_FOLDER } from './dismissals';

const WEEK_MS = 7 * 24 * 60 * 60 * 1000;

/** Reports travel with the vault, so a scan on any device counts for all. */
async function isDue({ vault }: ProjectAccess): Promise<boolean> {
  const days = (await vault.store.list(SCANS_FOLDER)).map(({ path }) => noteName(path));
  const since = dayOf(Date.now() - WEEK_MS);
  return !days.some((day) => /^\d{4}-\d\d-\d\d$/.test(day) && day > since);
}

/** Scans only if `weekly_scan` is on, the project is trusted, and the last report is a week old. */
export async function whenDue<T>(access: ProjectAccess, scan: () => Promise<T>): Promise<T | undefined> {
  if (!(await access.vault.settings()).weeklyScan) return undefined;
  const lock = await tryLock(join(access.places.folder, 'scan.lock'));
  try {
    return lock && (await isDue(access)) ? await scan() : undefined;
  } catch (error) {
    if (error instanceof TrustError) return undefined;
    throw error;
  } finally {
    await lock?.release();
  }
}
