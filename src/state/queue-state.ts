import { addSpend, NO_SPEND, type Spend, tokensOf } from '../domain/model';
import type { QueueEvent } from '../domain/queue-events';
import type { Expense, RunState } from '../domain/run-state';
import { Ledger } from './ledger';
import { advance, changed, isOpen, isUnderWay, type RunUpdate } from './run-phases';

type EventOf<Type> = Extract<QueueEvent, { type: Type }>;

const sinceClosed = (runs: RunState[]): RunState[] =>
  runs.slice(
    runs.findLastIndex(({ phase }) => !['replaced', 'halted', 'queued', 'working'].includes(phase)) + 1,
  );

/** What a project's queue journal adds up to. */
export class QueueState {
  readonly ledger = new Ledger();
  paused?: { reason: string; next: string };
  private pausedAt = 0;
  /** When the user last asked for waiting work to go on. */
  resumedAt = 0;
  /** Counts the events after which a scan of the notes is out of date. */
  rescans = 0;
  /** Counts the changes to runs. */
  revision = 0;
  /** A landing that has begun and not ended. */
  landing?: EventOf<'landing'>;
  private readonly byId = new Map<string, RunState>();
  private readonly idsOfTask = new Map<string, string[]>();
  private readonly namesOfTask = new Map<string, string[]>();
  private readonly unsettled = new Set<string>();
  private listed?: RunState[];
  private readonly revisionOfTask = new Map<string, number>();

  get(id: string): RunState | undefined {
    return this.byId.get(id);
  }

  /** Oldest first. */
  runs(task?: string): RunState[] {
    return task === undefined ? [...this.byId.values()] : this.runsById(this.idsOfTask.get(task) ?? []);
  }

  latest(task: string): RunState | undefined {
    return this.byId.get(this.idsOfTask.get(task)?.at(-1) ?? '');
  }

  /** The run whose change stands on the branch, unless it was rolled back. */
  landedRun(task: string): RunState | undefined {
    return this.runs(task).findLast((run) => run.phase === 'landed' && run.kind !== 'revert');
  }

  /** The run that a user means by the task's: the newest, unless that is a rollback which came to nothing. */
  current(task: string): RunState | undefined {
    const run = this.latest(task);
    const isVoid = run?.kind === 'revert' && (run.phase === 'halted' || run.phase === 'rejected');
    return (isVoid && this.landedRun(task)) || run;
  }

  /** The runs that are open, or whose notes are behind: all that the queue has to look at. */
  active(): readonly RunState[] {
    return (this.listed ??= this.runsById([...this.unsettled]));
  }

  /** The ids of the tasks that have runs. */
  tasks(): string[] {
    return [...this.idsOfTask.keys()];
  }

  /** The ids of the tasks whose runs have changed since that `revision`. */
  changedSince(revision: number): string[] {
    const tasks: string[] = [];
    if (revision < this.revision)
      this.revisionOfTask.forEach((at, task) => at > revision && tasks.push(task));
    return tasks;
  }

  /** The names under which a task's checkout may be kept, which no other task has. The last is for a new one. */
  checkoutNames(task: string): string[] {
    return this.namesOfTask.get(task) ?? [task];
  }

  /** A pause holds back all that was queued, but not a rollback that was asked for since. */
  isPaused({ kind, askedAt }: RunState): boolean {
    return this.paused !== undefined && !(kind === 'revert' && askedAt > this.pausedAt);
  }

  /** Nothing has the task's newest run in hand. */
  isAtRest(task: string): boolean {
    const run = this.latest(task);
    return run?.phase !== 'working' && !this.isLanding(run?.id);
  }

  /** What a task has used since a change of it last landed or was rejected. */
  taskTokens(task: string): number {
    return sinceClosed(this.runs(task)).reduce((sum, run) => sum + tokensOf(this.ledger.ofRun(run.id)), 0);
  }

  /** The run, after those whose place it took. Together they made one change, on one budget. */
  attemptsUpTo(run: RunState): RunState[] {
    const runs = this.runs(run.task);
    return [
      ...sinceClosed(
        runs.slice(
          0,
          runs.findIndex(({ id }) => id === run.id),
        ),
      ),
      run,
    ];
  }

  spendUpTo(run: RunState): Spend {
    return this.attemptsUpTo(run)
      .map(({ spend }) => spend)
      .reduce(addSpend);
  }

  /** A request of a run that some process is working on counts once it ends: its worst case would mislead. */
  expenses(hasHolder: boolean): Expense[] {
    return this.ledger.expenses(({ run, at }) => {
      const state = this.get(run ?? '');
      return hasHolder && state?.phase === 'working' && at >= state.changedAt;
    });
  }

