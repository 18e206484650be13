import type { Board, Card } from '../domain/board';
import { shortCommit } from '../domain/change';
import { describeProblem } from '../domain/problem';
import { plural } from '../domain/text';
import { isUnderWay } from '../state/run-phases';
import { describeSpend, plainLine, shellWord, STATUS_PAINT } from './text';

/** Where a task stands, and what the user can do next. */
interface Standing {
  id: string;
  status: Card['status'];
  message: string;
  next?: string;
  holds: string[];
  notices: string[];
  commit?: string;
  log?: string;
  rounds?: number;
  usage?: NonNullable<Card['run']>['spend'];
}

function describe(
  { task, run, status, problems, blockers, interrupted, failedRollback }: Card,
  { paused }: Board,
): [string, string?] {
  const id = shellWord(task.id);
  const problem = problems.find(({ severity }) => severity !== 'warning');
  if (problem && task.broken) return [describeProblem(problem), 'Correct the note.'];
  if (failedRollback) return [`It was not rolled back. ${failedRollback.message}`, failedRollback.next];
  if (run?.phase === 'halted' && run.halt && status !== 'done') return [run.halt.message, run.halt.next];
  if (run?.phase === 'landed') {
    const what = `${run.kind === 'revert' ? 'Rolled back by' : 'Landed as'} ${shortCommit(run.landed?.commit ?? '')} on ${run.pull ? `${run.pull.remote}/` : ''}${run.branch}${run.origin && !run.startedAt ? ` by ${run.origin.machine}` : ''}.`;
    return [
      what,
      status === 'todo' && run.kind !== 'revert' ? `\`reins run ${id}\` does it again.` : undefined,
    ];
  }
  if (run?.held) return [`Approved, and waiting. ${run.held}`, `Then \`reins approve ${id}\` lands it.`];
  if (run?.phase === 'verified' && run.pull) {
    return run.pull.open
      ? [`It is done once ${run.pull.url} merges.`]
      : [
          `${run.pull.url} was closed.`,
          `Propose it again with \`reins pr ${id}\`, or approve, retry or reject it.`,
        ];
  }
  if (run?.phase === 'verified' && status === 'needs_review') {
    return [
      `Verified in ${plural(run.proof?.rounds ?? 0, 'round')}${run.origin && !run.startedAt ? ` on ${run.origin.machine}` : ''}.`,
      `Review it with \`reins diff ${id}\`, then \`reins approve ${id}\`.`,
    ];
  }
  if (blockers.length > 0) return [`It waits for ${blockers.join(', ')}.`];
  if (run?.phase === 'queued' && paused) return ['It waits in the paused queue.'];
  if (interrupted) return ['It was interrupted, and its work is kept.', `\`reins run ${id}\` resumes it.`];
  if (isUnderWay(run)) return ['Another process has it.', `\`reins stop ${id}\` stops it.`];
  if (run?.phase === 'rejected') return ['Its change was rejected.', `\`reins run ${id}\` starts afresh.`];
  return [''];
}

export function standingOf(card: Card, board: Board): Standing {
  const { task, run, status } = card;
  const [message, next] = describe(card, board);
  return {
    id: task.id,
    status,
    message,
    next,
    holds: run?.phase === 'verified' ? (run.proof?.holds ?? []) : [],
    notices: run?.notices ?? [],
    commit: run?.landed?.commit ?? run?.proof?.change.commit,
    log: run?.log ?? task.lastRun,
    rounds: run?.proof?.rounds,
    usage: run?.origin && !run.startedAt ? undefined : run?.spend,
  };
}

export function standingText({ id, status, message, next, holds, notices, usage }: Standing): string {
  const cost = usage && (usage.input > 0 || usage.unknown) ? ` (${describeSpend(usage)})` : '';
  const details = [...holds.map((hold) => `Held for review: ${hold}`), ...notices, next ?? []].flat();
  const head = `${plainLine(id)}: ${STATUS_PAINT[status](status)}. ${plainLine(message)}${cost}`.trimEnd();
  return [head, ...details.map((line) => `  ${plainLine(line)}`)].join('\n');
}
