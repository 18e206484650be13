import { cleanPath, fileName, folderPath, matcherOf } from '../domain/paths';
import type { Problem } from '../domain/problem';
import type { Rule } from '../domain/project';
import type { Task } from '../domain/task';
import type { SourceTree } from '../repo/code/source-tree';
import { GUARDRAILS_NOTE } from '../vault/notes/guardrails';
import { fold } from '../vault/notes/links';
import { SETTINGS_NOTE } from '../vault/scan/rules';
import type { Policy } from './gate';

type Guards = Pick<Policy, 'settings' | 'guardrails' | 'contracts'>;
type Scope = Pick<Task, 'path' | 'allowedFiles' | 'editsTests'>;

/** A path, folder or glob, and the note that gives it. */
interface Entry extends Pick<Problem, 'path' | 'line'> {
  pattern: string;
}

function patternsOf({ kind, value, within }: Rule): string[] {
  const isPath = kind === 'path' || kind === 'review' || (kind === 'import' && value.includes('/'));
  return [...(isPath ? [value] : []), ...(within ? [within] : [])];
}

function entriesOf({ settings, guardrails, contracts }: Guards, tasks: Scope[]): Entry[] {
  const given = (path: string, patterns: string[], line = 1): Entry[] =>
    patterns.map((pattern) => ({ path, line, pattern }));
  return [
    ...tasks.flatMap(({ path, allowedFiles, editsTests }) =>
      given(path, [...(allowedFiles ?? []), ...editsTests]),
    ),
    ...given(SETTINGS_NOTE, settings.protectedFiles),
    ...guardrails.rules.flatMap((rule) => given(GUARDRAILS_NOTE, patternsOf(rule), rule.line)),
    ...contracts.flatMap(({ path, files }) => given(path, files)),
  ];
}

/** Finds the file or folder that a pattern misses only by letter case. A wildcard may mean its case, as in `*.PNG`. */
function twinFinder({ layout }: SourceTree): (pattern: string) => string | undefined {
  let byName: Map<string, string[]> | undefined;
  return (pattern) => {
    const whole = cleanPath(pattern);
    for (let start = whole; start !== '.'; start = folderPath(start)) {
      if (layout.has(start) || layout.folders.has(start)) return undefined;
      byName ??= Map.groupBy([...layout.paths, ...layout.folders], (path) => fold(fileName(path)));
      const alike = byName.get(fold(fileName(start))) ?? [];
      if (alike.some(matcherOf([start]))) return undefined;
      const matches = matcherOf([fold(start)]);
      const twin = alike.find((path) => matches(fold(path)) && (start === whole || !layout.has(path)));
      if (twin) return twin;
    }
    return undefined;
  };
}

/** Guards and scopes that miss their files by letter case. A note may give both spellings, as for a rename. */
export function miscasedPaths(tree: SourceTree, guards: Guards, tasks: Scope[] = []): Problem[] {
  const entries = entriesOf(guards, tasks);
  if (entries.length === 0) return [];
  const twinOf = twinFinder(tree);
  const spellings = Map.groupBy(entries, ({ path, pattern }) => `${path}\n${fold(cleanPath(pattern))}`);
  return [...spellings.values()].flatMap((alike): Problem[] => {
    const [twin, ...others] = alike.map(({ pattern }) => twinOf(pattern));
    if (!twin || others.includes(undefined)) return [];
    return alike.map(({ path, line, pattern }) => ({
      path,
      line,
      message: `\`${pattern}\` matches nothing: the repository has \`${twin}\`. Correct the letter case.`,
      severity: 'error',
    }));
  });
}
