import { obstacleOf } from './cannot-run';
import { excerptOf } from './findings';
import { captures, has, toLines, total } from './lines';
import { readCargoBuild, readCargoTest } from './readers/cargo';
import { readEslint } from './readers/eslint';
import { readGoBuild, readGoTest } from './readers/go';
import { readJest } from './readers/jest';
import { readJUnitDocument } from './readers/junit';
import { readMocha } from './readers/mocha';
import { readMypy } from './readers/mypy';
import { readNodeSpec } from './readers/node-spec';
import { readNodeTap } from './readers/node-tap';
import { readPytest } from './readers/pytest';
import { readRuff } from './readers/ruff';
import { readTsc } from './readers/tsc';
import { readUnittest } from './readers/unittest';
import { readVitest } from './readers/vitest';
import type { Reading } from './reading';
import { type CheckReport, locate, reportOf } from './report';
import { splitScripts } from './scripts';
import { parseXml } from './xml';

export type { CheckReport, Failure } from './report';

const testReaders = [
  readNodeTap,
  readNodeSpec,
  readVitest,
  readJest,
  readMocha,
  readPytest,
  readUnittest,
  readGoTest,
  readCargoTest,
];
const diagnosticReaders = [readTsc, readEslint, readRuff, readMypy, readGoBuild, readCargoBuild];

/** Signs that output is missing, or that something failed which no reader counts. */
const unaccounted =
  /^\[\d+ bytes left out\]$|^ERROR: Coverage for |^\S+ \S+: Failed$|^FATAL ERROR: |^Oops! Something went wrong/;

/** From here on, a code means a time-out, a program that did not start, or a signal. */
const firstAbnormalCode = 124;

const hasFaults = (reading: Reading): boolean => reading.faults.length > 0;

/** Whether a failing command may have stopped before all its checks ran: by `a && b`, or by a flag. */
export function mayStopEarly(command: string, failingTools: string[]): boolean {
  const steps = command.split('&&');
  const reachedLast = failingTools.some((tool) => {
    const program = new RegExp(tool === 'node:test' ? '--test\\b' : `\\b${tool}\\b`);
    return steps.findIndex((step) => program.test(step)) === steps.length - 1;
  });
  return (
    /\s--?(bail|fail-?fast)\b/.test(command) ||
    (steps.length > 1 && !reachedLast && !/^\s*cd [^&]+&&[^&]+$/.test(command))
  );
}

/** With `--no-bail`, newer pnpm still leaves out the packages that depend on a failed one, and does not say so. */
function pnpmStopped(lines: string[]): boolean {
  if (has(lines, /ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL/)) return true;
  if (!has(lines, /^Error: ERR_PNPM_RECURSIVE_FAIL/)) return false;
  const run = lines.slice(lines.findLastIndex((line) => line.startsWith('Scope: ')));
  return captures(run, /^(\S+ \S+)?\$ /).length < total(run, /^Scope: (?:all )?(\d+)/);
}

/** Reads what a check printed, whichever tools it ran. */
export function readOutput(output: string, exitCode: number): CheckReport {
  const lines = toLines(output);
  const readers = exitCode === 0 ? testReaders : [...testReaders, ...diagnosticReaders];
  const scripts = splitScripts(lines).map((script) => ({
    script,
    readings: readers
      .flatMap((read) => read(script.lines) ?? [])
      .map((reading) => locate(reading, reading.folder ?? script.folder)),
  }));
  const readings = scripts.flatMap((each) => each.readings);
  const report = reportOf(readings);
  if (exitCode === 0) return { ...report, complete: report.complete && report.failures.length === 0 };

  const unexplained = scripts.filter((each) => each.script.failed && !each.readings.some(hasFaults));
  const excerpts =
    report.failures.length === 0
      ? [excerptOf(lines, `exit code ${exitCode}`)]
      : unexplained.slice(0, 3).map(({ script }) => excerptOf(script.lines, script.folder ?? 'script'));
  const failingTools = [...new Set(readings.filter(hasFaults).map(({ tool }) => tool))];
  const stoppedEarly =
    report.stoppedEarly ||
    pnpmStopped(lines) ||
    scripts.some(({ script }) => mayStopEarly(script.command ?? '', failingTools));
  const complete =
    report.complete &&
    excerpts.length === 0 &&
    exitCode < firstAbnormalCode &&
    !scripts.some(({ script }) => has(script.lines, unaccounted)) &&
    !stoppedEarly;
  const testsRan = report.tests !== undefined && report.tests.passed + report.tests.failed > 0;
  const obstacle = obstacleOf(
    lines,
    exitCode,
    readings.flatMap(({ faults }) => faults),
    testsRan,
  );
  const findings =
    obstacle.cannotRun && report.failures.length === 0
      ? [{ location: `exit code ${exitCode}`, actual: obstacle.cannotRun }]
      : [...report.findings, ...excerpts];
  return { ...report, ...obstacle, findings, complete, stoppedEarly };
}

/** Reads a JUnit report. One that is damaged or cut short has no tools and is not complete. */
export async function readJUnit(xml: string): Promise<CheckReport> {
  const reading = readJUnitDocument(await parseXml(xml));
  return reading ? reportOf([locate(reading)]) : { ...reportOf([]), complete: false };
}
