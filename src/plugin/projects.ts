import { type App, debounce, type FileSystemAdapter, ItemView, MarkdownView } from 'obsidian';
import { basename, dirname, join } from 'pathe';
import { isWithin } from '../domain/paths';
import type { Engine } from '../engine/engine';
import type { Cancel } from '../system/clock';
import { LiveProject } from '../ui/live-project';
import { diskStore } from '../vault/disk-store';
import type { NoteStore } from '../vault/store';
import { watchAttention } from './attention';
import { DeviceSettings } from './device';
import { Dialogs } from './dialogs';
import { ObsidianHost } from './host';
import { ObsidianStore, projectPath, vaultPathOf } from './store';
import { words } from './strings';
import { PreactView } from './views/preact-view';
import { Workers } from './workers/workers';

const SETTINGS_NOTE = 'REINS.md';
const REFRESH_DELAY_MS = 100;

const parentOf = (path: string): string => dirname(path).replace(/^\.$/, '');

/** The vault's projects, by folder. One is opened only when a view, a note or a command needs it. */
export class Projects {
  isClosed = false;
  readonly device: DeviceSettings;
  readonly dialogs: Dialogs;
  /** Kept, because the palette asks once for each command, and finding them takes a look at every note. */
  private found: string[] | undefined;
  private readonly opened = new Map<string, LiveProject>();
  private readonly stale = new Set<LiveProject>();
  private readonly listeners = new Set<() => void>();
  private readonly closers = new Set<() => void>();
  private readonly workers = new Workers();
  private readonly refreshSoon = debounce(() => this.refreshStale(), REFRESH_DELAY_MS, false);

  constructor(readonly app: App) {
    this.device = new DeviceSettings(app);
    this.dialogs = new Dialogs(app);
  }

  folders(): string[] {
    return (this.found ??= this.app.vault
      .getMarkdownFiles()
      .filter(({ name }) => name === SETTINGS_NOTE)
      .map(({ path }) => parentOf(path))
      .sort());
  }

  has(folder: string): boolean {
    return this.app.vault.getFileByPath(vaultPathOf(folder, SETTINGS_NOTE)) !== null;
  }

  /** The project that a note belongs to. A tasks folder elsewhere counts once its project is open. */
  folderOf(path: string): string | undefined {
    for (const [folder, { state }] of this.opened) {
      const tasks = state.phase === 'ready' && vaultPathOf(folder, state.board.project.settings.tasksFolder);
      if (tasks && isWithin(path, tasks)) return folder;
    }
    for (let folder = parentOf(path); ; folder = parentOf(folder)) {
      if (this.has(folder)) return folder;
      if (folder === '') return undefined;
    }
  }

  /** `getActiveFile` would give the last note opened, even from behind the board or a review. */
  noteInFront(): string | undefined {
    return this.app.workspace.getActiveViewOfType(MarkdownView)?.file?.path;
  }

  /** The project of the note or the view in front. */
  inFront(): string | undefined {
    const path = this.noteInFront();
    if (path !== undefined) return this.folderOf(path);
    const view = this.app.workspace.getActiveViewOfType(ItemView);
    const folder = view instanceof PreactView ? view.getState().project : undefined;
    return folder !== undefined && this.has(folder) ? folder : undefined;
  }

  /** The project that the user most likely means. */
  likely(): string | undefined {
    const recent = [...this.opened.keys()].findLast((folder) => this.has(folder));
    return this.inFront() ?? recent ?? this.folders()[0];
  }

  /** Asks the user, where the vault has several projects. */
  choose(use: (folder: string) => void): void {
    const folders = this.folders();
    if (folders.length === 1) folders.forEach(use);
    else this.dialogs.choose(words().chooseProject, folders, (folder) => folder || words().vaultRoot, use);
  }

  locate(path: string): { project: LiveProject; path: string } | undefined {
    const folder = this.folderOf(path);
    return folder === undefined ? undefined : { project: this.open(folder), path: projectPath(folder, path) };
  }

  open(folder: string): LiveProject {
    const known = this.opened.get(folder);
    if (known) return known;
    const project = new LiveProject(this.host(folder), () => this.openEngine(folder));
    this.opened.set(folder, project);
    watchAttention(project, this.dialogs);
    project.subscribe(() => this.announce());
    void project.refresh();
    return project;
  }

  all(): LiveProject[] {
    return [...this.opened.values()];
  }

  host(folder: string): ObsidianHost {
    return new ObsidianHost(this.app, this.dialogs, this.workers, folder);
  }

  async store(folder: string): Promise<NoteStore> {
    const { vault } = this.app;
    const base = (vault.adapter as FileSystemAdapter).getBasePath();
    return new ObsidianStore(vault, folder, await diskStore(join(base, folder)));
  }

  /** Hears of projects that come or go, and of each new board. */
  subscribe(listener: () => void): Cancel {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** For what Obsidian does not take down when the plugin unloads. */
  onClose(action: () => void): Cancel {
    this.closers.add(action);
    return () => this.closers.delete(action);
  }

  noteEdited(path: string): void {
    for (const [folder, project] of this.opened) {
      const inProject = projectPath(folder, path);
      if (project.reads(inProject) || isWithin(inProject, 'prompts')) this.stale.add(project);
    }
    this.refreshSoon();
  }

  /** A file came, went or moved. */
  treeChanged(path: string): void {
    // A folder that moves may hold a project.
    if (basename(path) === SETTINGS_NOTE || !path.endsWith('.md')) this.found = undefined;
    for (const [folder, project] of this.opened) {
      if (!this.has(folder)) {
        this.opened.delete(folder);
        void project.close();
      } else if (!isWithin(path, vaultPathOf(folder, 'auto'))) {
        // A link may lead anywhere in the vault, so any file can matter.
        this.stale.add(project);
      }
    }
    this.refreshSoon();
  }

  async close(): Promise<void> {
    if (this.isClosed) return;
    this.isClosed = true;
    this.refreshSoon.cancel();
    this.listeners.clear();
    for (const action of this.closers) action();
    this.dialogs.close();
    await Promise.all(this.all().map((project) => project.close()));
    this.workers.close();
  }

  private announce(): void {
    for (const listener of this.listeners) listener();
  }

  private refreshStale(): void {
    for (const project of this.all()) if (this.stale.has(project)) void project.refresh();
    this.stale.clear();
    this.announce();
  }

  private async openEngine(folder: string): Promise<Engine> {
    const [{ openEngine }, store, env] = await Promise.all([
      import('../engine/open'),
      this.store(folder),
      this.device.environment(),
    ]);
    return openEngine({
      store,
      env,
      endpoint: (provider) => this.device.endpoint(provider),
      outlineOf: (path, text) => this.workers.outlines.ask({ path, text }),
    });
  }
}
