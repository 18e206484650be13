import type { Action, Activity, Board, Card } from '../../domain/board';
import { addTo, sameData, sameList } from '../../domain/collections';
import { hashOf } from '../../domain/hash';
import type { Problem } from '../../domain/problem';
import type { Project } from '../../domain/project';
import type { RunState } from '../../domain/run-state';
import type { Status, TaskEntry } from '../../domain/task';
import { riskOf } from '../../state/risk';
import type { QueueState } from '../../state/queue-state';
import { isOpen, isProven, isUnderWay } from '../../state/run-phases';
import { TaskGraph } from '../../vault/graph/task-graph';
import { mapInSlices } from '../../vault/slices';
import { blockersOf, unlandedUnder } from './dependencies';
import { statusOf } from './status';

interface Sight {
  project: Project;
  state: QueueState;
  /** Some process is acting on the queue. */
  hasHolder: boolean;
  activityOf: (run: string) => Activity | undefined;
}

function actionsOf(task: TaskEntry, status: Status, run: RunState | undefined, landed: boolean): Action[] {
  if (isUnderWay(run)) return ['stop'];
  if (status === 'draft') return ['accept', 'cancel'];
  if (status === 'cancelled') return ['reopen'];
  if (status === 'done') return landed ? ['rollback', 'reopen'] : ['reopen'];
  if (isProven(run)) return status === 'running' ? [] : ['approve', 'reject', 'retry', 'open'];
  if (task.broken) return ['cancel'];
  const first: Action[] = status === 'needs_human' ? ['retry'] : ['run'];
  return [...first, 'open', ...(isOpen(run) ? ['reject' as const] : []), 'finish', 'cancel'];
}

const FIELDS = [
  'task',
  'status',
  'ready',
  'run',
  'failedRollback',
  'activity',
  'interrupted',
  'tokenBudget',
] as const;
const LISTS = ['blockers', 'landsAfter', 'stale', 'actions'] as const;

const isSame = (a: Card, b: Card): boolean =>
  FIELDS.every((field) => a[field] === b[field]) &&
  LISTS.every((list) => sameList(a[list], b[list])) &&
  (sameList(a.problems, b.problems) || sameData(a.problems, b.problems));

/** All that a card depends on, other than tasks and runs. */
const settingOf = ({ settings, problems, contracts, decisions }: Project): unknown[] => [
  settings.tokenBudget,
  ...problems,
  ...contracts,
  ...decisions,
];

/** Builds boards. A card, and the board itself, stay the same object for as long as they look the same. */
export class Cards {
  private last?: { board: Board; revision: number; hadHolder: boolean };
  private notes?: {
    project: Project;
    graph: TaskGraph;
    problems: Map<string, Problem[]>;
    hashes: Map<string, string>;
  };

  async boardOf(sight: Sight): Promise<Board> {
    const { project, state } = sight;
    const { revision } = state;
    const before = this.last?.board;
    const touched = this.touched(sight);
    const cards = touched?.size === 0 && before ? before.cards : await this.cardsOf(sight, touched);
    const unchanged =
      before?.project === project && before.paused === state.paused && sameList(before.cards, cards);
    const board = unchanged ? before : { project, cards, paused: state.paused };
    this.last = { board, revision, hadHolder: sight.hasHolder };
    return board;
  }

  /** The ids of the cards that may look different, unless any may. */
  private touched({ project, state, hasHolder }: Sight): Set<string> | undefined {
    if (!this.last) return undefined;
    const { board, revision, hadHolder } = this.last;
    const [graph, old] = [TaskGraph.of(project.tasks), TaskGraph.of(board.project.tasks)];
    if (!graph.hasShapeOf(old) || !sameList(settingOf(project), settingOf(board.project))) return undefined;
    const edited = graph === old ? [] : graph.tasks.filter((task, index) => task !== old.tasks[index]);
    const changed = [...state.changedSince(revision), ...edited.map(({ id }) => id)];
    const around = (id: string): string[] => [
      id,
      ...graph.dependents(id),
      ...(graph.get(id)?.dependsOn ?? []),
    ];
    const moving = state.active().filter(({ phase }) => phase === 'working' || hasHolder !== hadHolder);
    return new Set([...changed.flatMap(around), ...moving.map(({ task }) => task)]);
  }

