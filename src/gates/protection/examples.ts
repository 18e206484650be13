import type { FileChange } from '../../domain/change';
import { oneLine } from '../../domain/text';
import type { Repository } from '../../repo/git/repository';
import { onceEach, textOf } from '../files';

/** A statement, and the output below it. */
const PYTHON_EXAMPLE = /^[ \t]*>>> .*(\r?\n(?![ \t]*(>>>|"""|$)).*)*/gm;
const RUNS_AS_RUST = /^(rust|should_panic|no_run|compile_fail|edition\d+|[, ])*$/;

function examplesIn(path: string, text: string): string[] {
  if (path.endsWith('.py')) return text.match(PYTHON_EXAMPLE) ?? [];
  const prose = Array.from(text.matchAll(/^[ \t]*\/\/[/!](.*)/gm), ([, line]) => line).join('\n');
  return [...prose.matchAll(/```(.*)[^]*?```/g)]
    .filter(([, language = '']) => RUNS_AS_RUST.test(language))
    .map(([example]) => example);
}

/** Examples in Python's and Rust's documentation may run as tests. Names the files where one changed or went. */
export async function alteredExamples(repo: Repository, changes: FileChange[]): Promise<string[]> {
  const sources = await Promise.all(
    changes
      .filter(({ path }) => /\.(py|rs)$/.test(path))
      .map(async ({ path, before, after }) => ({
        path,
        before: examplesIn(path, await textOf(repo, before)).map(oneLine),
        after: examplesIn(path, await textOf(repo, after)).map(oneLine),
      })),
  );
  const isKept = onceEach(sources.flatMap(({ after }) => after));
  return sources.filter(({ before }) => !before.every(isKept)).map(({ path }) => path);
}
