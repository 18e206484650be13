import type { Change } from '../../../domain/change';
import type { Unstamped } from '../../../domain/event';
import { randomId } from '../../../domain/hash';
import { withAnswer } from '../../../domain/question';
import type { Halt, QueueEvent } from '../../../domain/queue-events';
import type { RunState } from '../../../domain/run-state';
import { taskHash } from '../../../run/policy';
import type { Services } from '../../../run/services';
import { RunJournal } from '../../../state/run-journal';
import { isOpen, isUnderWay } from '../../../state/run-phases';
import { changeOfRun } from '../changes';
import { likelyBase } from '../start';
import { handEdits } from './hand';

export type Request = Unstamped<QueueEvent>[];

/** After these the run itself is sound, and goes on. After any other, a new run takes over its work. */
const RESUMABLE: Halt['cause'][] = [
  'question',
  'pause',
  'unchanged',
  'stopped',
  'budget',
  'environment',
  'note',
];

export function queued(
  task: string,
  branch: string,
  kind: RunState['kind'],
  seed?: Change,
  comments: string[] = [],
): Request {
  return [{ type: 'queued', run: randomId(), task, branch, kind, seed, comments }];
}

/** What the user has said of a task's earlier run, and its next one is told. */
function keptComments(run: RunState | undefined): string[] {
  return run && run.kind !== 'revert' && (isOpen(run) || run.phase === 'rejected') ? run.comments : [];
}

/** A run keeps its base once a model has started, so it cannot go on if the user's remedy lies in a new one. */
async function canGoOn(services: Services, run: RunState, branch: string): Promise<boolean> {
  const { repo, places } = services;
  const cause = run.phase === 'halted' && run.kind === 'task' && run.branch === branch && run.halt?.cause;
  if (!cause || !RESUMABLE.includes(cause)) return false;
  const { orders, change } = (await RunJournal.open(places.run(run.id))).record;
  const order = orders.at(-1);
  if (!order || !change) return true;
  const task = await services.vault.readTask(run.task);
  if (task.newDependencies.length > 0 && order.task !== taskHash(task)) return false;
  if (cause !== 'question' && cause !== 'environment') return true;
  // The run itself reports why there is no base.
  const now = await likelyBase(services, task, branch).catch(() => undefined);
  return now !== undefined && (await repo.treeOf(now.base)) === (await repo.treeOf(change.base));
}

/** An answer is kept for later conversations, which have not seen the question. */
function withQuestion(run: RunState | undefined, message: string): string {
  const halt = run?.phase === 'halted' ? run.halt : undefined;
  return halt?.cause === 'question' ? withAnswer(halt.message, message) : message;
}

/** What to append so that the task goes on from its last work, with the user's message if there is one. */
export async function requestFor(
  services: Services,
  task: string,
  branch: string,
  message?: string,
): Promise<Request> {
  const latest = services.queue.state.latest(task);
  const earlier = latest?.kind === 'revert' ? undefined : latest;
  const text = message && withQuestion(earlier, message);
  const remark: Request = text && earlier ? [{ type: 'remark', run: earlier.id, text }] : [];
  if (isUnderWay(latest)) return remark;

  const byHand = await handEdits(services, task);
  const comments = [...keptComments(earlier), ...(text ? [text] : [])];
  if (byHand) return queued(task, branch, message ? 'task' : 'hand', byHand, message ? comments : []);
  if (earlier && (await canGoOn(services, earlier, branch)))
    return [...remark, { type: 'continued', run: earlier.id }];
  const goesOn = earlier && (earlier.phase === 'halted' || (isOpen(earlier) && message !== undefined));
  return queued(task, branch, 'task', goesOn ? await changeOfRun(services, earlier) : undefined, comments);
}
