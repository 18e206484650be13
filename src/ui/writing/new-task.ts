import type { TaskDraft } from '../../domain/task';
import { clip, oneLine } from '../../domain/text';
import type { Engine } from '../../engine/engine';
import type { LiveProject } from '../live-project';
import { common } from '../strings';
import { strings } from './strings';

/** Left empty, these show in Properties as what is worth filling in. */
const USUAL_KEYS = { verify_cmd: '', allowed_files: [], depends_on: [] };

export async function openCreated(
  project: LiveProject,
  create: (engine: Engine) => Promise<{ path: string }>,
): Promise<void> {
  await project.attempt(async (engine) => {
    const { path } = await create(engine);
    await project.refresh();
    project.host.openNote(path);
  });
}

function create(project: LiveProject, draft: TaskDraft): Promise<void> {
  return openCreated(project, ({ vault }) => vault.createTask({ ...draft, keys: USUAL_KEYS }));
}

export async function newTask(project: LiveProject): Promise<void> {
  const text = strings[project.host.language];
  const templates = Object.values(text.templates);
  let body = text.templates.feature.body;
  const title = await project.host.prompt({
    title: common[project.host.language].newTask,
    placeholder: text.taskTitle,
    submit: text.create,
    choice: {
      label: text.template,
      options: templates.map(({ name }) => name),
      onChange: (index) => (body = templates[index]?.body ?? body),
    },
  });
  if (title) await create(project, { title, body });
}

export async function taskFromText(project: LiveProject, selection: string): Promise<void> {
  const text = strings[project.host.language];
  const [first = ''] = selection.split('\n');
  const value = clip(oneLine(first.replace(/^\s*(#+|[-*+]( \[.\])?|\d+\.|>)\s+/, '')), 80);
  const title = await project.host.prompt({
    title: common[project.host.language].newTask,
    placeholder: text.taskTitle,
    submit: text.create,
    value,
  });
  if (title) await create(project, { title, body: `${text.goal}\n${selection}\n` });
}
