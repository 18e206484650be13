import { extname } from 'pathe';
import type { TreeEntry } from '../../domain/change';
import { cleanPath, isTestPath, matcherOf, type PathMatcher } from '../../domain/paths';
import { isOwnFile, targetsOf } from '../../repo/code/source-tree';
import { termsOf } from '../../vault/search/terms';
import type { Assembly } from '../assembly';
import { type FileFinder, isCode, type Lead } from './finder';
import { usesOf } from './focus';
import { mentionsIn } from './mentions';
import { SourceFile } from './source-file';

/** A folder or glob with no more files than this names them all. */
const FEW_FILES = 3;
/** Up to this many files, finding costs little enough to be done even when the task names one. */
const SMALL_REPOSITORY = 400;
const MOST_FOUND = 9;
const MOST_ALIKE = 2;
/** A file is sent only if it is within so many points of the best, and scores this share of it. */
const CLOSE_ENOUGH = { points: 5, share: 0.36 };
/** A file that scores a point more gets so many times the room. */
const ROOM_PER_POINT = 3.3;
const TEST_NAME = /(^|[/._-])(tests?|spec)[._-][^/]*$|(^|\/)tests\/[^/]+\.rs$/;
const MACHINE_MADE = /(^|\/)([^/]+\.(lock|lockb|sum|map|svg|snap)|[^/]+-lock\.\w+|changelog[^/]*)$/i;

/** A file to be shown. `change` and `found` files may be edited; only the former are sure to matter. */
export interface Concern {
  path: string;
  role: 'test' | 'change' | 'found' | 'asked' | 'reference' | 'example';
  reason: string;
  lines: number[];
  /** Its claim on the room of its role. */
  weight: number;
}

export interface Concerned {
  concerns: Concern[];
  /** The likeliest of the files that were not chosen. */
  runnersUp: string[];
  changed: string[];
}

class Roll {
  readonly concerns = new Map<string, Concern>();

  constructor(private readonly assembly: Assembly) {}

  /** The first reason for a file stands, and its lines add up. */
  add(
    path: string,
    role: Concern['role'],
    reason: string,
    { lines = [], weight = 1 }: Partial<Concern> = {},
  ): void {
    if (!this.assembly.shelf.entries.has(path)) return;
    const known = this.concerns.get(path) ?? { path, role, reason, lines: [], weight };
    this.concerns.set(path, { ...known, lines: [...known.lines, ...lines] });
  }

  /** The files that a path, folder or glob stands for. Those that are never sent are listed as left out. */
  filesOf(pattern: string): string[] {
    const { shelf, draft } = this.assembly;
    if (shelf.entries.has(cleanPath(pattern))) return [cleanPath(pattern)];
    const matches = matcherOf([pattern]);
    const files = shelf.all.filter(({ path }) => matches(path));
    const refusal = files.length === 1 && files[0] && shelf.refusal(files[0]);
    if (refusal && !/\.md$/i.test(pattern)) draft.omit(pattern, refusal);
    return files.map(({ path }) => path).filter((path) => shelf.entries.has(path));
  }

  withRole(role: Concern['role']): string[] {
    return [...this.concerns.values()].filter((concern) => concern.role === role).map(({ path }) => path);
  }
}

function editableBy({ brief: { task, project } }: Assembly): PathMatcher {
  const isAllowed = task.allowedFiles ? matcherOf(task.allowedFiles) : () => true;
  const isForbidden = matcherOf(
    project.guardrails.rules.flatMap(({ kind, value }) => (kind === 'path' ? value : [])),
  );
  return (path) => isAllowed(path) && !isForbidden(path);
}

async function addWork(roll: Roll, { sources, brief, shelf }: Assembly): Promise<string[]> {
  const { base, commit } = brief.change;
  const diffs = base === commit ? [] : await sources.repo.diff(base, commit);
  for (const { path, hunks } of diffs) {
    const lines = hunks.flatMap(
      (hunk) => hunk.find(({ kind }) => kind === 'added')?.newLine ?? hunk[0]?.newLine ?? [],
    );
    roll.add(path, 'change', 'changed by the work so far', { lines });
  }
  return diffs.flatMap(({ path, before, after }) =>
    shelf.refusal({ path, mode: '100644' }) ? [] : `${path}${!after ? ' (deleted)' : before ? '' : ' (new)'}`,
  );
}

