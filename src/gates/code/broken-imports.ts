import { closest } from 'fastest-levenshtein';
import type { Import, Reach } from '../../repo/code/outline';
import type { Resolution } from '../../repo/code/resolve/layout';
import type { SourceTree } from '../../repo/code/source-tree';
import { ASK, type Objection } from './manifest-changes';

export interface BrokenImport extends Objection {
  /** The same for the same fault on both sides of a change. */
  key: string;
  path: string;
  resolution: Resolution;
}

type Fault = Omit<Objection, 'finding'> & { key: string; actual: string; hint?: string };

async function absentNames(
  tree: SourceTree,
  specifier: string,
  paths: string[],
  names: string[],
): Promise<Fault[]> {
  const faults: Fault[] = [];
  for (const name of names) {
    if (await tree.mayExport(paths, name)) continue;
    const offered = [...(await tree.outlines(paths)).values()].flatMap(({ exports }) => exports);
    const hint = offered.length > 0 ? `The nearest name there is ${closest(name, offered)}.` : undefined;
    faults.push({ key: `${specifier} ${name}`, actual: `${specifier} does not export ${name}.`, hint });
  }
  return faults;
}

/** A module can gain members while the program runs, so these faults are not certain. */
async function absentMembers(
  tree: SourceTree,
  path: string,
  above: string[],
  reach: Reach,
): Promise<Fault[]> {
  const found = tree.resolve(path, reach);
  if (found.kind !== 'local' || found.paths.length === 0) return [];
  if (reach.through && (await tree.mayExport(above, reach.through))) return [];
  const faults = await absentNames(tree, reach.specifier, found.paths, found.names);
  return faults.map((fault) => ({ ...fault, doubtful: true }));
}

async function faultsOf(
  tree: SourceTree,
  path: string,
  { specifier, optional, inline, reached = [] }: Import,
  resolution: Resolution,
): Promise<Fault[]> {
  if (inline) return [];
  if (resolution.kind === 'package' && !resolution.declared) {
    const actual = `${resolution.name} is not a built-in, a local file or a declared package.`;
    return [{ key: resolution.name, actual, hint: ASK, hold: optional }];
  }
  if (optional) return [];
  if (resolution.kind === 'missing') return [{ key: specifier, actual: `There is no module ${specifier}.` }];
  if (resolution.kind !== 'local') return [];
  const faults = await Promise.all([
    absentNames(tree, specifier, resolution.paths, resolution.names),
    ...reached.map((reach) => absentMembers(tree, path, resolution.paths, reach)),
  ]);
  return faults.flat();
}

/** The imports of a file that lead nowhere. */
export async function brokenImports(tree: SourceTree, path: string): Promise<BrokenImport[]> {
  const imports = (await tree.outline(path))?.imports ?? [];
  const found = await Promise.all(
    imports.map(async (request) => {
      const resolution = tree.resolve(path, request);
      const location = `${path}:${request.line}`;
      const faults = await faultsOf(tree, path, request, resolution);
      return faults.map(({ key, hold, doubtful, ...words }) => ({
        key,
        hold,
        doubtful,
        path,
        resolution,
        finding: { location, ...words },
      }));
    }),
  );
  return found.flat();
}
