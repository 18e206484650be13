import { isOwn } from './frames';
import { captures, has, matches } from './lines';
import type { Cause, Place } from './reading';

/** The project's own frames, outermost first, in Python's form or pytest's. */
export function pythonFrames(body: string[]): Place[] {
  return matches(body, /^(?:E? +File "(.+)", line (\d+)|([^\s:][^:]*\.py):(\d+):)/)
    .map((match) => ({ file: match[1] ?? match[3] ?? '', line: match[2] ?? match[4] }))
    .filter(isOwn);
}

/** An exception group's traceback is drawn behind a rail. */
const withoutRail = (lines: string[]): string[] =>
  has(lines, /^ +\+ Exception Group Traceback/) ? lines.map((line) => line.replace(/^ +\| /, '')) : lines;

export function pythonError(printed: string[]): Cause {
  const body = withoutRail(printed);
  const marked = captures(body, /^E {3,}(\S.*)/).filter(
    (line) => !/^(Use -v|Full diff:|\? |\^+$)/.test(line),
  );
  const lastFrame = body.findLastIndex((line) => line.startsWith('  File "'));
  const raised = body.slice(lastFrame + 1).filter((line) => /^[^\s?]/.test(line));
  // The diff under a comparison of short values only repeats them.
  const isPlain = /^(AssertionError: )?assert .* == /.test(marked[0] ?? '') && !marked[0]?.includes('...');
  const told = isPlain ? marked.filter((line) => !/^[-+] (?! *(where|and) )/.test(line)) : marked;
  const message = (told.length > 0 ? told : raised).join(' ');
  return { actual: message.replace(/^AssertionError: /, '') || 'failed', place: pythonFrames(body).at(-1) };
}
