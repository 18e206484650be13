import { dirname } from 'pathe';
import { folderPath } from '../../../domain/paths';
import type { Dependency, Ecosystem, Manifest } from '../manifests/manifest';
import type { Import } from '../outline';

export type Request = Pick<Import, 'specifier' | 'names'>;

export type Resolution =
  /** `paths` together must export `names`. Imported names that are modules themselves are in `modules`. */
  | { kind: 'local'; paths: string[]; names: string[]; modules?: string[] }
  | { kind: 'package'; name: string; declared?: Dependency }
  /** It points into the repository, where none of `tried` exists. */
  | { kind: 'missing'; tried: string[] }
  /** Built in, or supplied by a tool in a way that cannot be followed. */
  | { kind: 'provided' };

export type Resolver = (from: string, request: Request) => Resolution;

export const PROVIDED: Resolution = { kind: 'provided' };

/** The folders above a path, nearest first, down to `.`. */
export function foldersAbove(path: string): string[] {
  const folder = dirname(path);
  return folder === '.' || folder === '/' ? ['.'] : [folder, ...foldersAbove(folder)];
}

/** Which files, folders and manifests a commit has. */
export class Layout {
  private readonly files: Set<string>;
  private readonly byFolder: Map<string, string[]>;
  private readonly manifestsByFolder: Map<string, Manifest[]>;
  readonly folders: Set<string>;

  constructor(
    readonly paths: string[],
    readonly manifests: Manifest[],
  ) {
    this.files = new Set(paths);
    this.byFolder = Map.groupBy(paths, folderPath);
    this.manifestsByFolder = Map.groupBy(manifests, ({ path }) => dirname(path));
    this.folders = new Set([...this.byFolder.keys()].flatMap((folder) => [folder, ...foldersAbove(folder)]));
  }

  readonly has = (path: string): boolean => this.files.has(path);

  filesIn(folder: string): string[] {
    return this.byFolder.get(folder) ?? [];
  }

  manifestsOf(ecosystem: Ecosystem): Manifest[] {
    return this.manifests.filter((manifest) => manifest.ecosystem === ecosystem);
  }

  /** Nearest first. */
  manifestsAbove(path: string, ecosystem: Ecosystem): Manifest[] {
    return foldersAbove(path)
      .flatMap((folder) => this.manifestsByFolder.get(folder) ?? [])
      .filter((manifest) => manifest.ecosystem === ecosystem);
  }
}
