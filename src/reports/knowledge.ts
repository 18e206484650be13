import { partsOf } from '../domain/question';
import { clip } from '../domain/text';
import { dayOf } from '../system/clock';
import { failedGates, firstFinding } from './log/rounds';
import { callout, list, section } from './markup/blocks';
import { code, text } from './markup/inline';
import { prose, sentence } from './markup/prose';
import { link, logPath, noteOf } from './note';
import { changedFiles, relatedSection, taskLink } from './related';
import type { Story } from './story';

function commentLine(comment: string): string {
  const { asked, words } = partsOf(comment);
  const said = `You said: ${sentence(clip(words, 500))}`;
  return asked ? `The model asked: ${sentence(clip(asked, 300))} ${said}` : said;
}

function changesOfCourse({ record: { rounds }, run }: Story): string {
  const repairs = rounds.flatMap((round, index) => {
    if (round.judged?.passed !== false) return [];
    const then = rounds[index + 1]?.summary;
    const which = round.round === 0 ? 'Earlier work' : `Round ${round.round}`;
    return `${which} failed ${failedGates(round)}: ${firstFinding(round)}${then ? ` → ${sentence(clip(then, 300))}` : ''}`;
  });
  return list([...run.comments.map(commentLine), ...repairs]);
}

/** What a landed task leaves for later tasks and readers. It is made from the journal, with no request. */
export function knowledgeNote(story: Story, others: string[]): string {
  const { store, run, title } = story;
  const { summary = '', holds = [], size } = run.proof ?? {};
  const reverted = run.phase === 'reverted';
  const frontMatter = {
    task: taskLink(story),
    task_id: run.task,
    landed: dayOf(run.landed?.at ?? run.changedAt),
    commit: run.landed?.commit,
    files: changedFiles(story),
    log: link(store, logPath(run)),
    reverted: reverted || undefined,
  };
  return noteOf(
    frontMatter,
    `# ${text(title)}`,
    reverted &&
      callout('warning', 'Reverted', 'This change was rolled back, so what follows no longer holds.'),
    prose(clip(summary, 4000)),
    section('## Files', list(size?.files.slice(0, 100).map(code) ?? [])),
    section('## Changes of course', changesOfCourse(story)),
    section('## Open issues', list(holds.map(sentence))),
    relatedSection(story, others),
  );
}
