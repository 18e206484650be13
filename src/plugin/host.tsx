import { type App, type HoverParent, Keymap, MarkdownView, Menu, setIcon } from 'obsidian';
import type { Grant } from '../domain/trust';
import type { Cancel } from '../system/clock';
import { ConfirmForm, PromptForm } from '../ui/dialogs/forms';
import { strings } from '../ui/dialogs/strings';
import { TrustForm } from '../ui/dialogs/trust-form';
import type { Layout } from '../ui/graph/layout';
import type { Part } from '../ui/graph/relations';
import type { Host, MenuItem, Question, TextQuestion, ViewName } from '../ui/host';
import type { Dialogs } from './dialogs';
import { vaultPathOf } from './store';
import { appLanguage, words } from './strings';
import { showView } from './views/show-view';
import type { Workers } from './workers/workers';

export const HOVER_SOURCE = 'reins';

export class ObsidianHost implements Host, HoverParent {
  readonly language = appLanguage();
  hoverPopover = null;

  constructor(
    private readonly app: App,
    private readonly dialogs: Dialogs,
    private readonly workers: Workers,
    /** The project's folder in the vault. */
    private readonly folder: string,
  ) {}

  openNote(path: string, { line, event }: { line?: number; event?: MouseEvent | KeyboardEvent } = {}): void {
    const { vault, workspace } = this.app;
    const file = vault.getFileByPath(vaultPathOf(this.folder, path));
    if (!file) return void this.notify(words().notInVault(path));
    // A link in a dialog must not open its note behind that dialog.
    this.dialogs.closeModals();
    const eState = line === undefined ? undefined : { line: line - 1 };
    void workspace.getLeaf(Keymap.isModEvent(event)).openFile(file, { eState });
  }

  previewNote(path: string, event: MouseEvent): void {
    this.app.workspace.trigger('hover-link', {
      event,
      source: HOVER_SOURCE,
      hoverParent: this,
      targetEl: event.currentTarget,
      linktext: vaultPathOf(this.folder, path),
      sourcePath: '',
    });
  }

  async saveNotes(): Promise<void> {
    const views = this.app.workspace.getLeavesOfType('markdown').map(({ view }) => view);
    await Promise.all(views.filter((view) => view instanceof MarkdownView).map((view) => view.save()));
  }

  showView(name: ViewName, task?: string): void {
    void showView(this.app, name, { project: this.folder, task });
  }

  drawIcon(element: HTMLElement, name: string): void {
    setIcon(element, name);
  }

  layOut(part: Part): Promise<Layout> {
    return this.workers.layouts.ask(part);
  }

  showMenu(groups: MenuItem[][], at: MouseEvent | HTMLElement): void {
    const menu = new Menu();
    for (const [index, group] of groups.filter(({ length }) => length > 0).entries()) {
      if (index > 0) menu.addSeparator();
      for (const entry of group) {
        menu.addItem((item) => {
          item.setTitle(entry.title).setIcon(entry.icon ?? null);
          item.setChecked(entry.checked ?? null).setWarning(entry.warning ?? false);
          item.onClick(() => entry.run());
        });
      }
    }
    if ('clientX' in at) return void menu.showAtMouseEvent(at);
    const { left, bottom } = at.getBoundingClientRect();
    menu.showAtPosition({ x: left, y: bottom }, at.ownerDocument);
  }

  notify(message: string): Cancel {
    return this.dialogs.notify(message);
  }

  copy(text: string): Promise<void> {
    // Only the window that has the focus may write, and that may be a pop-out.
    return activeWindow.navigator.clipboard.writeText(text);
  }

  remember(key: string, value: unknown): void {
    this.app.saveLocalStorage(`reins:${this.folder}:${key}`, value);
  }

  recall(key: string): unknown {
    return this.app.loadLocalStorage(`reins:${this.folder}:${key}`);
  }

  prompt(question: TextQuestion): Promise<string | undefined> {
    return this.dialogs.ask<string>(this, question.title, (answer) => (
      <PromptForm {...question} answer={answer} />
    ));
  }

  async confirm(question: Question): Promise<boolean> {
    const yes = await this.dialogs.ask<true>(this, question.title, (answer) => (
      <ConfirmForm {...question} answer={answer} />
    ));
    return yes ?? false;
  }

  async confirmTrust(grants: Grant[]): Promise<boolean> {
    const yes = await this.dialogs.ask<true>(this, strings[this.language].trustTitle, (answer) => (
      <TrustForm grants={grants} answer={answer} />
    ));
    return yes ?? false;
  }
}
