import type { Card } from '../../domain/board';
import type { CommandSpec } from '../command';
import { informed } from '../informed';
import { STATUS_PAINT, table } from '../text';
import { problemText } from './check';

function remarkOn({ task, blockers, run, interrupted, stale }: Card): string {
  if (task.broken) return ' (broken)';
  if (blockers.length > 0) return ` (waits for ${blockers.join(', ')})`;
  if (interrupted) return ' (interrupted)';
  if (stale.length > 0) return ` (stale: ${stale.join(', ')} changed)`;
  if (run?.phase === 'queued' && run.claimedBy) return ` (claimed by ${run.claimedBy})`;
  return run?.phase === 'queued' ? ' (queued)' : '';
}

export const list: CommandSpec<{ ready?: boolean }> = {
  usage: 'list',
  description: 'list the tasks',
  options: (command) => command.option('--ready', 'only those that can start now'),
  async run({ engine, json }, { ready: onlyReady }) {
    const board = await (await informed(engine)).refresh();
    const cards = board.cards.filter(({ ready }) => ready || !onlyReady);
    const { problems } = board.project;
    const tasks = cards.map(({ task: { id, title, path, dependsOn }, status, ready }) => ({
      id,
      title,
      path,
      status,
      depends_on: dependsOn,
      ready,
    }));
    if (json) return { json: { tasks, problems }, text: '' };
    const rows = cards.map((card) => [card.task.id, card.status, card.task.title + remarkOn(card)]);
    const paint = (cell: string, column: number, row: number): string =>
      column === 1 ? STATUS_PAINT[cards[row]?.status ?? 'todo'](cell) : cell;
    const errors = problems.filter(({ severity }) => severity !== 'warning');
    const empty = onlyReady
      ? 'No task is ready.'
      : `There are no tasks. Write one in ${board.project.settings.tasksFolder}/.`;
    return { json: undefined, text: [table(rows, paint) || empty, ...errors.map(problemText)].join('\n') };
  },
};
