import type { Finding } from '../../domain/finding';
import type { Project, Step } from '../../domain/project';
import type { WorkOrder } from '../../domain/work-order';
import { isPlain } from '../../models/adapters/adapter';
import { briefingFor } from '../acp/briefing';
import { dependencyChanges } from '../dependency-changes';
import { stepInputs } from '../flows/flow';
import type { ModelChoice } from '../model-choice';
import { taskHash } from '../policy';
import type { Run } from '../run';
import type { Conversation } from './conversation';
import { progressOf } from './progress';
import { isCheaperToRestart, usableWindow } from './room';

const RESTART_SHARE = 0.7;

/** Why the conversation cannot go on as it is. */
export async function reasonToRestart(
  run: Run,
  conversation: Conversation,
  choice: ModelChoice,
): Promise<string | undefined> {
  const { opened, tokens, messages } = conversation;
  if (opened.model !== choice.model) return choice.reason;
  if (opened.task !== taskHash(run.task)) return 'the task was edited';
  const since = run.journal.events.slice(run.journal.events.indexOf(opened));
  if (since.some((event) => event.type === 'model-failed' && event.recovery === 'restart')) {
    return "the conversation overflowed the model's window";
  }
  const { window, toolCalls } = await run.services.profiles.learn(choice.model, run.signal);
  const reply = messages.find((message) => message.role === 'assistant');
  if (reply && isPlain(reply.turn) === toolCalls) return 'the format of calls changed';
  // Before the first reply there is nothing to shed, and a new start would only drop what the model was just told.
  if (reply && tokens > usableWindow(run, window) * RESTART_SHARE) return 'the window was 70% full';
  return isCheaperToRestart(conversation) ? 'old output cost more than a new start' : undefined;
}

function openFindings(run: Run): Finding[] {
  for (const event of run.journal.events.toReversed()) {
    if (event.type === 'step-started' || event.type === 'step-refused' || event.type === 'judged')
      return event.findings;
  }
  return [];
}

/** The work order for the step, on the work as it stands. */
export async function orderFor(
  run: Run,
  step: Step,
  { project, model, window }: { project: Project; model?: string; window: number },
): Promise<WorkOrder> {
  const { services, task, record } = run;
  const { comments } = run.state;
  const usable = usableWindow(run, window);
  return services.orders.build({
    ...briefingFor(model, project),
    task,
    change: run.change,
    step: { ...step, inputs: stepInputs(run, step) },
    window: usable,
    // A review must not take the first failure for an open one.
    baseline: record.rounds.some(({ judged }) => judged?.passed) ? undefined : record.baseline,
    findings: openFindings(run),
    comments,
    dependencies: dependencyChanges(services, task),
    progress: await progressOf(run, usable),
  });
}

/** Starts a conversation with a new work order. */
export async function openConversation(run: Run, step: Step, { model, reason }: ModelChoice): Promise<void> {
  const { services, task } = run;
  // A workspace that cannot be made must show before anything is spent.
  const [{ window }] = await Promise.all([services.profiles.learn(model, run.signal), run.workspace()]);
  const project = await services.admit([task]);
  const { comments } = run.state;
  const building = orderFor(run, step, { project, model, window });
  // Told that the task does not fit, the user may well enlarge the window.
  building.catch(() => services.profiles.doubt(model));
  const order = await building;
  await run.journal.append({
    type: 'order',
    model,
    reason,
    order,
    comments: comments.length,
    task: taskHash(task),
  });
}
