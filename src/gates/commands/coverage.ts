import type { Finding } from '../../domain/finding';
import { isTestPath, matcherOf, type PathMatcher } from '../../domain/paths';
import { plural } from '../../domain/text';
import { languageOf } from '../../repo/code/parse';
import type { CheckRun } from '../checks';
import { functionsIn, testLinesOf } from '../code/lineage';
import { type NewLine, newLines } from '../diff/new-lines';
import { error, fail, type Gate, type GateInput, pass, type Policy, skipped } from '../gate';
import { type Coverage, readCoverage } from '../output/coverage';
import { isConfiguration } from '../protection/configuration';
import { traceCommands } from '../shell/trace';
import { pathsIn } from '../shell/words';
import { isSameFile } from './compare';
import { runOn, summaryOf } from './runs';

interface Demand {
  percent: number;
  covers: PathMatcher;
}

const USUAL_REPORTS = [
  'coverage/lcov.info',
  'lcov.info',
  'coverage.lcov',
  'coverage.xml',
  'coverage/cobertura-coverage.xml',
  'cobertura.xml',
  'coverage.out',
  'cover.out',
];

/** Go reports whole blocks, with their comments and closing brackets. */
const NO_STATEMENT = /^[\s)\]};,]*($|\/\/)/;

export const NO_COVERAGE_CMD = 'Coverage is asked for, but no coverage_cmd is set. Set it in REINS.md.';

function demandsOf({ settings, contracts }: Policy): Demand[] {
  return [
    { percent: settings.coverage ?? 0, covers: () => true },
    ...contracts.map(({ coverage = 0, files }) => ({ percent: coverage, covers: matcherOf(files) })),
  ].filter(({ percent }) => percent > 0);
}

async function measure(input: GateInput, command: string): Promise<{ run: CheckRun; coverage?: Coverage }> {
  const { commands } = await traceCommands(input.repo, input.base, [command]);
  const named = commands.flatMap(({ words, folder }) =>
    [...pathsIn(words).map((word) => word.replace(/^\w+:/, '')), ...USUAL_REPORTS]
      .filter((path) => /\.(info|lcov|out|cov|xml)$|cover\w*\.txt$/.test(path) && !path.endsWith('pom.xml'))
      .map((path) => `${folder}/${path}`),
  );
  const run = await runOn(input, input.commit, command, { reports: [...new Set(named)] });
  const reports = await Promise.all((run.written.length > 0 ? run.written : [run.output]).map(readCoverage));
  const read = reports.filter((report) => report !== undefined);
  return { run, coverage: read.length > 0 ? new Map(read.flatMap((report) => [...report])) : undefined };
}

/** Whether a line ran; nothing if it cannot, or is a test's. In a file that no test loads, no line of a function did. */
async function hitsIn(
  { commit, code }: GateInput,
  coverage: Coverage,
  path: string,
): Promise<(line: number) => boolean | undefined> {
  const tree = await code.tree(commit);
  const outline = await tree.outline(path);
  const [closest] = [...coverage.keys()]
    .filter((key) => (tree.layout.has(key) ? key === path : isSameFile(key, path)))
    .sort((a, b) => Math.abs(a.length - path.length) - Math.abs(b.length - path.length));
  const isTest = testLinesOf(outline);
  if (closest) return (line) => (isTest(line) ? undefined : coverage.get(closest)?.get(line));
  const functions = functionsIn(path, outline);
  return (line) => (functions.some((each) => each.line <= line && line <= each.endLine) ? false : undefined);
}

function missedFindings(missed: NewLine[], percent: number): Finding[] {
  return [...new Set(missed.map(({ path }) => path))].map((path) => {
    const lines = missed.filter((line) => line.path === path).map(({ line }) => line);
    return {
      location: `${path}:${lines[0]}`,
      expected: `${percent}% of changed lines run`,
      actual: `No test runs ${lines.length === 1 ? 'line' : 'lines'} ${lines.slice(0, 20).join(', ')}.`,
      hint: 'Test them, or remove what the task does not need.',
    };
  });
}

/** The share of changed lines that the tests run, where the project or a contract asks for one. */
export const coverageGate: Gate = async (input) => {
  const demands = demandsOf(input.policy);
  if (demands.length === 0) return skipped('No coverage is asked for.');
  const isSource: PathMatcher = (path) =>
    languageOf(path) !== undefined && !isTestPath(path) && !isConfiguration(path);
  const changed = await newLines(
    input,
    (path) => isSource(path) && demands.some(({ covers }) => covers(path)),
  );
  if (changed.length === 0) return skipped('No changed line needs coverage.');
  const command = input.policy.settings.coverageCmd;
  if (!command) return error(NO_COVERAGE_CMD);
  const { run, coverage } = await measure(input, command);
  const { outputFile } = run;
  if (!coverage)
    return {
      ...error(`\`${command}\` wrote no lcov, Cobertura or Go report (${summaryOf(run)}).`),
      outputFile,
    };

  const paths = [...new Set(changed.map(({ path }) => path))];
  const hits = new Map(
    await Promise.all(paths.map(async (path) => [path, await hitsIn(input, coverage, path)] as const)),
  );
  const ran = ({ path, line }: NewLine): boolean | undefined => hits.get(path)?.(line);
  const runnable = changed.filter((line) => !NO_STATEMENT.test(line.text) && ran(line) !== undefined);
  const share = (lines: NewLine[]): string =>
    `Tests run ${lines.filter(ran).length} of ${plural(lines.length, 'changed line')}`;
  for (const { percent, covers } of demands) {
    const lines = runnable.filter(({ path }) => covers(path));
    if (lines.filter(ran).length * 100 >= percent * lines.length) continue;
    const missed = lines.filter((line) => !ran(line));
    return {
      ...fail(`${share(lines)}; ${percent}% is asked for.`, missedFindings(missed, percent)),
      outputFile,
    };
  }
  return { ...pass(`${share(runnable)}.`), outputFile };
};
