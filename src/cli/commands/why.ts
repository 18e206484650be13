import { resolve } from 'pathe';
import { shortCommit } from '../../domain/change';
import type { TaskBehind, Why } from '../../jobs/memory/why';
import { findRepositoryRoot } from '../../repo/git/locate';
import { realPath } from '../../system/files';
import { terminal } from '../../system/terminal';
import type { CommandSpec } from '../command';
import { colour, plainLine } from '../text';

function taskLines({ id, title, relation, commit, date, summary, knowledge, path }: TaskBehind): string[] {
  const when =
    relation === 'planned'
      ? 'planned'
      : `${relation === 'reverted' ? 'reverted ' : ''}${date} ${shortCommit(commit ?? '')}`;
  const details = [summary, knowledge ?? path].flatMap((detail) =>
    detail ? `    ${plainLine(detail)}` : [],
  );
  return [`  ${plainLine(`${id}: ${title} (${when})`)}`, ...details];
}

function whyText({ path, tasks, decisions, contracts }: Why): string {
  const sections = {
    Tasks: tasks.flatMap(taskLines),
    Decisions: decisions.map((note) => `  ${plainLine(`${note.title} (${note.status}): ${note.path}`)}`),
    Contracts: contracts.map((note) => `  ${plainLine(`${note.title}: ${note.path}`)}`),
  };
  const filled = Object.entries(sections).filter(([, lines]) => lines.length > 0);
  const text = filled.map(([heading, lines]) => [colour.bold(heading), ...lines].join('\n')).join('\n\n');
  return text || `No task, decision or contract names ${plainLine(path)}.`;
}

/** A file that is found from here, in a repository, is that file. Anything else is a path from the repository's root. */
async function meant(typed: string): Promise<string> {
  const here = await realPath(resolve(terminal.folder, typed));
  return here && (await findRepositoryRoot(here)) ? here : typed;
}

export const why: CommandSpec = {
  usage: 'why <path>',
  description: 'show the tasks, decisions and contracts behind a file',
  async run({ engine, args: [typed = ''] }) {
    const answer = await (await engine()).why(await meant(typed));
    return { json: answer, text: whyText(answer) };
  },
};
