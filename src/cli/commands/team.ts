import { shortCommit } from '../../domain/change';
import type { CommandSpec } from '../command';
import { standingOf, standingText } from '../standing';
import { plainLine } from '../text';

export const pr: CommandSpec = {
  usage: 'pr <task>',
  description: "open a pull request for a task's verified change; the task is done when it merges",
  async run({ engine, args: [task = ''] }) {
    const proposed = await (await engine()).propose(task);
    const { url, branch, commit } = proposed;
    return {
      json: proposed,
      text: `${plainLine(`Pushed ${shortCommit(commit)} to ${branch}.`)}\n${plainLine(url)}`,
    };
  },
};

export const sync: CommandSpec = {
  usage: 'sync',
  description: "take in the team's work and merged pull requests",
  async run({ engine: open }) {
    const engine = await open();
    const before = new Map((await engine.refresh()).cards.map(({ task, run }) => [task.id, run]));
    const notices = await engine.sync();
    const board = await engine.refresh();
    const tasks = board.cards
      .filter(({ task, run }) => run !== before.get(task.id))
      .map((card) => standingOf(card, board));
    const lines = [...tasks.map(standingText), ...notices.map(plainLine)];
    return { json: { tasks, notices }, text: lines.join('\n') || 'Nothing is new.' };
  },
};
