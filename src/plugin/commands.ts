import type { Plugin } from 'obsidian';
import type { Action } from '../domain/board';
import { perform } from '../ui/actions';
import type { LiveProject } from '../ui/live-project';
import { strings as setup } from '../ui/setup/strings';
import { common } from '../ui/strings';
import { newTask, taskFromText } from '../ui/writing/new-task';
import type { Projects } from './projects';
import { appLanguage, words } from './strings';
import { VIEWS } from './views/all';
import { showView } from './views/show-view';

const TASK_ACTIONS: Action[] = ['run', 'stop', 'approve', 'reject', 'retry'];

/** Adds a command that is offered only while `prepare` gives something to do. */
export function addWhen(
  plugin: Plugin,
  id: string,
  name: string,
  prepare: () => (() => unknown) | undefined,
): void {
  plugin.addCommand({
    id,
    name,
    checkCallback(checking) {
      const run = prepare();
      if (!checking) run?.();
      return run !== undefined;
    },
  });
}

export function activeTask(projects: Projects): { project: LiveProject; id: string } | undefined {
  const path = projects.noteInFront();
  const note = path === undefined ? undefined : projects.locate(path);
  const card = note?.project.cardAt(note.path);
  return note && card ? { project: note.project, id: card.task.id } : undefined;
}

/** Work is started only in a project that the tab in front, or the user, has named. */
function inProject(projects: Projects, use: (project: LiveProject) => unknown): void {
  const shown = projects.inFront();
  if (shown === undefined) projects.choose((folder) => use(projects.open(folder)));
  else use(projects.open(shown));
}

/** Adds a command that needs a project. */
export function addInProject(
  plugin: Plugin,
  projects: Projects,
  id: string,
  name: string,
  use: (project: LiveProject) => unknown,
): void {
  addWhen(plugin, id, name, () =>
    projects.likely() === undefined ? undefined : () => inProject(projects, use),
  );
}

function addViewCommands(plugin: Plugin, projects: Projects): void {
  const language = appLanguage();
  for (const { name, icon, strings } of VIEWS) {
    const open = (): void => {
      const task = name === 'context' || name === 'run' ? activeTask(projects)?.id : undefined;
      void showView(plugin.app, name, { project: projects.likely(), task });
    };
    plugin.addCommand({ id: `open-${name}`, name: strings[language].command, icon, callback: open });
    if (name === 'board') plugin.addRibbonIcon(icon, strings[language].command, open);
  }
  plugin.addCommand({
    id: 'set-up',
    name: setup[language].setUp,
    callback: () => void showView(plugin.app, 'setup', {}),
  });
}

function addProjectCommands(plugin: Plugin, projects: Projects): void {
  const [text, shared] = [words(), common[appLanguage()]];
  const commands: [string, string, (project: LiveProject) => unknown][] = [
    ['new-task', shared.newTask, newTask],
    ['choose-model', shared.chooseModel, ({ host }) => host.showView('setup')],
    ['run-all', text.runAll, (project) => project.attempt((engine) => engine.run('all'))],
    ['stop-all', text.stopAll, (project) => project.attempt((engine) => engine.stop('all'))],
    ['pause', text.pause, (project) => project.setPaused(true)],
    ['resume', text.resume, (project) => project.setPaused(false)],
  ];
  for (const command of commands) addInProject(plugin, projects, ...command);
  plugin.addCommand({
    id: 'task-from-selection',
    name: text.taskFromSelection,
    editorCheckCallback(checking, editor) {
      const selection = editor.getSelection().trim();
      if (selection === '' || projects.likely() === undefined) return false;
      if (!checking) inProject(projects, (project) => taskFromText(project, selection));
      return true;
    },
  });
}

export function addCommands(plugin: Plugin, projects: Projects): void {
  addViewCommands(plugin, projects);
  addProjectCommands(plugin, projects);
  for (const action of TASK_ACTIONS) {
    addWhen(plugin, `${action}-task`, words().onThisTask(common[appLanguage()].action[action]), () => {
      const task = activeTask(projects);
      const card = task?.project.card(task.id);
      return task && card?.actions.includes(action) ? () => perform(task.project, action, card) : undefined;
    });
  }
}
