import { TFile, type TFolder, Vault } from 'obsidian';
import { dirname, join, relative } from 'pathe';
import { isWithin } from '../domain/paths';
import { toText } from '../domain/text';
import { mapInSlices } from '../vault/slices';
import type { NoteFile, NoteStore } from '../vault/store';

/** Obsidian decodes and encodes a whole note to change it, which would not keep these. */
const UNKEPT = /^\uFEFF|\uFFFD/;

const keepingBom = new TextDecoder('utf-8', { ignoreBOM: true });

/**
 * Lists from Obsidian's index, which costs no I/O, and edits through Obsidian, so that open editors keep
 * their unsaved text. Whatever Obsidian does not index goes to the disk store.
 */
export class ObsidianStore implements NoteStore {
  readonly root: string;

  constructor(
    private readonly vault: Vault,
    readonly vaultPath: string,
    private readonly disk: NoteStore,
  ) {
    this.root = disk.root;
  }

  async list(folder: string): Promise<NoteFile[]> {
    // The index lacks dot-files, which hidden tests may need, and learns late of what `write` has written.
    const indexed = isWithin(folder, 'hidden') || isWithin(folder, 'auto') ? undefined : this.indexed(folder);
    if (indexed === undefined) return this.disk.list(folder);
    const top = indexed === '' ? this.vault.getRoot() : this.vault.getFolderByPath(indexed);
    if (!top) return [];
    const files = folder === '' ? top.children.filter((child) => child instanceof TFile) : filesUnder(top);
    const prefix = folder === '' ? '' : `${folder}/`;
    return mapInSlices(files, ({ path, stat }) => ({
      path: prefix + path.slice(indexed === '' ? 0 : indexed.length + 1),
      size: stat.size,
      modified: stat.mtime,
    }));
  }

  listVault(): Promise<string[]> {
    return mapInSlices(this.vault.getFiles(), ({ path }) => projectPath(this.vaultPath, path));
  }

  readBytes(path: string): Promise<Uint8Array | undefined> {
    return this.disk.readBytes(path);
  }

  async create(path: string, text: string): Promise<boolean> {
    const indexed = this.indexed(path);
    if (indexed === undefined) return this.disk.create(path, text);
    if (await this.vault.adapter.stat(indexed)) return false;
    if (indexed.includes('/')) await this.vault.adapter.mkdir(dirname(indexed));
    try {
      await this.vault.create(indexed, text);
      return true;
    } catch (error) {
      if (await this.vault.adapter.stat(indexed)) return false;
      throw error;
    }
  }

  write(path: string, text: string): Promise<void> {
    return this.disk.write(path, text);
  }

  async update(path: string, edit: (text: string) => string): Promise<void> {
    const file = this.vault.getFileByPath(this.indexed(path) ?? '');
    const bytes = await this.readBytes(path);
    if (!file || !bytes || UNKEPT.test(keepingBom.decode(bytes))) return this.disk.update(path, edit);
    const text = toText(bytes);
    if (edit(text) !== text) await this.vault.process(file, edit);
  }

  private indexed(path: string): string | undefined {
    const inVault = vaultPathOf(this.vaultPath, path);
    return /(^|\/)\./.test(inVault) ? undefined : inVault;
  }
}

function filesUnder(folder: TFolder): TFile[] {
  const files: TFile[] = [];
  Vault.recurseChildren(folder, (child) => child instanceof TFile && files.push(child));
  return files;
}

export const vaultPathOf = (project: string, path: string): string => join(project, path).replace(/^\.$/, '');

/** It is asked for each file of the vault, and few lie outside the project. */
export function projectPath(project: string, inVault: string): string {
  if (project === '') return inVault;
  return isWithin(inVault, project)
    ? inVault.slice(project.length + 1)
    : relative(`/${project}`, `/${inVault}`);
}
