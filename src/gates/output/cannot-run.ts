import { plainPath } from './frames';
import { captures, has, matches } from './lines';
import type { Fault } from './reading';
import { withoutChatter } from './scripts';

export interface Obstacle {
  /** A missing script, program, runner or service: not the code's fault. */
  cannotRun?: string;
  /** The file that the command names and that does not exist, which a task may be meant to create. */
  missingFile?: string;
  /** A part of a test file's name, for which the runner found no file. */
  unmatched?: string;
}

const missingTools = [
  /^npm (?:error|ERR!) (Missing script: .*|could not determine executable to run|npx canceled due to missing packages.*|enoent Could not read package\.json)/,
  /^(?:Error:)?\W{0,3}(ERR_PNPM_(?:NO_SCRIPT|RECURSIVE_RUN_NO_SCRIPT|NO_IMPORTER_MANIFEST_FOUND).*)/,
  /^error:? ((?:Command|Script not found) "[^"]+".*|no such command: .*|could not find `Cargo\.toml`.*)/,
  /^\S*python[\d.]*(?:\.exe)?: (No module named '?(?:pytest|nose2|tox|nox|coverage|ruff|mypy|pyright|flake8|pylint|black)'?)$/,
  /^Usage Error: (Couldn't find a script named .*)/,
  /^make: \*\*\* (No rule to make target [`'][^']+'\.|No targets specified and no makefile found)/,
  /^(go: (?:cannot find main module|go\.mod file not found).*)/,
  /^(pattern \S+ directory prefix \S+ does not contain main module)/,
];

/** As package managers say that they have no such program to start. */
const missingInEnvironment = [
  /^\W{0,3}ERR_PNPM_RECURSIVE_EXEC_FIRST_FAIL\W+Command "(.+)" not found$/,
  /^error: Failed to spawn: `?([^`]+)`?$/,
  /^Command not found: (\S+)$/,
  /^\[PdmUsageError\]: Command '(.+)' is not found/,
];

const missingFiles = [
  /^Could not find '(.+)'$/,
  /^ERROR: file or directory not found: ([^:]+)/,
  /^\S*python[\d.]*(?:\.exe)?: can't open file '(.+)': \[Errno 2\]/,
  /^Error: No test files found: "(.+)"$/,
];

const missingProgram =
  /^(?:\S*\/)?(?:(?:ba|da|z)?sh|env|\S+\.sh): (?:(?:line )?\d+: )?(?:cannot open (\S+): No such file|([^:]+): (?:(?:command )?not found|No such file or directory))$/;

const refused =
  /^(?:(?:\w*Error: )?connect ECONNREFUSED |ConnectionRefusedError: |[\w.]*(?:Operational|Connection|Connect)Error: .*[Cc]onnection refused|[^"']*dial (?:tcp|unix) \S+ connect: connection refused|called `Result::unwrap.*kind: ConnectionRefused)/;

/** For a failed check in which no test ran and no fault was read, unless the shell itself gave up. */
function missingTarget(lines: string[]): Obstacle {
  const [tool] = missingTools.flatMap((pattern) => captures(lines, pattern));
  if (tool) return { cannotRun: tool };
  const [file] = [
    ...[...missingInEnvironment, ...missingFiles].flatMap((pattern) => captures(lines, pattern)),
    // With nothing on the require stack, the module is the script that Node was told to run.
    ...(has(lines, /^ {2}requireStack: \[\]$/) ? captures(lines, /^Error: Cannot find module '(.+)'$/) : []),
  ];
  if (file) return absent(file);
  const [filter] = [
    ...captures(lines, /^Pattern: (\S+) - 0 matches$/),
    ...(has(lines, /^No test files found/) ? captures(lines, /^filter: +([^\s,]+)/) : []),
    ...(has(lines, /^The following filters did not match any test files/) ? captures(lines, /^ (\S+)/) : []),
  ];
  return filter ? { ...absent(filter), cannotRun: `No test file matches ${filter}`, unmatched: filter } : {};
}

function absent(printed: string): Obstacle {
  const path = plainPath(printed);
  const isProjectFile = /[./]/.test(printed) && !/(^|\/)(node_modules|\.?venv)\//.test(path);
  return { cannotRun: `${path} was not found`, missingFile: isProjectFile ? path : undefined };
}

/** Tests may print any words, so words count only where nothing else explains the failure. */
export function obstacleOf(lines: string[], exitCode: number, faults: Fault[], testsRan: boolean): Obstacle {
  if (faults.length > 0) {
    const isRefused = faults.every(({ kind, actual }) => kind !== 'diagnostic' && refused.test(actual));
    return isRefused
      ? { cannotRun: `A service refused the connection: ${faults[0]?.actual.slice(0, 120)}` }
      : {};
  }
  const [program] = matches(withoutChatter(lines).slice(-2), missingProgram);
  const shellGaveUp =
    exitCode === 127 || program?.[1] !== undefined || has(lines, /ELIFECYCLE|^make: \*\*\* .* Error 127$/);
  if (program && shellGaveUp) return absent(program[1] ?? program[2] ?? '');
  if (testsRan) return {};
  const crash = lines.find((line) => /^[\w.]*Error: /.test(line) && refused.test(line));
  return crash
    ? { cannotRun: `A service refused the connection: ${crash.slice(0, 120)}` }
    : missingTarget(lines);
}
