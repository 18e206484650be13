import { join } from 'pathe';
import { fileReader, listFolder, remove } from './files';

interface Bounds {
  files: number;
  bytes: number;
  ageMs: number;
}

/** Of a folder's files whose names match, keeps the newest that fit the bounds. */
export async function pruneFolder(folder: string, names: RegExp, bounds: Bounds): Promise<void> {
  const paths = (await listFolder(folder)).flatMap(({ name }) =>
    names.test(name) ? join(folder, name) : [],
  );
  const newestFirst = (await fileReader.fileInfos(paths))
    .flatMap((info, index) => (info ? { ...info, path: paths[index] ?? '' } : []))
    .sort((a, b) => b.modified - a.modified);
  let bytes = 0;
  for (const [index, { path, size, modified }] of newestFirst.entries()) {
    bytes += size;
    if (index >= bounds.files || bytes > bounds.bytes || Date.now() - modified > bounds.ageMs)
      await remove(path);
  }
}
