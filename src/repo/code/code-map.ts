import type { Dependency } from './manifests/manifest';
import type { FileOutline } from './outline';
import type { Resolution } from './resolve/layout';
import { type SourceTree, targetsOf } from './source-tree';

/** The code of one commit, with every source file parsed. */
export class CodeMap {
  private importersByPath?: Map<string, { from: string }[]>;

  constructor(
    readonly tree: SourceTree,
    readonly outlines: Map<string, FileOutline>,
  ) {}

  /** The repository's files that a file imports. */
  imported(path: string): string[] {
    return [...new Set(this.resolutions(path).flatMap(targetsOf))].filter((target) => target !== path);
  }

  importers(path: string): string[] {
    this.importersByPath ??= Map.groupBy(
      [...this.outlines.keys()].flatMap((from) => this.imported(from).map((to) => ({ from, to }))),
      ({ to }) => to,
    );
    return this.importersByPath.get(path)?.map(({ from }) => from) ?? [];
  }

  /** The declared packages that a file imports, with their versions. */
  packages(path: string): Dependency[] {
    return [
      ...new Set(
        this.resolutions(path).flatMap((found) => (found.kind === 'package' && found.declared) || []),
      ),
    ];
  }

  private resolutions(path: string): Resolution[] {
    return this.outlines.get(path)?.imports.map((request) => this.tree.resolve(path, request)) ?? [];
  }
}
