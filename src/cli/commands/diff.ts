import { terminal } from '../../system/terminal';
import type { CommandSpec } from '../command';
import { informed } from '../informed';
import { colour, plain } from '../text';

const PAINTS: Record<string, (text: string) => string> = {
  '+': colour.green,
  '-': colour.red,
  '@': colour.cyan,
};

const painted = (patch: string): string =>
  plain(patch).replace(/^[-+@].*/gm, (line) => PAINTS[line.charAt(0)]?.(line) ?? line);

export const diff: CommandSpec = {
  usage: 'diff <task>',
  description: "print a task's change",
  async run({ engine: open, args: [task = ''] }) {
    const engine = await informed(open);
    const [{ commit, files }, patch] = await Promise.all([engine.change(task), engine.patch(task)]);
    return {
      json: { commit, files: files.map(({ path }) => path), diff: patch },
      text: terminal.isInteractive ? painted(patch) : patch,
    };
  },
};