  apply(event: QueueEvent): void {
    switch (event.type) {
      case 'queued':
        return this.queue(event);
      case 'arrived':
        return this.arrive(event);
      case 'renamed':
        return this.rename(event);
      case 'landing':
        return this.beginLanding(event);
      case 'landing-ended':
        return this.endLanding(event);
      case 'paused':
        this.paused = { reason: event.reason, next: event.next };
        this.pausedAt = event.at;
        return;
      case 'resumed':
        this.paused = undefined;
        this.resumedAt = event.at;
        this.rescans += 1;
        return;
      case 'reserved': {
        const { at, run, task, model, purpose, spend } = event;
        return this.ledger.reserve(event.request, { at, run, task, model, purpose, spend });
      }
      case 'spent': {
        const run = this.get(this.ledger.settle(event.request, event.spend) ?? '');
        return run && this.put({ ...run, spend: this.ledger.ofRun(run.id) });
      }
      default:
        return this.update(event);
    }
  }

  private runsById(ids: string[]): RunState[] {
    return ids.map((id) => this.byId.get(id)).filter((run) => run !== undefined);
  }

  private put(run: RunState): void {
    this.byId.set(run.id, run);
    this.listed = undefined;
    this.revisionOfTask.set(run.task, ++this.revision);
    if (isOpen(run) || run.noted < run.version) this.unsettled.add(run.id);
    else this.unsettled.delete(run.id);
  }

  private isLanding(id: string | undefined): boolean {
    return this.landing?.runs.some(({ run }) => run === id) ?? false;
  }

  private update(event: RunUpdate): void {
    const run = this.get(event.run);
    if (event.type === 'noted' && run?.kind === 'revert') this.rescans += 1;
    if (run && (event.type === 'noted' || !this.isLanding(run.id))) this.put(advance(run, event));
  }

  private queue({ run: id, task, branch, kind, seed, comments, at }: EventOf<'queued'>): void {
    const earlier = this.latest(task);
    // When two processes queue one task, the first line in the journal wins.
    if (this.byId.has(id) || isUnderWay(earlier) || this.isLanding(earlier?.id)) return;
    if (earlier && isOpen(earlier)) this.put(changed(earlier, { phase: 'replaced' }, at));
    this.idsOfTask.set(task, [...(this.idsOfTask.get(task) ?? []), id]);
    this.put({
      id,
      task,
      branch,
      kind,
      seed,
      comments,
      phase: 'queued',
      queuedAt: at,
      askedAt: at,
      changedAt: at,
      version: 1,
      noted: 0,
      stopAsked: false,
      notices: [],
      spend: NO_SPEND,
    });
  }

  private arrive(event: EventOf<'arrived'>): void {
    const { run: id, task, branch, origin, phase, undoes, proof, halt, at } = event;
    const earlier = this.latest(task);
    if (this.byId.has(id) || this.isLanding(earlier?.id)) return;
    if (earlier && isOpen(earlier)) this.put(changed(earlier, { phase: 'replaced' }, at));
    const undone = undoes && this.landedRun(task);
    if (undone) this.put(changed(undone, { phase: 'reverted' }, at));
    const change = proof?.change;
    // As a `hand` run, it is judged as it is when it comes to land, and no model is paid unasked.
    this.queue({
      type: 'queued',
      run: id,
      task,
      branch,
      kind: undoes ? 'revert' : 'hand',
      seed: change,
      comments: [],
      at,
    });
    const run = this.get(id);
    const landed = phase === 'landed' && change ? { commit: change.commit, at } : undefined;
    const spend = { ...NO_SPEND, unknown: true };
    if (run) this.put({ ...run, origin, phase, proof, change, halt, landed, spend });
  }

  private rename({ run: id, task, at }: EventOf<'renamed'>): void {
    const old = this.get(id)?.task;
    if (old === undefined || this.latest(task) || !this.isAtRest(old)) return;
    for (const run of this.runs(old))
      this.put(changed(run, isOpen(run) ? { task, held: undefined } : { task }, at));
    this.idsOfTask.set(task, this.idsOfTask.get(old) ?? []);
    this.idsOfTask.delete(old);
    this.revisionOfTask.set(old, this.revision);
    this.namesOfTask.set(task, [...this.checkoutNames(old), ...this.checkoutNames(task)]);
    this.namesOfTask.set(old, [`${old} ${at}`]);
    this.rescans += 1;
  }

  /** A rejection that reached the journal first voids the landing. */
  private beginLanding(event: EventOf<'landing'>): void {
    if (event.runs.every(({ run }) => this.get(run)?.phase === 'approved')) this.landing = event;
  }

  private endLanding({ landed, notices, at }: EventOf<'landing-ended'>): void {
    const landing = this.landing;
    this.landing = undefined;
    for (const { run: id, commit } of landing?.runs ?? []) {
      const found = this.get(id);
      if (!found) continue;
      const run = { ...found, notices: [...found.notices, ...notices] };
      this.put(run);
      if (!landed) continue;
      const undone = run.kind === 'revert' && this.landedRun(run.task);
      if (undone) this.put(changed(undone, { phase: 'reverted' }, at));
      this.put(changed(run, { phase: 'landed', landed: { commit, at }, held: undefined }, at));
    }
    // What waited may be free now.
    for (const run of landed ? this.active() : []) if (run.held) this.put({ ...run, held: undefined });
  }
}