function addNamed(roll: Roll, assembly: Assembly, isEditable: PathMatcher): void {
  const { brief, clues, shelf } = assembly;
  const { task, project } = brief;
  const roleOf = (path: string): Concern['role'] =>
    isTestPath(path) ? 'test' : isEditable(path) ? 'change' : 'reference';
  const addFew = (patterns: string[], reason: string): void => {
    const files = patterns
      .map((pattern) => roll.filesOf(pattern))
      .filter(({ length }) => length <= FEW_FILES);
    for (const path of files.flat()) roll.add(path, roleOf(path), reason);
  };
  for (const path of task.context.flatMap((pattern) => roll.filesOf(pattern)))
    roll.add(path, 'asked', 'in `context`');
  addFew(task.allowedFiles ?? [], 'in `allowed_files`');
  addFew(task.editsTests, 'in `edits_tests`');
  for (const { path, files } of project.contracts)
    if (task.contracts.includes(path)) addFew(files, `under ${path}`);
  const texts = { 'the task names it': clues.request, 'the check or its failure names it': clues.failure };
  for (const [reason, text] of Object.entries(texts)) {
    for (const [path, lines] of mentionsIn(text, shelf.entries.keys()))
      roll.add(path, roleOf(path), reason, { lines });
  }
}

const stemOf = (path: string): string => path.replace(/^.*\/(tests?[-_])?|([._-](test|spec))?\.\w+$/g, '');

async function importedBy({ tree }: Assembly, paths: string[]): Promise<Set<string>> {
  const outlines = [...(await tree.outlines(paths))];
  const direct = outlines.flatMap(([path, { imports }]) =>
    imports.flatMap((one) => targetsOf(tree.resolve(path, one))),
  );
  const stems = new Set(paths.map(stemOf));
  const namesakes = [...tree.sources.keys()].filter(
    (path) => stems.has(stemOf(path)) && stemOf(path) !== 'index',
  );
  // A test that loads a whole package points to none of its files.
  return new Set([...(direct.length <= 8 ? direct : []), ...namesakes]);
}

async function findMore(
  roll: Roll,
  assembly: Assembly,
  finder: FileFinder,
  isEditable: PathMatcher,
): Promise<Lead[]> {
  const { brief, clues, shelf } = assembly;
  const mayMatter = (entry: TreeEntry): boolean =>
    isEditable(entry.path) && isOwnFile(entry) && !isTestPath(entry.path) && !MACHINE_MADE.test(entry.path);
  const candidates = [...shelf.entries.values()].filter(mayMatter);
  if (candidates.every(({ path }) => roll.concerns.has(path))) return [];
  const inRequest = mentionsIn(clues.request, shelf.entries.keys());
  const namesCode = roll.withRole('change').some((path) => isCode(path) && inRequest.has(path));
  if (namesCode && candidates.length > SMALL_REPOSITORY) return [];
  const imported = await importedBy(assembly, roll.withRole('test'));
  const named = new Set([...imported, ...roll.withRole('change')]);
  return finder.rank(candidates, { clues, commit: brief.change.start, imported: named });
}

/** A step that changes no code needs only the files that declare or use what the task names. */
async function aboutSubject({ brief, clues, shelf, tree }: Assembly, leads: Lead[]): Promise<Lead[]> {
  if (brief.step.edits !== 'nothing' && brief.step.edits !== 'tests') return leads;
  const paths = leads.map(({ path }) => path);
  const declared = [...(await tree.outlines(paths)).values()].flatMap(({ symbols }) => symbols);
  const subjects = declared.filter(({ name, kind }) => kind !== 'field' && clues.names.has(name));
  if (subjects.length === 0) return leads;
  const names = new Set(subjects.map(({ name }) => name));
  const files = await Promise.all(
    paths.map(async (path) => new SourceFile(path, (await shelf.text(path)) ?? '')),
  );
  return leads.filter((_, at) => files[at] && usesOf(files[at], names).length > 0);
}

