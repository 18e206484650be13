import { extname } from 'pathe';
import { cleanPath, fileName, folderPath, isGlob, isTestPath, isWithin, matcherOf } from '../../domain/paths';
import type { Assembly } from '../assembly';

/** Unlike `Dockerfile` and `.npmrc`. */
const FOLDER_NAME = /^[a-z][^.]*$/;

/** The files that the task names and that do not exist yet. */
export function newFilesOf({ brief, tree }: Assembly): string[] {
  const isNew = (path: string): boolean => !tree.layout.has(path) && !tree.layout.folders.has(path);
  return (brief.task.allowedFiles ?? [])
    .map(cleanPath)
    .filter((path) => !isGlob(path) && extname(path) && isNew(path));
}

/** The commonest in the nearest folder that has files. */
function usualExtension(paths: string[], folder: string): string {
  const near = paths.filter((path) => isWithin(path, folder));
  if (near.length === 0 && folder !== '.') return usualExtension(paths, folderPath(folder));
  return (
    [...Map.groupBy(near, (path) => extname(path))].sort(([, a], [, b]) => b.length - a.length)[0]?.[0] ?? ''
  );
}

/** `src/tax*` as `src/tax*.ts`, and `src/tax/` as `src/tax/*.ts`. */
function asFile(pattern: string, paths: string[]): string {
  const glob = isGlob(pattern) ? pattern.replace(/\{([^,}]*)[^}]*\}/g, '$1') : `${pattern}/*`;
  if (/\.\w+$/.test(glob)) return glob;
  return glob.replace(/\.\*$/, '').replace(/\*\*$/, '*') + usualExtension(paths, folderPath(glob));
}

/** For each glob or folder of the task that holds nothing yet, or only tests, a name that stands for its files to come. */
export function standInsOf({ brief, tree }: Assembly): { pattern: string; file: string }[] {
  const { paths } = tree.layout;
  return (brief.task.allowedFiles ?? [])
    .map(cleanPath)
    .filter(
      (pattern) => isGlob(pattern) || (FOLDER_NAME.test(fileName(pattern)) && !tree.layout.has(pattern)),
    )
    .flatMap((pattern) => {
      const matches = matcherOf([pattern]);
      if (paths.some((path) => matches(path) && !isTestPath(path))) return [];
      const file = asFile(pattern, paths);
      return isTestPath(file) && paths.some(matches) ? [] : { pattern, file };
    });
}
