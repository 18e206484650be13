import type { CommandSpec } from '../command';
import { followTask } from '../follow';
import { plainLine } from '../text';

export const approve: CommandSpec<{ commit?: string }> = {
  usage: 'approve <task>',
  description: "land a task's verified change",
  options: (command) => command.option('--commit <id>', 'only if its change is still this commit'),
  run: (invocation, { commit }) => followTask(invocation, (engine, task) => engine.approve(task, commit)),
};

export const reject: CommandSpec<{ message?: string }> = {
  usage: 'reject <task>',
  description: "drop a task's change, and set it back to todo",
  options: (command) => command.option('-m, --message <text>', 'the reason, which its next run is told'),
  run: (invocation, { message }) =>
    followTask(
      invocation,
      (engine, task) => engine.reject(task, message),
      () => true,
    ),
};

export const rollback: CommandSpec = {
  usage: 'rollback <task>',
  description: "revert a task's landed change, through the same checks",
  async run(invocation) {
    let dependents: string[] = [];
    const result = await followTask(
      invocation,
      async (engine, task) => void (dependents = await engine.rollback(task)),
      (card) => card?.run?.kind === 'revert' && card.run.phase === 'landed',
    );
    const affected =
      dependents.length > 0 ? `\nThese tasks depend on it: ${plainLine(dependents.join(', '))}.` : '';
    return { ...result, json: { ...(result.json as object), dependents }, text: result.text + affected };
  },
};
