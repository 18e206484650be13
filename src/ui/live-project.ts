import type { Board, Card } from '../domain/board';
import { explain } from '../domain/errors';
import { isWithin } from '../domain/paths';
import type { TaskEntry } from '../domain/task';
import { type Grant, TrustError } from '../domain/trust';
import type { Engine } from '../engine/engine';
import type { Cancel } from '../system/clock';
import { TaskGraph } from '../vault/graph/task-graph';
import type { Host } from './host';

export type ProjectState =
  | { phase: 'loading' }
  | { phase: 'failed'; error: unknown }
  | { phase: 'ready'; engine: Engine; board: Board };

/** One project's engine and newest board. All views share it, so closing a view loses nothing. */
export class LiveProject {
  state: ProjectState = { phase: 'loading' };
  /** The user paused the queue from this app, and needs no telling. */
  pausedHere = false;
  private opening: Promise<Engine> | undefined;
  private unsubscribe: Cancel | undefined;
  private atWork: TaskEntry[] | undefined;
  private readonly listeners = new Set<() => void>();

  constructor(
    readonly host: Host,
    private readonly open: () => Promise<Engine>,
  ) {}

  subscribe(listener: () => void): Cancel {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  card(id: string): Card | undefined {
    if (this.state.phase !== 'ready') return undefined;
    const { cards, project } = this.state.board;
    return cards[TaskGraph.of(project.tasks).positionOf(id)];
  }

  /** The tasks that hold a slot now. */
  working(): TaskEntry[] {
    if (this.state.phase !== 'ready') return [];
    return (this.atWork ??= this.state.board.cards
      .filter(({ activity }) => activity)
      .map(({ task }) => task));
  }

  cardAt(path: string): Card | undefined {
    return this.state.phase === 'ready' && isWithin(path, this.state.board.project.settings.tasksFolder)
      ? this.state.board.cards.find(({ task }) => task.path === path)
      : undefined;
  }

  /** Whether the note is one whose form Reins reads, as opposed to a log or any other note. */
  reads(path: string): boolean {
    return /^(REINS(\.local)?\.md$|FORBIDDEN\.md$|(contracts|flows)\/)/.test(path) || this.inFolderSet(path);
  }

  /** Never throws: a failure becomes the state. */
  async refresh(): Promise<void> {
    try {
      const engine = await this.engine();
      this.set({ phase: 'ready', engine, board: await engine.refresh() });
    } catch (error) {
      this.set({ phase: 'failed', error });
    }
  }

  /** Runs a command, asking for any trust that it lacks. A failure becomes a notice, and gives `false`. */
  async attempt(command: (engine: Engine) => Promise<unknown>): Promise<boolean> {
    try {
      await this.host.saveNotes();
      return await this.withTrust(await this.engine(), command);
    } catch (error) {
      this.host.notify(explain(error));
      return false;
    }
  }

  /** Asks the user for these grants, and gives whether the device now has them. */
  async trust(grants: Grant[]): Promise<boolean> {
    if (grants.length === 0) return true;
    return (await this.host.confirmTrust(grants)) && this.attempt((engine) => engine.trust(grants));
  }

  setPaused(paused: boolean): Promise<boolean> {
    this.pausedHere = paused;
    return this.attempt((engine) => (paused ? engine.pause() : engine.resume()));
  }

  async close(): Promise<void> {
    this.listeners.clear();
    const engine = await this.opening?.catch(() => undefined);
    this.unsubscribe?.();
    await engine?.close();
  }

  private inFolderSet(path: string): boolean {
    // Until the settings are read, any note may turn out to be a task.
    if (this.state.phase !== 'ready') return this.state.phase === 'loading';
    const { tasksFolder, decisionsFolder } = this.state.board.project.settings;
    return isWithin(path, tasksFolder) || isWithin(path, decisionsFolder);
  }

  private async withTrust(engine: Engine, command: (engine: Engine) => Promise<unknown>): Promise<boolean> {
    try {
      await command(engine);
      return true;
    } catch (error) {
      if (!(error instanceof TrustError)) throw error;
      return (await this.trust(error.missing)) && this.withTrust(engine, command);
    }
  }

  private engine(): Promise<Engine> {
    this.opening ??= this.open().then(
      (engine) => {
        this.unsubscribe = engine.subscribe((update) => {
          if (update.type === 'board') this.set({ phase: 'ready', engine, board: update.board });
          if (update.type === 'error') this.host.notify(explain(update.error));
        });
        return engine;
      },
      (error: unknown) => {
        this.opening = undefined;
        throw error;
      },
    );
    return this.opening;
  }

  private set(state: ProjectState): void {
    if (state.phase === 'ready' && this.state.phase === 'ready' && state.board === this.state.board) return;
    const isPaused = (at: ProjectState): boolean => at.phase === 'ready' && at.board.paused !== undefined;
    if (isPaused(this.state) && !isPaused(state)) this.pausedHere = false;
    this.state = state;
    this.atWork = undefined;
    for (const listener of this.listeners) listener();
  }
}
