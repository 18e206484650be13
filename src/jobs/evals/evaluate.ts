import pLimit from 'p-limit';
import { join } from 'pathe';
import { UserError } from '../../domain/errors';
import { hashOf, randomId } from '../../domain/hash';
import { versionsOf } from '../../run/flows/versions';
import { firstModel, requireKey } from '../../run/model-choice';
import type { Services } from '../../run/services';
import { remove } from '../../system/files';
import { findTask } from '../../vault/graph/find-task';
import { goldenVault, readGolden } from './golden';
import { type EvalReport, keepEval } from './history';
import { type EvalResult, majorityOf, type Trial } from './result';
import { type Case, caseOf, type Lab, withVault } from './scratch-run';
import { runTrial } from './trial';
import { Allowance } from './trial-budget';
import { type Comparison, type Variant, variantsOf } from './variants';

export interface EvalOptions {
  /** Golden tasks by id or name. All, if there are none. */
  tasks?: string[];
  /** The share of them to run, above 0 and up to 1. */
  sample?: number;
  /** Runs each up to three times, and takes the majority. */
  repeat?: boolean;
  step?: string;
  compare?: Comparison;
  onTrial?: (progress: EvalProgress) => void;
  signal?: AbortSignal;
}

export interface EvalProgress {
  task: string;
  variant: string;
  trial: Trial;
  /** One more than the tasks that are finished. */
  position: number;
  total: number;
}

function sampleOf<Item>(items: Item[], share: number): Item[] {
  const seed = randomId();
  const shuffled = items.map((item, index) => ({ item, key: hashOf([seed, index]) }));
  const drawn = shuffled
    .sort((a, b) => a.key.localeCompare(b.key))
    .slice(0, Math.ceil(items.length * share - 1e-9));
  return items.filter((item) => drawn.some((each) => each.item === item));
}

/** A row of cases for each golden task. Whatever would stop one shows here, before anything is spent. */
async function casesOf(
  lab: Lab,
  variants: Variant[],
  { tasks: names = [], sample = 1 }: EvalOptions,
): Promise<Case[][]> {
  const { vault, repo, credentials } = lab.services;
  const { tasks } = await vault.load();
  if (tasks.length === 0)
    throw new UserError('There are no golden tasks.', 'Save a landed task with `reins golden TASK`.');
  const rows: Case[][] = [];
  for (const { id } of new Set(names.length > 0 ? names.map((name) => findTask(tasks, name)) : tasks)) {
    const golden = await readGolden(vault, repo, id);
    const row = await Promise.all(variants.map((variant) => caseOf(lab, golden, variant)));
    if (row.every((each) => each !== undefined)) rows.push(row);
  }
  if (rows.length === 0)
    throw new UserError(`No golden task has a step "${lab.step}".`, 'See `reins flows`.');
  for (const { project, task } of rows.flat())
    await requireKey(credentials, firstModel(project.settings, task, false).model);
  return sampleOf(rows, sample);
}

/** Each task meets its variants in turn, so that an eval that ends early has still compared like with like. */
async function runCases(
  lab: Lab,
  rows: Case[][],
  result: EvalResult,
  { onTrial }: EvalOptions,
): Promise<void> {
  const { evalTokenBudget, parallel } = (await lab.services.admit()).settings;
  const allowance = new Allowance(evalTokenBudget);
  const faults: unknown[] = [];
  let position = 1;
  async function runRow(row: Case[], index: number): Promise<void> {
    for (const [column, subject] of row.entries()) {
      const trials = result.tasks[index]?.trials[column] ?? [];
      while (!majorityOf(trials, result.repeats) && trials.at(-1)?.outcome !== 'error') {
        if (result.stopped !== undefined || faults.length > 0) return;
        const trial = await runTrial(lab, subject, allowance);
        trials.push(trial);
        if (trial.outcome === 'stopped') return void (result.stopped ??= trial.cause);
        const variant = result.variants[column]?.label ?? '';
        onTrial?.({ task: subject.task.id, variant, trial, position, total: rows.length });
      }
    }
    position += 1;
  }
  // A fault waits for the trials beside it, whose journals are about to be removed.
  await pLimit(parallel).map(rows, (row, index) =>
    runRow(row, index).catch((error: unknown) => faults.push(error)),
  );
  if (faults.length > 0) throw faults[0];
}

/** Runs golden tasks in scratch workspaces. It lands nothing, and writes only its report. */
export async function evaluate(
  services: Services,
  options: EvalOptions & { signal: AbortSignal },
): Promise<EvalReport> {
  const { vault, places } = services;
  const { sample = 1, step, signal } = options;
  if (!(sample > 0 && sample <= 1))
    throw new UserError('A sample is a share of the golden tasks.', 'Give 1% to 100%.');
  await vault.load();
  const variants = await variantsOf(vault, await services.admit(), options.compare);
  const folder = join(places.folder, 'evals', randomId());
  const lab = { services: withVault(services, await goldenVault(vault)), folder, step, signal };
  const rows = await casesOf(lab, variants, options);
  const result: EvalResult = {
    at: Date.now(),
    step,
    repeats: options.repeat ? 3 : 1,
    variants: variants.map(({ label }, column) => {
      const used = rows
        .flatMap((row) => row[column] ?? [])
        .flatMap(({ project, flow }) => Object.entries(versionsOf(project, [flow])));
      return { label, versions: Object.fromEntries(used) };
    }),
    tasks: rows.flatMap((row) =>
      row.slice(0, 1).map(({ task: { id, path } }) => ({ id, path, trials: row.map(() => []) })),
    ),
  };
  await runCases(lab, rows, result, options).finally(() => remove(folder));
  return keepEval(vault, result);
}
