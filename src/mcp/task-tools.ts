import * as z from 'zod';
import type { Board, Card } from '../domain/board';
import { describeFinding } from '../domain/finding';
import { describeProblem } from '../domain/problem';
import { STATUSES } from '../domain/task';
import { clip } from '../domain/text';
import type { Engine } from '../engine/engine';
import { foldRun } from '../state/run-record';
import { wait } from '../system/clock';
import { findTask } from '../vault/graph/find-task';
import { defineTool } from './tool';

const PAGE = 100;
const LONGEST_TEXT = 40_000;
/** Under the minute after which most clients give up on a call. */
const USUAL_WAIT = 50;

const entryOf = ({ task: { id, title, dependsOn }, status, ready }: Card): object => ({
  id,
  title,
  status,
  ready,
  depends_on: dependsOn,
});

function cardOf({ project, cards }: Board, typed: string): Card {
  const { id } = findTask(project.tasks, typed);
  const card = cards.find(({ task }) => task.id === id);
  if (!card) throw new Error(`The board has no card for ${id}.`);
  return card;
}

/** Evidence may quote a hidden test, so of the gates a caller gets only verdicts and findings. */
async function standingOf(engine: Engine, typed: string): Promise<object> {
  const board = await engine.refresh();
  const card = cardOf(board, typed);
  const { task, run, blockers, problems, activity } = card;
  const round = run && foldRun(await engine.events(run.id)).rounds.at(-1);
  return {
    ...entryOf(card),
    path: task.path,
    waits_for: blockers,
    problems: problems.map(describeProblem),
    doing: activity && `${activity.doing} ${activity.detail}`.trim(),
    stopped: run?.halt && `${run.halt.message} ${run.halt.next}`,
    paused: board.paused && `${board.paused.reason} ${board.paused.next}`,
    summary: run?.proof?.summary,
    commit: run?.landed?.commit ?? run?.proof?.change.commit,
    gates: round && Object.fromEntries(round.gates.map(({ gate, verdict }) => [gate, verdict])),
    findings: round?.judged?.findings.map(describeFinding),
    usage: run?.spend,
  };
}

export const listTasks = defineTool({
  name: 'list_tasks',
  description: `List tasks, ${PAGE} a page.`,
  input: z.strictObject({
    status: z.enum(STATUSES).optional(),
    ready: z.boolean().optional(),
    page: z.number().int().min(1).default(1),
  }),
  async perform(engine, { status, ready, page }) {
    const { cards } = await engine.refresh();
    const chosen = cards.filter(
      (card) => card.status === (status ?? card.status) && card.ready === (ready ?? card.ready),
    );
    return { total: chosen.length, tasks: chosen.slice((page - 1) * PAGE, page * PAGE).map(entryOf) };
  },
});

export const showTask = defineTool({
  name: 'show_task',
  description: "A task's note, status, gates and findings, and optionally its diff.",
  input: z.strictObject({ task: z.string(), diff: z.boolean().optional() }),
  async perform(engine, { task, diff }) {
    const { id, path } = cardOf(await engine.refresh(), task).task;
    const shown = (text = ''): string => clip(engine.mask(text), LONGEST_TEXT);
    return {
      ...(await standingOf(engine, id)),
      note: shown(await engine.vault.readNote(path)),
      diff: diff ? shown(await engine.patch(id)) : undefined,
    };
  },
});

export const runTask = defineTool({
  name: 'run_task',
  description:
    'Run a task and what it depends on. Waits up to `wait` seconds; if still running, poll show_task. Only the user can approve the result.',
  input: z.strictObject({ task: z.string(), wait: z.number().min(0).max(3600).default(USUAL_WAIT) }),
  acts: true,
  async perform(engine, { task, wait: seconds }, cancelled) {
    const ids = await engine.run([task]);
    const over = new AbortController();
    const patience = wait(seconds * 1000, AbortSignal.any([cancelled, over.signal]));
    await Promise.race([engine.settled(ids), patience]).finally(() => over.abort());
    return standingOf(engine, task);
  },
});

export const stopTask = defineTool({
  name: 'stop_task',
  description: 'Stop a running task. Its work is kept.',
  input: z.strictObject({ task: z.string() }),
  acts: true,
  async perform(engine, { task }) {
    await engine.settled(await engine.stop([task]));
    return standingOf(engine, task);
  },
});
