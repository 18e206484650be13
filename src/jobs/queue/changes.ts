import { type Change, type FileDiff, shortCommit } from '../../domain/change';
import { UserError } from '../../domain/errors';
import type { GateResult } from '../../domain/finding';
import type { RunState } from '../../domain/run-state';
import { readOutput } from '../../gates/output/read';
import type { Services } from '../../run/services';
import { RunJournal } from '../../state/run-journal';
import { isOpen, isProven } from '../../state/run-phases';
import { branchTip } from './branch';

export interface ChangeView {
  /** What an approval of this view binds to. */
  commit: string;
  files: FileDiff[];
  /** Against the change that the user last sent back, if there was one. */
  sinceReview?: FileDiff[];
}

/** A run's newest work. Only its own journal knows that of one which was cut short. */
export async function changeOfRun({ repo, places }: Services, run: RunState): Promise<Change | undefined> {
  if (isProven(run)) return run.change;
  if (!run.landed) return (await RunJournal.open(places.run(run.id))).record.change ?? run.change ?? run.seed;
  const start = (await repo.parentOf(run.landed.commit)) ?? (await repo.emptyCommit());
  return { start, base: start, commit: run.landed.commit };
}

async function newestChange(services: Services, task: string): Promise<Change> {
  const run = services.queue.state.current(task);
  const change = run && (await changeOfRun(services, run));
  if (!change) throw new UserError(`${task} has no change on this device.`, 'Run it first.');
  return change;
}

/** All that would land: the model's work, and the tests and packages that Reins added for it. */
export async function viewChange(services: Services, task: string): Promise<ChangeView> {
  const { repo, queue } = services;
  const { start, commit } = await newestChange(services, task);
  const run = queue.state.current(task);
  const replaced = run ? queue.state.attemptsUpTo(run).slice(0, -1) : [];
  const seen = replaced.findLast(({ proof }) => proof)?.proof?.change;
  const earlier = seen && (await repo.replay({ from: seen.start, to: seen.commit }, start));
  return {
    commit,
    files: await repo.diff(start, commit),
    sinceReview: earlier && (await repo.diff(earlier.tree, commit)),
  };
}

export async function patchOf(services: Services, task: string): Promise<string> {
  const { start, commit } = await newestChange(services, task);
  return services.repo.patch(start, commit);
}

/** Runs `integration_cmd` on a task's change, or on the branch. */
export async function integrate(services: Services, task?: string): Promise<GateResult> {
  const { queue, workspaces, credentials } = services;
  const project = await services.admit();
  const command = project.settings.integrationCmd;
  if (!command) throw new UserError('The project has no `integration_cmd`.', 'Set it in REINS.md.');
  const commit =
    task !== undefined && isOpen(queue.state.current(task))
      ? (await newestChange(services, task)).commit
      : await branchTip(services);
  const { code, output, outputFile, ms, timedOut } = await workspaces.use(commit, 'check', (workspace) =>
    workspace.run(command),
  );
  const { findings, cannotRun } = readOutput(credentials.mask(output), code);
  const evidence = `${command} ${timedOut ? 'timed out' : `exited with ${code}`} on ${shortCommit(commit)}`;
  if (code === 0) return { gate: 'integration', verdict: 'pass', evidence, findings: [], outputFile, ms };
  return { gate: 'integration', verdict: cannotRun ? 'error' : 'fail', evidence, findings, outputFile, ms };
}
