import { UserError } from '../domain/errors';
import type { Step } from '../domain/project';
import type { Settings } from '../domain/settings';
import { type Task, type ScannedTask, type Tier, TIERS } from '../domain/task';
import { needsKey, parseModel } from '../models/providers';
import type { Credentials } from '../state/credentials';
import type { RunRecord } from '../state/run-record';
import { isReview } from './flows/checks/names';
import type { Route } from './flows/routing';

export interface ModelChoice {
  model: string;
  reason: string;
}

/** After this many failed rounds the next tier takes over. */
const ROUNDS_PER_TIER = 3;

export const isAgent = (model: string): boolean => model.startsWith('agent/');

function modelOfTier(settings: Settings, tier: Tier): string | undefined {
  return (
    { light: settings.modelLight, standard: undefined, strong: settings.modelStrong }[tier] ?? settings.model
  );
}

/** The model for judgements and summaries. An outside agent cannot serve as one. */
export function lightModel(settings: Settings, task?: Task): string | undefined {
  return [settings.modelLight, settings.model, task?.model].find((model) => model && !isAgent(model));
}

export function noModel(): UserError {
  return new UserError(
    'No model is chosen.',
    'Set `model: provider/model-id` in REINS.md, for example `model: anthropic/claude-sonnet-5-5`.',
  );
}

export async function requireKey(credentials: Credentials, model: string): Promise<void> {
  const { provider } = parseModel(model);
  if (!needsKey(provider) || (await credentials.endpoint(provider)).key) return;
  throw new UserError(
    `There is no key for ${provider}.`,
    `Set ${provider.toUpperCase()}_API_KEY for the command, or add the key in the plugin's settings.`,
  );
}

/** Whether the project has more than one tier to choose from. */
export const hasTiers = (settings: Settings): boolean =>
  new Set(TIERS.map((tier) => modelOfTier(settings, tier))).size > 1;

/** The model that a run starts with. `route` decides for a task that makes no choice of its own. */
export function firstModel(
  settings: Settings,
  task: ScannedTask,
  budgetIsLow: boolean,
  route?: Route,
): ModelChoice {
  if (budgetIsLow && settings.overBudget === 'light' && settings.modelLight) {
    return { model: settings.modelLight, reason: "80% of today's budget is spent" };
  }
  if (task.model) return { model: task.model, reason: 'the task names it' };
  const model = modelOfTier(settings, task.modelTier ?? route?.tier ?? 'standard');
  if (!model) throw noModel();
  return {
    model,
    reason: task.modelTier
      ? `the task asks for the ${task.modelTier} tier`
      : (route?.reason ?? "the project's model"),
  };
}

function nextTier(settings: Settings, model: string): string | undefined {
  const ladder = [...new Set(TIERS.flatMap((tier) => modelOfTier(settings, tier) ?? []))];
  return ladder.includes(model) ? ladder[ladder.indexOf(model) + 1] : undefined;
}

/** A model does not review its own work while there is another. */
function reviewer(settings: Settings, step: Step, record: RunRecord): ModelChoice | undefined {
  const author =
    record.steps.findLast(({ finished }) => finished?.files.length)?.model ?? record.began?.model;
  const { model, modelStrong, modelFallback, modelLight } = settings;
  const asked = step.tier && modelOfTier(settings, step.tier);
  const other = [asked, model, modelStrong, modelFallback, modelLight].find(
    (each) => each && each !== author,
  );
  if (other) return { model: other, reason: `a second model reviews the work of ${author}` };
  return author
    ? { model: author, reason: 'no second model is set, so it reviews in a fresh context' }
    : undefined;
}

function usualModel(settings: Settings, task: Task, step: Step, record: RunRecord): ModelChoice {
  const second = isReview(step) && reviewer(settings, step, record);
  if (second) return second;
  const ofStep = step.tier && !task.model && !task.modelTier ? modelOfTier(settings, step.tier) : undefined;
  const model = ofStep ?? record.began?.model;
  if (!model) throw noModel();
  const failed = record.rounds.filter(({ round, judged }) => round > 0 && judged?.passed === false).length;
  const stronger = failed >= ROUNDS_PER_TIER && nextTier(settings, model);
  if (stronger) return { model: stronger, reason: `${failed} rounds failed on ${model}` };
  return {
    model,
    reason: ofStep ? `the step asks for the ${step.tier} tier` : (record.began?.modelReason ?? ''),
  };
}

/** The model for a run's next request. */
export function currentModel(settings: Settings, task: Task, step: Step, record: RunRecord): ModelChoice {
  const usual = usualModel(settings, task, step, record);
  const hasFailed = record.failures.some(
    ({ model, recovery }) => model === usual.model && recovery === 'fallback',
  );
  if (!hasFailed || !settings.modelFallback) return usual;
  return { model: settings.modelFallback, reason: `${usual.model} refused or was unreachable` };
}
