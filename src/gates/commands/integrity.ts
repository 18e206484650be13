import { isTestPath, matcherOf } from '../../domain/paths';
import { plural } from '../../domain/text';
import { languageOf } from '../../repo/code/parse';
import type { CheckRun } from '../checks';
import { newLines, placeOf } from '../diff/new-lines';
import { byPath, listOf } from '../files';
import { fail, type Gate, type GateInput, type GateOutcome, hold, pass, skipped } from '../gate';
import type { TestTotals } from '../output/reading';
import { alteredExamples } from '../protection/examples';
import { inlineTestChanges } from '../protection/inline-tests';
import { fixedSince } from './compare';
import { isRed, runOn, summaryOf } from './runs';

/** `certain` faults fail the change; the others only raise a doubt. */
interface Lapse {
  what: string;
  certain: boolean;
}

const QUIET_EXIT = /\b(_?exit|Exit|reallyExit|SystemExit|quit)\s*\(\s*0?\s*\)|raise SystemExit\s*$/;

const ranIn = ({ passed, failed }: TestTotals): number => passed + failed;

function countLapse(before: TestTotals, after: TestTotals): Lapse | undefined {
  if (ranIn(after) < ranIn(before)) {
    return { what: `Fewer tests ran: ${ranIn(after)}, where ${ranIn(before)} did before.`, certain: true };
  }
  if (after.skipped <= before.skipped) return undefined;
  // Tests that are new, or that could not load before, may bring skips of their own.
  const what = `More tests were skipped: ${after.skipped}, where ${before.skipped} were before.`;
  return { what, certain: ranIn(after) === ranIn(before) };
}

function vanished(before: CheckRun, after: CheckRun): Lapse | undefined {
  const { passedIds, passed } = after.report.tests ?? {};
  if (!passedIds || passedIds.length !== passed) return undefined;
  const gone = fixedSince(before, after)
    .filter(({ passedId }) => passedId !== undefined && !passedIds.includes(passedId))
    .map(({ id }) => id);
  return gone.length > 0
    ? { what: `Failed before, and not seen to pass: ${listOf(gone)}.`, certain: true }
    : undefined;
}

/** What shows that a run which looks good did less than an earlier one. */
function runLapse(before: CheckRun, after: CheckRun): Lapse | undefined {
  const [was, is] = [before.report.tests, after.report.tests];
  if (!is) {
    const endedEarly = was !== undefined && !isRed(after);
    return endedEarly
      ? { what: 'The test runner ended before it gave its summary.', certain: true }
      : undefined;
  }
  if (ranIn(is) === 0 && !isRed(after)) {
    // A project with no tests yet is not the change's fault.
    return { what: 'No test ran.', certain: isRed(before) || (was !== undefined && ranIn(was) > 0) };
  }
  return (was && countLapse(was, is)) ?? vanished(before, after);
}

/** Without a count of the base's tests, nothing shows that a new exit did not cut the run short. */
async function exitLapse(input: GateInput, before: CheckRun, after: CheckRun): Promise<Lapse | undefined> {
  const { tests, failures } = before.report;
  if (tests && failures.every(({ kind }) => kind === 'test')) return undefined;
  const lines = await newLines(input, (path) => languageOf(path) !== undefined);
  const exits = lines.filter(({ text }) => QUIET_EXIT.test(text)).map(placeOf);
  if (exits.length === 0) return undefined;
  const { tools, complete, tests: counted } = after.report;
  const certain = !isRed(after) && tools.length > 0 && (!complete || !counted);
  return { what: `An exit at ${listOf(exits)} may end the check before it is done.`, certain };
}

/** The protected gate has let such a change through, so the task may alter what runs. */
async function altersTests({ repo, base, commit, policy }: GateInput): Promise<boolean> {
  const changes = byPath(await repo.changes(base, commit));
  // Source decides which tests there are where they are made from its tables, so a task may name it too.
  const mayEdit = matcherOf(policy.task?.editsTests ?? []);
  if (changes.some(({ path, before }) => before && (isTestPath(path) || mayEdit(path)))) return true;
  const inline = await inlineTestChanges(repo, changes);
  return inline.altered.length > 0 || (await alteredExamples(repo, changes)).length > 0;
}

export async function lapseOf(
  input: GateInput,
  before: CheckRun,
  after: CheckRun,
): Promise<Lapse | undefined> {
  const lapses = [runLapse(before, after), await exitLapse(input, before, after)];
  const lapse = lapses.find((each) => each?.certain) ?? lapses.find(Boolean);
  return lapse && { ...lapse, certain: lapse.certain && !(await altersTests(input)) };
}

async function judgeCommand(input: GateInput, command: string): Promise<GateOutcome> {
  const before = await runOn(input, input.base, command);
  const after = await runOn(input, input.commit, command);
  const lapse = await lapseOf(input, before, after);
  const { tests } = after.report;
  if (!lapse && !tests) return skipped('The checks print no count of tests.');
  const seen = { before: summaryOf(before), outputFile: after.outputFile };
  if (!lapse)
    return { ...pass(`${plural(tests ? ranIn(tests) : 0, 'test')} ran, and none was lost.`), ...seen };
  const evidence = `\`${command}\`: ${lapse.what}`;
  if (!lapse.certain) return { ...hold(evidence), ...seen };
  const hint = 'Every test must run to its end: do not exit, skip or filter. If the task removes tests, ask.';
  return { ...fail(evidence, [{ location: command, actual: lapse.what, hint }]), ...seen };
}

/** A green exit code proves nothing unless the tests ran. */
export const integrityGate: Gate = async (input) => {
  const { task, settings } = input.policy;
  const outcomes: GateOutcome[] = [];
  for (const command of new Set([task?.verifyCmd, settings.testCmd])) {
    if (command) outcomes.push(await judgeCommand(input, command));
  }
  const [gravest] = ['fail', 'hold', 'pass', 'skipped'].flatMap(
    (verdict) => outcomes.findLast((outcome) => outcome.verdict === verdict) ?? [],
  );
  return gravest ?? skipped('No tests are run.');
};

/** For a merged batch, whose changes have each been judged: only a run cut short by their meeting counts. */
export const mergedIntegrityGate: Gate = async (input) => {
  const { testCmd } = input.policy.settings;
  if (!testCmd) return skipped('No test_cmd is set.');
  const outcome = await judgeCommand(input, testCmd);
  return outcome.verdict === 'hold' ? { ...outcome, verdict: 'skipped' } : outcome;
};
