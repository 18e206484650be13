import * as mocks from 'obsidian-test-mocks/obsidian';
import { dirname } from 'pathe';
import { listen } from './channel';
import { fs } from './node';

export class FileSystemAdapter {
  constructor(private readonly root: string) {}

  getBasePath = () => this.root;
  getFullPath = (path) => `${this.root}/${path}`;
  read = (path) => fs.readFile(this.getFullPath(path), 'utf8');
  readBinary = async (path) => (await fs.readFile(this.getFullPath(path))).buffer;
  write = (path, text, options?) => fs.writeFile(this.getFullPath(path), text, options);
  mkdir = (path) => fs.mkdir(this.getFullPath(path), { recursive: true });

  async stat(path) {
    const stats = await fs.stat(this.getFullPath(path)).catch(() => null);
    return stats && { type: stats.kind, size: stats.size, mtime: stats.mtimeMs };
  }
}

/** The mocks wrap each file in a proxy, which makes a walk of a large vault many times as slow as a plain one. */
const unproxied = (file) => Object.assign(Object.create(Object.getPrototypeOf(file)), file);

/** The mocks' file tree over a real folder. As in the app, the tree learns of outside changes a moment late. */
export class Vault extends mocks.Vault {
  private writes = Promise.resolve();

  constructor(root: string, entries) {
    super(new FileSystemAdapter(root));
    for (const change of entries) this.reconcile(change);
    listen(0, (_, change) => this.reconcile(change));
  }

  getName() {
    return this.adapter.getBasePath().split('/').at(-1);
  }

  getFiles() {
    const files = [];
    mocks.Vault.recurseChildren(this.getRoot(), (child) => child instanceof mocks.TFile && files.push(child));
    return files;
  }

  getMarkdownFiles() {
    return this.getFiles().filter(({ extension }) => extension === 'md');
  }

  async create(path, text) {
    await this.adapter.write(path, text, { flag: 'wx' });
    await this.look(path);
    return this.getFileByPath(path);
  }

  async createFolder(path) {
    if (await this.adapter.stat(path)) throw new Error('Folder already exists.');
    await this.adapter.mkdir(path);
    await this.look(path);
    return this.getFolderByPath(path);
  }

  modify(file, text) {
    return this.process(file, () => text);
  }

  process(file, edit) {
    const written = this.writes.then(async () => {
      const before = await this.adapter.read(file.path);
      const text = edit(before);
      if (text !== before) await this.adapter.write(file.path, text);
      await this.look(file.path);
      return text;
    });
    this.writes = written.catch(() => undefined);
    return written;
  }

  private async look(path) {
    const { type, size, mtime } = await this.adapter.stat(path);
    this.reconcile({ path, entry: { folder: type === 'folder', size, mtime } });
  }

  private reconcile({ path, entry }) {
    const known = this.getAbstractFileByPath(path);
    if (!entry) return known && this.forget(known);
    if (known && (entry.folder || (known.stat.mtime === entry.mtime && known.stat.size === entry.size)))
      return;
    if (dirname(path) !== '.') this.reconcile({ path: dirname(path), entry: { folder: true } });
    const file = known ?? unproxied((entry.folder ? mocks.TFolder : mocks.TFile).create__(this, path));
    if (!entry.folder) file.stat = { ctime: entry.mtime, mtime: entry.mtime, size: entry.size };
    if (!known) this.setVaultAbstractFile__(path, file);
    this.trigger(known ? 'modify' : 'create', file);
  }

  private forget(file) {
    if (file instanceof mocks.TFolder) for (const child of [...file.children]) this.forget(child);
    this.deleteVaultAbstractFile__(file.path);
    this.trigger('delete', file);
  }
}
