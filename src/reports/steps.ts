import { clip } from '../domain/text';
import { withoutMd } from '../vault/notes/links';
import { findingsBlock } from './log/rounds';
import { list, section } from './markup/blocks';
import { code, text } from './markup/inline';
import { prose } from './markup/prose';
import { fileNameOf, link, logPath, noteOf } from './note';
import { taskLink } from './related';
import type { Story } from './story';

const LONGEST_OUTPUT = 50_000;

/** A note for each finished attempt at a step. A flow of one step has nothing to add to its log. */
export function stepNotes(story: Story): { path: string; note: string; link: string }[] {
  const { store, run, record } = story;
  const { steps, began } = record;
  const isToBeRead = run.halt?.cause === 'pause' || run.halt?.cause === 'unchanged';
  if (new Set(steps.map(({ step }) => step)).size < 2 && !isToBeRead) return [];
  const log = logPath(run);
  return steps.flatMap(({ step, attempt, findings, refusals, finished }, index) => {
    if (!finished) return [];
    const label = attempt > 1 ? `${step}, attempt ${attempt}` : step;
    const path = `${withoutMd(log)}/${index + 1}-${fileNameOf(step)}.md`;
    const versions = Object.entries(began?.versions ?? {}).map(([name, hash]) => `${name} ${hash}`);
    const note = noteOf(
      {
        task: taskLink(story),
        log: link(store, log),
        step,
        attempt,
        passed: finished.passed,
        prompt_version: versions,
      },
      `# ${text(story.title)}: ${text(label)}`,
      prose(clip(finished.output, LONGEST_OUTPUT)),
      section('## Files', list(finished.files.map(code))),
      section('## Findings that it had to answer', findingsBlock([...findings, ...refusals.flat()])),
    );
    return { path, note, link: link(store, path, label) };
  });
}