  private cardsOf(sight: Sight, touched: Set<string> | undefined): Promise<Card[]> {
    const before = this.last?.board.cards;
    let known: Map<TaskEntry, Card> | undefined;
    return mapInSlices(sight.project.tasks, (task, index) => {
      const there = before?.[index];
      if (there && touched && !touched.has(task.id)) return there;
      const card = this.cardOf(task, sight);
      const old =
        !before || there?.task.path === task.path
          ? there
          : (known ??= new Map(before.map((other) => [other.task, other]))).get(task);
      return old && isSame(old, card) ? old : card;
    });
  }

  private notesOf(project: Project): NonNullable<Cards['notes']> {
    if (this.notes?.project === project) return this.notes;
    const problems = new Map<string, Problem[]>();
    for (const problem of project.problems) addTo(problems, problem.path, problem);
    const hashes = new Map(
      [...project.contracts, ...project.decisions].map((note) => [note.path, hashOf(note)]),
    );
    this.notes = { project, graph: TaskGraph.of(project.tasks), problems, hashes };
    return this.notes;
  }

  /** The notes that a landed run rested on, and that have changed since. */
  private staleUnder(landed: RunState, project: Project, state: QueueState): string[] {
    const { graph, hashes } = this.notesOf(project);
    // A done dependent that rested on the note as it is now has brought the work up to date.
    const isFollowedUp = (path: string): boolean =>
      graph.dependents(landed.task).some((id) => {
        const later = state.landedRun(id);
        return later && later.queuedAt > landed.queuedAt && later.proof?.restsOn[path] === hashes.get(path);
      });
    return Object.entries(landed.proof?.restsOn ?? {})
      .filter(([path, hash]) => hashes.get(path) !== hash && !isFollowedUp(path))
      .map(([path]) => path);
  }

  private cardOf(task: TaskEntry, { project, state, hasHolder, activityOf }: Sight): Card {
    const { graph, problems } = this.notesOf(project);
    const latest = state.latest(task.id);
    const run = latest && state.current(task.id);
    const landed = run && state.landedRun(task.id);
    const status = statusOf(task, latest);
    const blockers = status === 'done' || status === 'cancelled' ? [] : blockersOf(state, graph, task);
    const couldMove = run?.phase === 'queued' ? blockers.length === 0 : run?.phase === 'working';
    const interrupted = !hasHolder && (couldMove || (run?.phase === 'approved' && !run.held));
    const under = run?.phase === 'approved' ? unlandedUnder(state, run) : [];
    const landsAfter = under.filter((id) => task.dependsOn.includes(id));
    const isInLine = landsAfter.length > 0;
    const legal = actionsOf(task, status, run, landed !== undefined);
    const actions = isInLine ? legal.filter((action) => action !== 'approve') : legal;
    return {
      task,
      status,
      blockers,
      landsAfter,
      run,
      failedRollback: run !== latest && latest?.phase === 'halted' ? latest.halt : undefined,
      spend: run && state.spendUpTo(run),
      interrupted,
      ready: status === 'todo' && !task.broken && blockers.length === 0,
      problems: problems.get(task.path) ?? [],
      activity: run?.phase === 'working' && hasHolder ? activityOf(run.id) : undefined,
      needsUser: (status === 'needs_review' && !isInLine) || status === 'needs_human',
      risk: run ? riskOf(run) : 0,
      stale: status === 'done' && landed ? this.staleUnder(landed, project, state) : [],
      tokenBudget: task.tokenBudget ?? project.settings.tokenBudget,
      actions: interrupted ? ['run', ...actions] : actions,
    };
  }
}
