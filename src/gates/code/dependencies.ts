import { clip } from '../../domain/text';
import { ecosystemOfFile, type SourceTree } from '../../repo/code/source-tree';
import { advisory, type Gate, type GateInput, hold } from '../gate';
import { type BrokenImport, brokenImports } from './broken-imports';
import {
  type ChangedCode,
  changedCode,
  type ChangedSource,
  isSample,
  notApplied,
  outcomeOf,
} from './changed';
import { type ManifestChange, manifestChanges, manifestObjections, named } from './manifest-changes';
import { hasPrecedent } from './precedents';

/** Past this many removed names, reading every file is no dearer than searching for them. */
const MOST_SEARCHED = 50;

/** Whether importers may break that never spell a removed name. */
function losesModule({ path, oldPath, before, after }: ChangedSource): boolean {
  if (!before) return false;
  if (!after || path !== oldPath) return true;
  const keepsStar = (specifier: string): boolean =>
    after.imports.some((found) => found.star && found.specifier === specifier);
  return (
    (before.openExports && !after.openExports) ||
    (before.exports.includes('default') && !after.exports.includes('default')) ||
    before.imports.some(({ star, specifier }) => star && !keepsStar(specifier))
  );
}

function losesPackage({ before, after }: ManifestChange): boolean {
  return !!before?.dependencies.some(
    ({ name }) => named(before.ecosystem, after?.dependencies ?? [], name).length === 0,
  );
}

/** The files that may import something that the change took away. */
async function bystanders(
  input: GateInput,
  tree: SourceTree,
  { sources }: ChangedCode,
  manifests: ManifestChange[],
): Promise<string[]> {
  const removed = sources.flatMap(
    ({ before, after }) => before?.exports.filter((name) => !after?.exports.includes(name)) ?? [],
  );
  const ecosystems = new Set([
    ...sources
      .filter((source) => removed.length > MOST_SEARCHED || losesModule(source))
      .map(({ path }) => ecosystemOfFile(path)),
    ...manifests.filter(losesPackage).map(({ before }) => before?.ecosystem),
  ]);
  const isSearched = removed.length > 0 && removed.length <= MOST_SEARCHED;
  const mentions = isSearched
    ? await input.repo.grep(input.commit, removed.join('\n'), { fixed: true, word: true })
    : [];
  return [
    ...mentions.map(({ path }) => path),
    ...[...ecosystems].flatMap((ecosystem) => tree.pathsOf(ecosystem)),
  ];
}

/** Nothing says what a Python distribution installs, so one that the task adds and no import names may be it. */
async function mayBeAskedFor({ policy }: GateInput, tree: SourceTree, path: string): Promise<boolean> {
  const asked = policy.task?.newDependencies ?? [];
  if (asked.length === 0 || ecosystemOfFile(path) !== 'python') return false;
  const imported = (await tree.outline(path))?.imports.flatMap((request) => {
    const found = tree.resolve(path, request);
    return (found.kind === 'package' && found.declared) || [];
  });
  return asked.some(({ name }) => named('python', imported ?? [], name).length === 0);
}

/** A build writes ignored files, so no commit has them. */
async function isBuilt({ repo }: GateInput, tried: string[]): Promise<boolean> {
  const inside = tried.filter((path) => !path.startsWith('..') && !path.includes('node_modules'));
  return (
    (await repo.tryGit(['check-ignore', '--no-index', '-z', '--stdin'], { input: inside.join('\0') }))
      .code === 0
  );
}

async function newlyBroken(
  input: GateInput,
  tree: SourceTree,
  path: string,
  oldPath: string,
): Promise<BrokenImport[]> {
  const broken = await brokenImports(tree, path);
  if (broken.length === 0) return [];
  const base = await input.code.tree(input.base);
  const old = new Set((await brokenImports(base, oldPath)).map(({ key }) => key));
  const found: BrokenImport[] = [];
  for (const fault of broken.filter(({ key }) => !old.has(key))) {
    const { resolution } = fault;
    if (resolution.kind === 'package' && (await hasPrecedent(base, fault))) continue;
    if (resolution.kind === 'missing' && (await isBuilt(input, resolution.tried))) continue;
    const isAsked = resolution.kind === 'package' && (await mayBeAskedFor(input, tree, path));
    found.push(isAsked ? { ...fault, hold: true } : fault);
  }
  return found;
}

export const dependenciesGate: Gate = async (input) => {
  const changed = await changedCode(input);
  const manifests = await manifestChanges(input, changed.changes);
  if (changed.sources.length + manifests.length === 0) return notApplied(changed);
  const tree = await input.code.tree(input.commit);
  const oldPaths = new Map(changed.sources.map(({ path, oldPath }) => [path, oldPath]));
  const paths = new Set([...oldPaths.keys(), ...(await bystanders(input, tree, changed, manifests))]);
  const judged = await Promise.all([
    ...manifests.map((change) => manifestObjections(input, change)),
    ...[...paths]
      .filter((path) => !isSample(path))
      .map((path) => newlyBroken(input, tree, path, oldPaths.get(path) ?? path)),
  ]);
  const objections = judged.flat();
  const faults = objections.filter((objection) => !objection.hold);
  if (faults.length === 0 && objections.length > 0) {
    return hold(
      clip(objections.map(({ finding }) => `${finding.location}: ${finding.actual}`).join(' '), 300),
    );
  }
  const clean = 'Every new import resolves, and no manifest gains an unlisted package.';
  const findings = faults.map(({ finding }) => finding);
  const outcome = outcomeOf(changed, findings, { clean, noun: 'dependency fault' });
  return faults.every(({ doubtful }) => doubtful) ? advisory(outcome) : outcome;
};
