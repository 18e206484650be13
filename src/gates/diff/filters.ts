import { unfilteredFiles } from '../../repo/git/filters';
import { listOf } from '../files';
import { fail, type Gate, pass } from '../gate';

/** A workspace's files are committed as they are, so one that git should encrypt would land as plain text. */
export const filtersGate: Gate = async ({ repo, base, commit, signal }) => {
  const written = (await repo.changes(base, commit)).flatMap(({ after }) => after ?? []);
  const unfiltered = await unfilteredFiles(repo, commit, written, signal);
  if (unfiltered.length === 0) return pass('No file bypasses a git filter.');
  const names = listOf(unfiltered.map(({ path, filter }) => `${path} (${filter})`));
  return fail(
    `Would land without its git filter: ${names}. Commit such a file from your own checkout.`,
    unfiltered.map(({ path, filter }) => ({
      location: path,
      actual: `Git stores this file through the filter ${filter}, which cannot be applied here.`,
      hint: 'Undo your change to it, and do not put its content elsewhere. If the task needs it, ask.',
    })),
  );
};
