import type { Finding } from '../domain/finding';
import type { Policy } from '../gates/gate';
import { type Judgement, runGates } from '../gates/pipeline';
import { ELSEWHERE } from '../gates/result';
import { Halted } from './endings';
import { gateInputOf, policyHash, policyOf } from './policy';
import { type Judged, summarise } from './rounds';
import type { Run } from './run';

const NEXT = 'Roll back what builds on it first, or write a task that undoes it.';

/**
 * A revert brings back the failures that its task had cured, and that is no fault. It fails only by what
 * is new against both the branch and `undone`, the tree before the task.
 */
async function breakageOf(run: Run, policy: Policy, undone: string): Promise<Finding[]> {
  const { services, journal, signal } = run;
  const { base, commit } = run.change;
  const against = (earlier: string): Promise<Judgement> =>
    runGates(gateInputOf(services, { base: earlier, commit, policy, signal }), { only: 'commands' });
  const now = await against(base);
  const before = now.verdict === 'fail' ? await against(undone) : now;
  const results = before.results.filter(({ verdict }) => verdict !== 'skipped');
  results.forEach((result) => journal.add({ type: 'gate', result }));
  const error = results.find(({ verdict }) => verdict === 'error');
  if (error) return [{ location: error.gate, actual: error.evidence }];
  const failsNow = new Set(now.findings.map(({ location }) => location));
  return before.findings.filter(({ location }) => failsNow.has(location) || failsNow.has(ELSEWHERE));
}

/** Gates stop at the first command that fails, and one that fails as it used to must not hide the others. */
function oneCommandEach(policy: Policy): Policy[] {
  const none = { ...policy.settings, typecheckCmd: undefined, lintCmd: undefined, testCmd: undefined };
  return (['typecheckCmd', 'lintCmd', 'testCmd'] as const)
    .filter((key) => policy.settings[key])
    .map((key) => ({ ...policy, settings: { ...none, [key]: policy.settings[key] } }));
}

export async function judgeRevert(run: Run): Promise<Judged> {
  const { services, journal } = run;
  const { base, commit } = run.change;
  const undone = run.state.seed;
  if (!undone) throw new Error(`The rollback ${run.id} has nothing to undo.`);
  const { conflicts } = await services.repo.replay({ from: undone.base, to: undone.commit }, base);
  if (conflicts.length > 0)
    throw new Halted('conflict', `Later work conflicts in ${conflicts.join(', ')}.`, NEXT);
  if (commit === base) throw new Halted('conflict', 'Its change is not on the branch.', 'Nothing to do.');

  const policy = await policyOf(services);
  journal.add({ type: 'submitted', round: 0, commit, summary: 'Revert' });
  const findings: Finding[] = [];
  for (const alone of oneCommandEach(policy)) findings.push(...(await breakageOf(run, alone, undone.commit)));
  const tree = await services.repo.treeOf(commit);
  const passed = findings.length === 0;
  const judged = {
    type: 'judged' as const,
    round: 0,
    tree,
    passed,
    findings,
    holds: [],
    policy: policyHash(policy),
  };
  await journal.append(judged);
  if (!passed) throw new Halted('conflict', `The revert does not pass: ${summarise(findings)}`, NEXT);
  return { ...judged, at: Date.now() };
}
