import type { Finding } from '../../domain/finding';
import { cleanPath, isTestPath, matcherOf, type PathMatcher } from '../../domain/paths';
import type { Contract } from '../../domain/project';
import type { PackageRequest } from '../../domain/task';
import type { CodeIndex } from '../../repo/code/code-index';
import { ecosystemOf } from '../../repo/code/manifests/manifest';
import { keepsTo } from '../../repo/code/manifests/ranges';
import type { Export, FileOutline } from '../../repo/code/outline';
import type { SourceTree } from '../../repo/code/source-tree';
import { named } from './manifest-changes';
import { declaredSurface } from './declared-surface';
import { actualSurface, fits, ownerOf, type PlacedExport } from './surface';

interface Breach {
  /** The same for the same breach in another commit, whatever its line or file. */
  key: string;
  finding: Finding;
}

/** The tests in a contract's folder are no part of it. */
export function coveredBy({ files }: Contract): PathMatcher {
  const matches = matcherOf(files);
  return (path) =>
    matches(path) &&
    (!isTestPath(path) || files.some((entry) => isTestPath(`${cleanPath(entry)}/`) || isTestPath(entry)));
}

function surfaceBreaches(
  contract: Contract,
  declared: Export[],
  actual: PlacedExport[],
  home: string,
): Breach[] {
  const [wanted, found] = [
    Map.groupBy(declared, ({ name }) => name),
    Map.groupBy(actual, ({ name }) => name),
  ];
  const hint = `See ${contract.path}.`;
  const unmet = declared.flatMap((entry): Breach[] => {
    const { name, signature: expected } = entry;
    const candidates = found.get(name) ?? [];
    const [first] = candidates;
    if (candidates.some((candidate) => fits(entry, candidate))) return [];
    if (first) {
      const finding = { location: `${first.path}:${first.line}`, expected, actual: first.signature, hint };
      return [{ key: `changed ${name} ${JSON.stringify(first.shape)}`, finding }];
    }
    const owner = ownerOf(name);
    const isImplied = owner !== name && wanted.has(owner) && !found.has(owner);
    const finding = {
      location: found.get(owner)?.[0]?.path ?? home,
      expected,
      actual: `${name} is not exported.`,
      hint,
    };
    // The members of a missing type are reported with it.
    return isImplied ? [] : [{ key: `missing ${name}`, finding }];
  });
  const isOpaque = (owner: string): boolean =>
    wanted.has(owner) ? !!wanted.get(owner)?.[0]?.origin : found.has(owner);
  const undeclared = [...found.values()]
    .flatMap((overloads) => overloads.slice(0, 1))
    .filter(
      ({ name, incidental }) =>
        !wanted.has(name) && !incidental && (ownerOf(name) === name || !isOpaque(ownerOf(name))),
    )
    .map(({ name, path, line }) => ({
      key: `undeclared ${name}`,
      finding: {
        location: `${path}:${line}`,
        actual: `${name} is exported, but ${contract.path} does not declare it.`,
        hint: 'Keep it private.',
      },
    }));
  return [...unmet, ...undeclared];
}

async function packageBreaches(
  tree: SourceTree,
  path: string,
  outline: FileOutline,
  allowed: PackageRequest[],
): Promise<Breach[]> {
  const ecosystem = ecosystemOf(outline.language);
  const breaches: Breach[] = [];
  for (const request of outline.imports) {
    const found = tree.resolve(path, request);
    if (found.kind !== 'package' || (request.inline && !found.declared)) continue;
    const { name, declared } = found;
    const [permit] = [name, declared?.name ?? name].flatMap((spelling) =>
      named(ecosystem, allowed, spelling),
    );
    const location = `${path}:${request.line}`;
    if (!permit) {
      const expected =
        allowed.length > 0 ? `only ${allowed.map((entry) => entry.name).join(', ')}` : 'no packages';
      breaches.push({
        key: `package ${name}`,
        finding: { location, expected, actual: `Imports ${name}, which its contract does not allow.` },
      });
    } else if (permit.range && declared && !keepsTo(ecosystem, declared, permit.range)) {
      const actual = `The manifest takes ${name} as ${declared.source ?? declared.range}.`;
      breaches.push({ key: actual, finding: { location, expected: permit.range, actual } });
    }
  }
  return breaches;
}

/** Every way in which a commit's exports and packages depart from a contract. It reads only the contract's files. */
export async function contractBreaches(
  code: CodeIndex,
  commit: string,
  contract: Contract,
): Promise<Breach[] | { unreadable: number }> {
  const tree = await code.tree(commit);
  const paths = [...tree.sources.keys()].filter(coveredBy(contract));
  const declared = await declaredSurface(code, contract, paths);
  if (declared && 'unreadable' in declared) return declared;
  const allowed = contract.dependencies;
  const [actual, packages] = await Promise.all([
    Promise.all(declared ? paths.map((path) => actualSurface(tree, path)) : []),
    Promise.all(
      allowed
        ? [...(await tree.outlines(paths))].map(([path, outline]) =>
            packageBreaches(tree, path, outline, allowed),
          )
        : [],
    ),
  ]);
  const home = paths[0] ?? contract.files[0] ?? contract.path;
  return [...(declared ? surfaceBreaches(contract, declared, actual.flat(), home) : []), ...packages.flat()];
}
