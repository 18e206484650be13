import type { TreeEntry } from '../../domain/change';
import { type Ecosystem, ecosystemOf } from './manifests/manifest';
import type { FileOutline } from './outline';
import { languageOf } from './parse';
import { goResolver } from './resolve/go';
import { type Layout, PROVIDED, type Request, type Resolution, type Resolver } from './resolve/layout';
import { pythonResolver } from './resolve/python';
import { rustResolver } from './resolve/rust';
import { scriptResolver } from './resolve/script';
import type { Aliases } from './resolve/tsconfig';

const FOREIGN = /(^|\/)(node_modules|vendor|third_party|\.yarn|\.obsidian)\/|\.min\.[cm]?js$/;

/** A plain file that is not a copy of somebody else's code. */
export const isOwnFile = ({ path, mode }: TreeEntry): boolean =>
  mode.startsWith('100') && !FOREIGN.test(path);

export const isSource = (entry: TreeEntry): boolean =>
  isOwnFile(entry) && languageOf(entry.path) !== undefined;

export function ecosystemOfFile(path: string): Ecosystem | undefined {
  const language = languageOf(path);
  return language && ecosystemOf(language);
}

/** The files that an import loads. */
export function targetsOf(resolution: Resolution): string[] {
  if (resolution.kind !== 'local') return [];
  const { paths, names, modules = [] } = resolution;
  return modules.length > 0 && names.length === 0 ? modules : [...paths, ...modules];
}

/** The code of one commit. It resolves imports at once, and parses a file only when asked for it. */
export class SourceTree {
  readonly sources: Map<string, TreeEntry>;
  private readonly resolvers: Record<Ecosystem, Resolver>;
  private readonly resolved = new Map<string, Resolution>();

  constructor(
    entries: TreeEntry[],
    readonly layout: Layout,
    aliases: Aliases[],
    private readonly outlineOf: (entry: TreeEntry) => Promise<FileOutline | undefined>,
  ) {
    this.sources = new Map(entries.filter(isSource).map((entry) => [entry.path, entry]));
    this.resolvers = {
      npm: scriptResolver(layout, aliases),
      python: pythonResolver(layout),
      go: goResolver(layout),
      cargo: rustResolver(layout),
    };
  }

  async outline(path: string): Promise<FileOutline | undefined> {
    const entry = this.sources.get(path);
    return entry && this.outlineOf(entry);
  }

  /** The outlines of those paths that have one. */
  async outlines(paths: Iterable<string> = this.sources.keys()): Promise<Map<string, FileOutline>> {
    const found = await Promise.all(
      [...paths].map(async (path) => ({ path, outline: await this.outline(path) })),
    );
    return new Map(found.flatMap(({ path, outline }) => (outline ? [[path, outline]] : [])));
  }

  /** The source files whose languages can import one another. */
  pathsOf(ecosystem: Ecosystem | undefined): string[] {
    return [...this.sources.keys()].filter((path) => ecosystemOfFile(path) === ecosystem);
  }

  resolve(from: string, request: Request): Resolution {
    const key = `${from}\0${request.specifier}\0${request.names.join()}`;
    let resolution = this.resolved.get(key);
    if (!resolution) {
      const ecosystem = ecosystemOfFile(from);
      resolution = ecosystem ? this.resolvers[ecosystem](from, request) : PROVIDED;
      this.resolved.set(key, resolution);
    }
    return resolution;
  }

  /** The files whose names a file passes on wholesale. `undefined` stands for a module that cannot be read. */
  starTargets(path: string, outline: FileOutline): (string | undefined)[] {
    return outline.imports
      .filter(({ star }) => star)
      .flatMap((request) => {
        const resolution = this.resolve(path, request);
        return resolution.kind === 'local' && resolution.names.length === 0 ? resolution.paths : [undefined];
      });
  }

  /** False only if it is certain that none of the files exports the name. */
  async mayExport(paths: string[], name: string): Promise<boolean> {
    const reached = new Set<string | undefined>(paths);
    for (const path of reached) {
      const outline = path && (await this.outline(path));
      if (!outline || outline.openExports || outline.exports.includes(name)) return true;
      // A declaration file exports what it declares, with or without the word.
      if (/\.d\.[cm]?ts$/.test(path) && outline.symbols.some((found) => found.name === name)) return true;
      if (name !== 'default') for (const target of this.starTargets(path, outline)) reached.add(target);
    }
    return false;
  }
}
