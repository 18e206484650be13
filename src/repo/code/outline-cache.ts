import { join } from 'pathe';
import { fileInfo, listFolder, readText, remove, writeFile } from '../../system/files';
import type { FileOutline } from './outline';

/** Raise it whenever the same text would give another outline. */
const VERSION = 7;
const CURRENT = `outlines-${VERSION}`;
const KEPT_MS = 30 * 24 * 3_600_000;

/** Outlines on disk, by blob. A cache that cannot be read or written only costs time. */
export class OutlineCache {
  private readonly swept = new Set<string>();

  constructor(private readonly folder: string) {}

  /** A file that is absent, half written or unreadable is a miss. */
  async read(key: string): Promise<FileOutline | undefined> {
    try {
      return JSON.parse((await readText(this.fileOf(key))) ?? '') as FileOutline;
    } catch {
      return undefined;
    }
  }

  async write(key: string, outline: FileOutline): Promise<void> {
    await this.sweep(this.shardOf(key)).catch(() => undefined);
    await writeFile(this.fileOf(key), JSON.stringify(outline)).catch(() => undefined);
  }

  private shardOf(key: string): string {
    return join(this.folder, CURRENT, key.slice(0, 2));
  }

  private fileOf(key: string): string {
    return join(this.shardOf(key), `${key.slice(2)}.json`);
  }

  /** A shard loses its old entries before it grows, so no command pays for sweeping the whole cache. */
  private async sweep(shard: string): Promise<void> {
    if (this.swept.has(shard)) return;
    if (this.swept.add(shard).size === 1) {
      for (const { name } of await listFolder(this.folder))
        if (name.startsWith('outlines-') && name !== CURRENT) await remove(join(this.folder, name));
    }
    for (const { name } of await listFolder(shard)) {
      const info = await fileInfo(join(shard, name));
      if (info && Date.now() - info.modified > KEPT_MS) await remove(join(shard, name));
    }
  }
}