async function addFound(roll: Roll, assembly: Assembly, leads: Lead[]): Promise<void> {
  const best = leads[0]?.score ?? 0;
  const bar = Math.max(best - CLOSE_ENOUGH.points, best * CLOSE_ENOUGH.share);
  const close = leads
    .slice(0, MOST_FOUND)
    .filter(({ score, isBacked }) => (isBacked && score >= bar) || leads.length <= FEW_FILES);
  for (const { path, score } of await aboutSubject(assembly, close)) {
    const weight = ROOM_PER_POINT ** (score - best);
    roll.add(path, 'found', "found from the task's words and its failure", { weight });
  }
}

/** A test that imports through an index names no file, but a new function belongs beside those that it is tested with. */
async function addTestedBeside(roll: Roll, { tree, clues }: Assembly, leads: Lead[]): Promise<void> {
  if (roll.withRole('change').length > 0) return;
  const tests = [...(await tree.outlines(roll.withRole('test'))).values()];
  const imported = new Set(tests.flatMap(({ imports }) => imports.flatMap(({ names }) => names)));
  const asked = new Set([...clues.names].filter((name) => imported.has(name)).flatMap(termsOf));
  if (asked.size === 0) return;
  const isAlike = (name: string): boolean =>
    imported.has(name) && termsOf(name).some((term) => asked.has(term));
  for (const { path } of leads.filter((lead) => !roll.concerns.has(lead.path)).slice(0, FEW_FILES)) {
    const symbols = (await tree.outline(path))?.symbols ?? [];
    const lines = symbols.flatMap(({ name, kind, line }) =>
      kind === 'function' && isAlike(name) ? line : [],
    );
    if (lines.length === 0) continue;
    return roll.add(path, 'reference', 'the failing test imports from it', {
      lines: lines.slice(0, MOST_ALIKE),
    });
  }
}

/** A step that is to write tests has to see how the project writes them, best for the same code. */
function addExampleTest(roll: Roll, { brief, tree }: Assembly): void {
  if (!/\btests?\b|测试/i.test(brief.step.output) || roll.withRole('test').length > 0) return;
  const tests = [...tree.sources.keys()].filter((path) => isTestPath(path) && TEST_NAME.test(path));
  const stems = [...roll.concerns.keys()].map(stemOf);
  const [example = tests[0]] = stems.flatMap((stem) => tests.filter((path) => stemOf(path) === stem));
  if (example) roll.add(example, 'example', "an example of the project's tests");
}

/** A folder of records, such as change notes, is in scope to get one more, which must look like the rest. */
function addExampleRecords(roll: Roll, { brief }: Assembly): void {
  for (const pattern of brief.task.allowedFiles ?? []) {
    const files = roll.filesOf(pattern);
    if (files.some((path) => isCode(path) || roll.concerns.has(path))) continue;
    const [usual = []] = [...Map.groupBy(files, (path) => extname(path)).values()].sort(
      (a, b) => b.length - a.length,
    );
    const example = usual.findLast((path) => !/readme/i.test(path));
    if (example) roll.add(example, 'example', `an example of the files in ${pattern}`);
  }
}

/** The files that the task is about, in order of importance within each role. */
export async function concernedFiles(assembly: Assembly, finder: FileFinder): Promise<Concerned> {
  const roll = new Roll(assembly);
  const isEditable = editableBy(assembly);
  const changed = await addWork(roll, assembly);
  addNamed(roll, assembly, isEditable);
  const leads = await findMore(roll, assembly, finder, isEditable);
  await addFound(roll, assembly, leads);
  await addTestedBeside(roll, assembly, leads);
  addExampleTest(roll, assembly);
  addExampleRecords(roll, assembly);
  const runnersUp = leads.map(({ path }) => path).filter((path) => !roll.concerns.has(path));
  return { concerns: [...roll.concerns.values()], runnersUp, changed };
}
