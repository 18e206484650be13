import type { Action, Card } from '../domain/board';
import type { Engine } from '../engine/engine';
import { restingOn } from '../jobs/queue/dependencies';
import { isProven } from '../state/run-phases';
import { TaskGraph } from '../vault/graph/task-graph';
import type { Host, MenuItem, ViewName } from './host';
import type { LiveProject } from './live-project';
import { common } from './strings';

export const ACTION_ICONS: Record<Action, string> = {
  run: 'play',
  stop: 'square',
  approve: 'check',
  reject: 'x',
  retry: 'rotate-cw',
  open: 'wrench',
  rollback: 'undo-2',
  accept: 'circle-check',
  cancel: 'ban',
  finish: 'check-check',
  reopen: 'rotate-ccw',
};

export function actionLabel(action: Action, { run }: Card, { language }: Host): string {
  const text = common[language];
  if (action === 'approve' && run?.phase === 'approved') return text.landAgain;
  const cause = action === 'retry' ? run?.halt?.cause : undefined;
  if (cause === 'pause') return text.goOn;
  return cause === 'question' ? text.answer : text.action[action];
}

type Perform = (engine: Engine, card: Card, host: Host) => Promise<unknown>;

const PERFORM: Record<Exclude<Action, 'reject' | 'retry'>, Perform> = {
  run: (engine, { task }) => engine.run([task.id]),
  stop: (engine, { task }) => engine.stop([task.id]),
  approve: (engine, { task, run }) => engine.approve(task.id, run?.proof?.change.commit),
  accept: (engine, { task }) => engine.accept({ tasks: [task.id] }),
  reopen: (engine, { task }) => engine.setStatus(task.id, 'todo'),
  cancel: (engine, { task }) => engine.setStatus(task.id, 'cancelled'),
  finish: (engine, { task }) => engine.setStatus(task.id, 'done'),
  async rollback(engine, { task }, host) {
    const affected = await engine.rollback(task.id);
    if (affected.length > 0)
      host.notify(common[host.language].rollbackAffects(task.title, affected.join(', ')));
  },
  async open(engine, { task }, host) {
    const text = common[host.language];
    const folder = await engine.open(task.id);
    const description = `${text.checkoutDescription}\n\n${folder}`;
    if (await host.confirm({ title: text.checkoutTitle, description, submit: text.copyPath })) {
      await host.copy(folder);
    }
  },
};

function rollbackDescription(project: LiveProject, { task }: Card): string {
  const text = common[project.host.language];
  const tasks = project.state.phase === 'ready' ? project.state.board.project.tasks : [];
  const affected = restingOn(TaskGraph.of(tasks), task.id, (id) => project.card(id)?.run).join(', ');
  return text.rollbackDescription + (affected && `\n\n${text.rollbackAffects(task.title, affected)}`);
}

/** Asks whatever the action needs from the user. Gives `undefined` if they think better of it. */
async function prepare(project: LiveProject, action: Action, card: Card): Promise<Perform | undefined> {
  const { host } = project;
  const { task, run } = card;
  const text = common[host.language];
  const submit = actionLabel(action, card, host);
  const ask = (title: string, placeholder: string, description?: string): Promise<string | undefined> =>
    host.prompt({ title, description, placeholder, submit, multiline: true, optional: true });
  if (action === 'reject') {
    const reason = await ask(text.rejectTitle(task.title), text.rejectReason);
    return reason === undefined ? undefined : (engine) => engine.reject(task.id, reason || undefined);
  }
  if (action === 'retry') {
    const placeholder = run?.halt?.cause === 'pause' ? text.redoMessage : text.retryMessage;
    const description = isProven(run) ? text.retryVerified : run?.halt?.message;
    const message = await ask(text.actionTitle(submit, task.title), placeholder, description);
    return message === undefined ? undefined : (engine) => engine.retry(task.id, message || undefined);
  }
  if (action === 'rollback') {
    const description = rollbackDescription(project, card);
    if (!(await host.confirm({ title: text.rollbackTitle(task.title), description, submit })))
      return undefined;
  }
  return PERFORM[action];
}

/** Does one of a card's legal moves, with its dialogs. Gives whether the engine accepted it. */
export async function perform(project: LiveProject, action: Action, card: Card): Promise<boolean> {
  const command = await prepare(project, action, card);
  return command !== undefined && project.attempt((engine) => command(engine, card, project.host));
}

/** Where the user goes to see a task's run. */
export const viewFor = ({ status }: Card): ViewName => (status === 'needs_review' ? 'review' : 'run');

export function actionItems(project: LiveProject, card: Card): MenuItem[] {
  return card.actions.map((action) => ({
    title: actionLabel(action, card, project.host),
    icon: ACTION_ICONS[action],
    warning: action === 'rollback' || action === 'reject',
    run: () => void perform(project, action, card),
  }));
}
