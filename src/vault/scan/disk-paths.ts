import { join } from 'pathe';
import { cleanPath, isWithin } from '../../domain/paths';
import { exists } from '../../system/files';
import { folderHolding } from '../disk-store';
import type { NoteStore } from '../store';
import { repoFolder } from './folders';

/**
 * How a path on the disk into the repository starts, once it is read as a path in the repository. Absent where the
 * repository has a folder of that name, as `/app` may have `app/`.
 */
export async function diskPrefixOf({ root }: NoteStore, repo = '.'): Promise<string | undefined> {
  const repository = await folderHolding('.git', repoFolder(root, repo));
  const prefix = cleanPath(repository ?? '');
  const [top] = prefix.split('/');
  return repository && top && !(await exists(join(repository, top))) ? prefix : undefined;
}

export const withoutDiskPrefix = (prefix: string | undefined, path: string): string =>
  prefix && isWithin(path, prefix) ? path.slice(prefix.length + 1) || '.' : path;

/** A guard that holds such a path would match nothing on another device, so it is refused and not read leniently. */
export function diskPathFault(prefix: string | undefined, paths: string[] = []): string | undefined {
  const path = paths.map(cleanPath).find((typed) => withoutDiskPrefix(prefix, typed) !== typed);
  return (
    path &&
    `/${path} is a path on this device. Write it as the repository has it: ${withoutDiskPrefix(prefix, path)}`
  );
}
