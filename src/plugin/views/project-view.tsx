import type { ViewCreator } from 'obsidian';
import type { VNode } from 'preact';
import { InProject } from '../../ui/frame';
import type { LiveProject } from '../../ui/live-project';
import { Loading } from '../../ui/parts/states';
import { NoProject } from '../../ui/setup/no-project';
import type { Projects } from '../projects';
import { appLanguage, words } from '../strings';
import { PreactView } from './preact-view';
import { showView, viewType } from './show-view';
import type { ViewSpec } from './spec';

/** The spec is closed over, because Obsidian asks for a view's type before its constructor has run. */
export function projectView(spec: ViewSpec, projects: Projects): ViewCreator {
  class ProjectView extends PreactView {
    private project: LiveProject | undefined;
    private ready = false;
    private switcher: HTMLElement | undefined;

    getViewType(): string {
      return viewType(spec.name);
    }

    getDisplayText(): string {
      return spec.strings[appLanguage()].title;
    }

    override getIcon(): string {
      return spec.icon;
    }

    override onOpen(): Promise<void> {
      // Until then the vault's index is incomplete, and would seem to lack notes.
      this.app.workspace.onLayoutReady(() => this.start());
      return Promise.resolve();
    }

    protected content(): VNode {
      if (!this.ready) return <Loading />;
      const { project: kept, task } = this.state;
      const folder = kept !== undefined && projects.has(kept) ? kept : projects.likely();
      this.state = { project: folder, task };
      this.project = folder === undefined ? undefined : projects.open(folder);
      if (!this.project) return <NoProject setUp={() => void showView(this.app, 'setup', {})} />;
      return (
        <InProject key={folder} project={this.project}>
          <spec.component task={task} selectTask={(id) => this.show({ project: folder, task: id })} />
        </InProject>
      );
    }

    private offerSwitch(): void {
      this.switcher ??= this.addAction('folder-open', words().switchProject, () =>
        projects.choose((project) => this.show({ project })),
      );
    }

    private start(): void {
      this.ready = true;
      if (projects.folders().length > 1) this.offerSwitch();
      this.register(
        projects.subscribe(() => {
          if (projects.all().length > 1) this.offerSwitch();
          if (!this.project || !projects.all().includes(this.project)) this.show(this.state);
        }),
      );
      if (this.contentEl.hasChildNodes()) this.show(this.state);
    }
  }
  return (leaf) => new ProjectView(leaf, projects);
}
