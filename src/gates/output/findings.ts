import type { Finding } from '../../domain/finding';
import { clip, plural } from '../../domain/text';
import { isOwn, scriptFrame } from './frames';
import type { Fault } from './reading';
import { withoutChatter } from './scripts';
import { SHORT_VALUE } from './value-diff';

const mostFindings = 20;

/** Spaces in quotes stay, since they may be all that differs. */
function brief(text: string, length: number): string {
  const parts = text.slice(0, 20 * length).split(/("[^"\n]*"|'[^'\n]*')/);
  return clip(
    parts
      .map((part, at) => (at % 2 ? part : part.replace(/\s+/g, ' ')))
      .join('')
      .trim(),
    length,
  );
}

function locationOf({ place, file, name }: Fault): string {
  if (!place) return file ?? name ?? 'project';
  return place.line ? `${place.file}:${place.line}` : place.file;
}

/** Two long values that begin alike are shown from just before they part. */
function values({ actual, expected }: Fault): [string, string | undefined] {
  if (expected === undefined) return [brief(actual, 170), undefined];
  const got = actual.replace(/^got /, '');
  let shared = 0;
  while (shared < got.length && got[shared] === expected[shared]) shared++;
  const isCut = shared > 50 && Math.max(got.length, expected.length) > SHORT_VALUE;
  // Spaces within a line stay, quoted or not.
  const show = (value: string): string =>
    clip(
      (isCut ? `…${value.slice(shared - 20).toWellFormed()}` : value)
        .slice(0, 20 * SHORT_VALUE)
        .replace(/\s*\n\s*/g, ' ')
        .trim(),
      SHORT_VALUE,
    );
  return [`got ${show(got)}`, show(expected)];
}

export function findingOf(fault: Fault): Finding {
  const location = locationOf(fault);
  const [actual, expected] = values(fault);
  const subject =
    fault.kind === 'load'
      ? `${location.startsWith(fault.file ?? '') ? 'The file' : fault.file} fails to run`
      : fault.name;
  const finding: Finding = {
    location: brief(location, 200),
    actual: subject && subject !== location ? `${brief(subject, 100)}: ${actual}` : actual,
  };
  if (expected !== undefined) finding.expected = expected;
  if (fault.hint) finding.hint = `(${brief(fault.hint, 100)})`;
  return finding;
}

/** One finding for each cause: an error that many tests meet at one place, or a diagnostic repeated in a file. */
export function findingsOf(faults: Fault[]): Finding[] {
  const groups = new Map<string, [Fault, ...Fault[]]>();
  for (const fault of faults) {
    const where =
      fault.kind === 'diagnostic'
        ? fault.file
        : fault.kind === 'load' && !fault.place
          ? ''
          : locationOf(fault);
    const key = [where, fault.actual, fault.expected].join('\n');
    if (!groups.get(key)?.push(fault)) groups.set(key, [fault]);
  }
  const findings = [...groups.values()].slice(0, mostFindings).map(([first, ...others]) => {
    const finding = findingOf(first);
    if (others.length === 0) return finding;
    const lines = brief(others.map(({ place }) => place?.line ?? '?').join(', '), 60);
    const also =
      first.kind === 'diagnostic' ? `(also on line ${lines})` : `(and ${others.length} more alike)`;
    return { ...finding, hint: `${finding.hint ?? ''} ${also}`.trim() };
  });
  const left = groups.size - findings.length;
  return left > 0
    ? [...findings, { location: 'output', actual: `${plural(left, 'more failure')} not shown.` }]
    : findings;
}

/** What Node prints around an uncaught error. It would stand first, where the cause is looked for. */
const nodesOwnLines = /^node:[\w/]+:\d+\n.*\n\s*\^+$\n?|^Node\.js v[\d.]+$/gm;

/** Passed tests and fully covered files. They would crowd out the cause, and have their files sent to the model. */
const goodNews = new RegExp(
  [
    /^\s*(PASS|✓|✔|√|ok|--- PASS:|=== RUN|# Subtest:)\s/,
    / PASSED( +\[ *\d+%\])?$| \.\.\. ok$|^\S+\.py [.s]+( +\[ *\d+%\])?$/,
    /^[^|]+(\| +100(\.00)? ){3,}\|$|^\S+ [\d ]+ 100%$|^[#ℹ ]*-[-|]{9,}$/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

/** For output that no reader explains: its head and tail, without the frames of other people's code. */
export function excerptOf(lines: string[], location: string): Finding {
  const own = lines.filter((line, at) => {
    const frame = scriptFrame(line);
    return !frame || (isOwn(frame) && line !== lines[at - 1]);
  });
  const told = withoutChatter(own).filter((line) => !goodNews.test(line));
  const shown = told.some((line) => !line.startsWith('> ')) ? told : own;
  const text = shown.join('\n').replace(nodesOwnLines, '').trim();
  const actual = text.length <= 1200 ? text : `${clip(text, 400)}\n${text.slice(-800).toWellFormed()}`;
  return { location, actual: actual || 'Failed with no output.' };
}
