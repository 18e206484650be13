import type { Dirent, Stats } from 'node:fs';
import * as fs from 'node:fs/promises';
import { basename, dirname, join, normalize } from 'pathe';
import { codeOf } from '../domain/errors';
import { randomId } from '../domain/hash';
import { toText } from '../domain/text';

export type EntryKind = 'file' | 'folder' | 'link' | 'other';

export interface FileInfo {
  kind: EntryKind;
  size: number;
  modified: number;
  mode: number;
  inode: number;
}

export interface FileReader {
  fileInfos(paths: string[]): Promise<(FileInfo | undefined)[]>;
  readBytes(path: string): Promise<Uint8Array | undefined>;
}

type Content = Uint8Array | string;

/** Gives `undefined` where the path does not exist. Every other failure is thrown. */
export async function ifPresent<T>(pending: Promise<T>): Promise<T | undefined> {
  try {
    return await pending;
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined;
    throw error;
  }
}

/** Gives `false` where the target already exists. */
async function ifAbsent(pending: Promise<void>): Promise<boolean> {
  try {
    await pending;
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false;
    throw error;
  }
}

function kindOf(entry: Dirent | Stats): EntryKind {
  if (entry.isSymbolicLink()) return 'link';
  if (entry.isDirectory()) return 'folder';
  return entry.isFile() ? 'file' : 'other';
}

async function withFile<T>(
  path: string,
  flags: string,
  use: (file: fs.FileHandle) => Promise<T>,
): Promise<T> {
  const file = await fs.open(path, flags);
  try {
    return await use(file);
  } finally {
    await file.close();
  }
}

export function infoOf(stats: Stats): FileInfo {
  return {
    kind: kindOf(stats),
    size: stats.size,
    modified: stats.mtimeMs,
    mode: stats.mode,
    inode: stats.ino,
  };
}

/** Describes the path itself, not what a link points to. */
export const fileInfo = (path: string): Promise<FileInfo | undefined> =>
  ifPresent(fs.lstat(path).then(infoOf));

export const exists = async (path: string): Promise<boolean> => (await fileInfo(path)) !== undefined;

export const readBytes = (path: string): Promise<Uint8Array | undefined> => ifPresent(fs.readFile(path));

export const fileReader: FileReader = { fileInfos: (paths) => Promise.all(paths.map(fileInfo)), readBytes };

export async function readText(path: string): Promise<string | undefined> {
  const bytes = await readBytes(path);
  return bytes && toText(bytes);
}

export function readRange(path: string, start: number, length: number): Promise<Uint8Array | undefined> {
  return ifPresent(
    withFile(path, 'r', async (file) => {
      const { buffer, bytesRead } = await file.read(new Uint8Array(length), 0, length, start);
      return buffer.subarray(0, bytesRead);
    }),
  );
}

/** A missing folder is empty. */
export async function listFolder(path: string): Promise<{ name: string; kind: EntryKind }[]> {
  const entries = (await ifPresent(fs.readdir(path, { withFileTypes: true }))) ?? [];
  return entries.map((entry) => ({ name: entry.name, kind: kindOf(entry) }));
}

export async function realPath(path: string): Promise<string | undefined> {
  const real = await ifPresent(fs.realpath(path));
  return real && normalize(real);
}

export const readLink = (path: string): Promise<string> => fs.readlink(path);

export async function makeFolder(path: string): Promise<void> {
  await fs.mkdir(path, { recursive: true });
}

/** Writes in place, for files that nobody would miss. A list goes out piece by piece, and so holds up no window. */
export async function writeFile(path: string, content: Content | string[]): Promise<void> {
  if (await ifPresent(fs.writeFile(path, content).then(() => true))) return;
  await makeFolder(dirname(path));
  await fs.writeFile(path, content);
}

export const appendFile = (path: string, content: Content): Promise<void> => fs.appendFile(path, content);

/** Waits until a file's bytes are on the disk. */
export const flush = (path: string): Promise<void> => withFile(path, 'r+', (file) => file.datasync());

async function viaDraft<T>(
  path: string,
  content: Content,
  publish: (draft: string) => Promise<T>,
): Promise<T> {
  const draft = join(dirname(path), `.${basename(path).slice(0, 40)}.${randomId()}.tmp`);
  try {
    await writeFile(draft, content);
    return await publish(draft);
  } finally {
    await fs.rm(draft, { force: true });
  }
}

/** Leaves the file wholly old or wholly new, whatever happens. It keeps its mode, and a link stays a link. */
export async function replaceFile(path: string, content: Content, mode?: number): Promise<void> {
  const target = (await realPath(path)) ?? path;
  const kept = mode ?? (await fileInfo(target))?.mode;
  await viaDraft(target, content, async (draft) => {
    await flush(draft);
    if (kept !== undefined) await setMode(draft, kept);
    await fs.rename(draft, target);
  });
}

/** Creates a whole file, unless the path is taken. */
export function createFile(path: string, content: Content): Promise<boolean> {
  return viaDraft(path, content, (draft) => flush(draft).then(() => hardLink(draft, path)));
}

/** The same, without waiting for the disk: for what means nothing after a loss of power. */
export function createPassingFile(path: string, content: Content): Promise<boolean> {
  return viaDraft(path, content, (draft) => hardLink(draft, path));
}

/** Never overwrites: gives `false` if `path` is taken. */
export const hardLink = (existing: string, path: string): Promise<boolean> =>
  ifAbsent(fs.link(existing, path));

/** Never overwrites: gives `false` if `path` is taken. */
export const softLink = (target: string, path: string): Promise<boolean> =>
  ifAbsent(fs.symlink(target, path));

export const move = (from: string, to: string): Promise<void> => fs.rename(from, to);

export const setMode = (path: string, mode: number): Promise<void> => fs.chmod(path, mode & 0o7777);

/** Keeps the machine's other users out, where the file system has modes. */
export async function makePrivateFolder(path: string): Promise<void> {
  await makeFolder(path);
  await setMode(path, 0o700).catch(() => undefined);
}

/** Links are copied as they are, so that relative ones point into the copy. */
export function copy(from: string, to: string): Promise<void> {
  return fs.cp(from, to, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
}

/** Removes a file or a whole folder, without following links. */
export const remove = (path: string): Promise<void> => fs.rm(path, { recursive: true, force: true });

/** Gives `false`, and leaves it, unless the folder is empty. */
export function removeEmptyFolder(path: string): Promise<boolean> {
  return fs.rmdir(path).then(
    () => true,
    () => false,
  );
}
