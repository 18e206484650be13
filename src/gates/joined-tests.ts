import { basename, dirname, join } from 'pathe';
import { cleanPath, isTestPath, isWithin, matcherOf, type PathMatcher } from '../domain/paths';
import { isSecretFile } from '../domain/secrets';
import type { Settings } from '../domain/settings';
import type { Task } from '../domain/task';
import type { Repository } from '../repo/git/repository';
import { fileInfo, readText } from '../system/files';
import { type Leaf, type Trace, traceCommands } from './shell/trace';
import { pathsIn } from './shell/words';

interface Request {
  task: Task;
  settings: Settings;
  repo: Repository;
  uncommitted: string[];
}

const TEST_FILE =
  /[._-](test|spec|test-d)\.\w+$|(^|\/)test[-_][^/]*\.\w+$|(^|\/)(tests?|__tests__)\/[^/]+\.([cm]?[jt]sx?|rs)$/;
const RUNNER = /^(pytest|unittest|vitest|jest|mocha|ava|tap|bats|test|--test|nextest)$/;
/** The files that a runner takes for tests, by a word of its command. */
const EXTENSIONS: [RegExp, RegExp][] = [
  [/^(pytest|unittest)$/, /\.py$/],
  [/^go$/, /\.go$/],
  [/^cargo$/, /\.rs$/],
  [/^(node|tsx|bun|deno|vitest|jest|mocha|ava|tap)$/, /\.[cm]?[jt]sx?$/],
];
/** Any other program that a check runs is the user's own work in progress. */
const CHECK_SCRIPT = /(check|verify|test|smoke)[^/]*$/i;
/** Flags whose value is no path to tests. */
const TAKES_VALUE =
  /^-([tkmcprn]|-?(run|count|timeout|tags|config|import|require|loader|reporter|grep|features|test-name-pattern|test-reporter|testNamePattern))$/;

const stemOf = (path: string): string => basename(path).replace(/\..*/, '');

/** Which test files a runner's arguments select: all under its folder, unless they name some. */
function selectionOf({ words, folder }: Leaf): PathMatcher {
  const start = words.findIndex((word) => RUNNER.test(basename(word)));
  if (start < 0 || words[0] === 'test') return () => false;
  const args = words
    .slice(start + 1)
    .filter((word, index, all) => !word.startsWith('-') && !TAKES_VALUE.test(all[index - 1] ?? ''));
  const filters = args
    .filter((word) => !/^(run|discover)$/.test(word))
    .map((word) => word.replace(/::.*|\/?\.\.\.$/, ''));
  const extension =
    EXTENSIONS.find(([runner]) => words.some((word) => runner.test(basename(word))))?.[1] ?? /./;
  // Cargo's plain arguments select tests by name, whatever file they are in.
  const takesAll = filters.length === 0 || (words[0] === 'cargo' && !words.includes('--test'));
  const named = matcherOf(takesAll ? [folder] : filters.map((filter) => join(folder, filter)));
  const parts = filters
    .map(cleanPath)
    .filter((part) => /\w/.test(part))
    .flatMap((part) => [part, part.replaceAll('.', '/')]);
  return (path) => extension.test(path) && (named(path) || parts.some((part) => path.includes(part)));
}

/** A helper, fixture or snapshot goes with a test that mentions it, or that it is named after or configures. */
function supports(path: string, test: string, text: string): boolean {
  if (/^(conftest|__init__)\.py$/.test(basename(path))) return isWithin(test, dirname(path));
  const names = [stemOf(path), basename(dirname(path))].filter(
    (name) => name !== '' && !/^(tests?|__tests__|src|\.)$/.test(name),
  );
  const mentioned = new Set(text.match(/[\w-]+/g));
  const isOtherTest = /[._-](test|spec)\.\w+$|(^|\/)test_[^/]*\.py$/.test(path);
  return (
    !isOtherTest && (basename(path).startsWith(basename(test)) || names.some((name) => mentioned.has(name)))
  );
}

/** An uncommitted script may itself say which tests run. */
async function traceWithScripts(
  repo: Repository,
  commit: string,
  command: string,
  uncommitted: string[],
): Promise<Trace> {
  const trace = await traceCommands(repo, commit, [command]);
  const scripts = uncommitted.filter((path) => trace.scripts.has(path) && CHECK_SCRIPT.test(path));
  return scripts.length > 0
    ? traceCommands(repo, await repo.withCheckoutFiles(commit, scripts), [command])
    : trace;
}

/** The user's uncommitted tests that the task's check uses, with what they need. They join the task's base. */
export async function testsToJoin({ task, settings, repo, uncommitted }: Request): Promise<string[]> {
  const command = task.verifyCmd ?? settings.testCmd;
  if (!command || uncommitted.length === 0) return [];
  const branch = settings.branch ?? (await repo.currentBranch());
  const commit = (branch && (await repo.tip(branch))) || (await repo.emptyCommit());
  const trace = await traceWithScripts(repo, commit, command, uncommitted);
  const selections = trace.commands.map(selectionOf);
  const namedFiles = new Set(
    trace.commands.flatMap(({ words, folder }) => pathsIn(words).map((path) => join(folder, path))),
  );

  const candidates = new Set<string>();
  for (const path of uncommitted) {
    const isCheck = trace.scripts.has(path) && CHECK_SCRIPT.test(path) && !task.allowedFiles?.includes(path);
    const mayJoin = (isTestPath(path) || isCheck) && !isSecretFile(path);
    if (mayJoin && (await fileInfo(join(repo.root, path)))?.kind === 'file') candidates.add(path);
  }
  const isUsed = (path: string): boolean =>
    trace.scripts.has(path) ||
    namedFiles.has(path) ||
    (TEST_FILE.test(path) && selections.some((selects) => selects(path)));
  const joined = new Set([...candidates].filter(isUsed));
  // A set visits what is added to it, so helpers of helpers follow too.
  for (const test of joined) {
    const text = (await readText(join(repo.root, test))) ?? '';
    for (const path of candidates) if (supports(path, test, text)) joined.add(path);
  }
  return [...joined].sort();
}
