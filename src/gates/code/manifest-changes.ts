import type { FileChange } from '../../domain/change';
import type { Finding } from '../../domain/finding';
import type { PackageRequest } from '../../domain/task';
import {
  type Dependency,
  type Ecosystem,
  type Manifest,
  packageKey,
} from '../../repo/code/manifests/manifest';
import { keepsTo } from '../../repo/code/manifests/ranges';
import { isManifest } from '../../repo/code/manifests/read';
import { isOwnFile } from '../../repo/code/source-tree';
import type { GateInput } from '../gate';
import { isSample } from './changed';

export interface Objection {
  finding: Finding;
  /** It is no fault, but a person should see it. */
  hold?: boolean;
  /** It may be wrong, so it must not refuse a change for good. */
  doubtful?: boolean;
}

export interface ManifestChange {
  path: string;
  before?: Manifest;
  after?: Manifest;
  /** It parsed before, or is new, and does not parse now. */
  broken: boolean;
}

export const ASK = 'Do without it, or ask for it to be added to new_dependencies.';

export function manifestChanges({ code }: GateInput, changes: FileChange[]): Promise<ManifestChange[]> {
  const manifests = changes.filter(({ path, before, after }) => {
    const entry = after ?? before;
    return entry && isOwnFile(entry) && isManifest(path) && !isSample(path);
  });
  return Promise.all(
    manifests.map(async (change) => {
      const [before, after] = await Promise.all(
        [change.before, change.after].map(async (entry) => entry && code.manifest(entry)),
      );
      return {
        path: change.path,
        before,
        after,
        broken: !!change.after && !after && (!!before || !change.before),
      };
    }),
  );
}

export function named<T extends PackageRequest>(ecosystem: Ecosystem, packages: T[], name: string): T[] {
  return packages.filter((found) => packageKey(ecosystem, found.name) === packageKey(ecosystem, name));
}

async function judge(
  input: GateInput,
  { path, ecosystem }: Manifest,
  old: Dependency[],
  dependency: Dependency,
): Promise<Objection[]> {
  const { name, range, source, local, indirect } = dependency;
  const own = named(ecosystem, old, name);
  if (local || own.some((was) => was.range === range && was.source === source)) return [];
  const { task } = input.policy;
  const [request] = named(ecosystem, task?.newDependencies ?? [], name);
  if (request) {
    if (keepsTo(ecosystem, dependency, request.range ?? '')) return [];
    const expected = request.range ?? 'a version from the registry';
    return [{ finding: { location: path, expected, actual: `Takes ${name} as ${source ?? range}.` } }];
  }
  if (indirect && !source && task?.newDependencies.length) return [];
  const inUse = (await input.code.tree(input.base)).layout
    .manifestsOf(ecosystem)
    .flatMap(({ dependencies }) => dependencies);
  const isKnown =
    named(ecosystem, inUse, name).some((was) => was.source === source) || (!source && own.length > 0);
  const actual =
    own.length > 0
      ? `Changes ${name} to ${source ?? (range || 'any version')}.`
      : `Adds the package ${name}.`;
  // Without a task nobody could have listed the package, so a person decides.
  return [
    { finding: { location: path, actual, hint: ASK }, hold: !task || isKnown || (indirect && !source) },
  ];
}

/** A manifest may gain only `new_dependencies`. Another version of a package in use is held for review. */
export async function manifestObjections(
  input: GateInput,
  { path, before, after, broken }: ManifestChange,
): Promise<Objection[]> {
  if (broken) return [{ finding: { location: path, actual: 'This manifest does not parse.' } }];
  const judged = after?.dependencies.map((dependency) =>
    judge(input, after, before?.dependencies ?? [], dependency),
  );
  return (await Promise.all(judged ?? [])).flat();
}
