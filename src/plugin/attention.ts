import type { Card } from '../domain/board';
import { sameList } from '../domain/collections';
import type { Halt } from '../domain/queue-events';
import { clip } from '../domain/text';
import type { Cancel } from '../system/clock';
import { viewFor } from '../ui/actions';
import type { LiveProject } from '../ui/live-project';
import { common } from '../ui/strings';
import type { Dialogs } from './dialogs';
import { words } from './strings';

/** Why this device's run waits for the user, unless they stopped it themselves. */
function callOf({ run, task, needsUser }: Card): string | undefined {
  if (!needsUser || run?.halt?.cause === 'stopped') return undefined;
  const title = clip(task.title, 80);
  const cause = run?.halt?.message ?? run?.held;
  if (cause !== undefined) return words().needsHuman(title, clip(cause, 200));
  return run?.phase === 'verified' ? words().needsReview(title) : undefined;
}

const momentOf = ({ run }: Card): string => `${run?.id} ${run?.version}`;

/**
 * Gives a notice when a run comes to need the user, a rollback fails, or the queue pauses by itself. Progress gives none.
 * Notices lie over the toolbar, so each takes the place of the last, and leaves once a task that it counts is dealt with.
 */
export function watchAttention(project: LiveProject, dialogs: Dialogs): void {
  const { host } = project;
  const told = new Set<string>();
  let shown: { tasks: string[]; hide: Cancel } | undefined;
  let isFirst = true;
  let wasPaused = false;
  const rollbacks = new WeakSet<Halt>();
  project.subscribe(() => {
    if (project.state.phase !== 'ready') return;
    const { cards, paused } = project.state.board;
    const calling = cards.filter(callOf);
    const card = calling.findLast((other) => !told.has(momentOf(other)));
    for (const other of calling) told.add(momentOf(other));
    const tasks = calling.map(({ task }) => task.id);
    if (shown && (card || !sameList(shown.tasks, tasks))) {
      shown.hide();
      shown = undefined;
    }
    if (card && !isFirst) {
      const task = card.task.id;
      const others = calling.length > 1 ? `\n${words().othersWait(calling.length - 1)}` : '';
      shown = {
        tasks,
        hide: dialogs.notify(`${callOf(card)}${others}`, () => host.showView(viewFor(card), task)),
      };
    }
    for (const { task, failedRollback } of cards) {
      if (!failedRollback || rollbacks.has(failedRollback)) continue;
      rollbacks.add(failedRollback);
      if (!isFirst)
        dialogs.notify(`${clip(task.title, 80)}: ${common[host.language].notRolledBack(failedRollback)}`);
    }
    if (paused && !wasPaused && !isFirst && !project.pausedHere) {
      dialogs.notify(`${paused.reason} ${paused.next}`, () => host.showView('board'));
    }
    [isFirst, wasPaused] = [false, paused !== undefined];
  });
}
