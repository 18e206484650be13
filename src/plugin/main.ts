import { Plugin } from 'obsidian';
import { addCommands } from './commands';
import { FEATURES } from './features/all';
import { HOVER_SOURCE } from './host';
import { drawCodeBlock } from './notes/code-block';
import { Completion } from './notes/completion';
import { NoteHeaders } from './notes/headers';
import { Projects } from './projects';
import { SettingsTab } from './settings-tab';
import { addStatusBar } from './status-bar';
import { VIEWS } from './views/all';
import { projectView } from './views/project-view';
import { SetupView } from './views/setup-view';
import { viewType } from './views/show-view';

export default class ReinsPlugin extends Plugin {
  override onload(): void {
    const projects = new Projects(this.app);
    this.register(() => void projects.close());
    for (const spec of VIEWS) this.registerView(viewType(spec.name), projectView(spec, projects));
    this.registerView(viewType('setup'), (leaf) => new SetupView(leaf, projects));
    this.registerHoverLinkSource(HOVER_SOURCE, { display: 'Reins', defaultMod: true });
    this.registerMarkdownCodeBlockProcessor('reins', drawCodeBlock(projects));
    this.registerEditorSuggest(new Completion(projects));
    this.addSettingTab(new SettingsTab(this, projects.device));
    addCommands(this, projects);
    for (const addFeature of FEATURES) addFeature(this, projects);
    addStatusBar(this, projects);
    // Before this, Obsidian reports every file of the vault as created.
    this.app.workspace.onLayoutReady(() => projects.isClosed || this.follow(projects));
  }

  private follow(projects: Projects): void {
    const { vault, workspace } = this.app;
    const changed = ({ path }: { path: string }): void => projects.treeChanged(path);
    // The index is complete only now.
    projects.treeChanged('');
    this.registerEvent(vault.on('create', changed));
    this.registerEvent(vault.on('modify', ({ path }) => projects.noteEdited(path)));
    this.registerEvent(vault.on('delete', changed));
    this.registerEvent(vault.on('rename', (file, from) => [file, { path: from }].forEach(changed)));
    this.registerEvent(workspace.on('quit', (tasks) => tasks.addPromise(projects.close())));
    this.addChild(new NoteHeaders(projects));
  }
}
