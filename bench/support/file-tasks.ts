import { reply, submit, write } from '../../scripts/support/scripted-model.mjs';

/** The keys and body of a task that asks for one new file. */
export const fileTask = (id: string, keys = {}) =>
  [{ verify_cmd: `test -f ${id}.txt`, allowed_files: [`${id}.txt`], ...keys }, `# Create ${id}.txt`] as const;

/** A scripted model that does such a task, and agrees to anything else. */
export function createFile({ opening }) {
  const [, path] = /Create (\S+\.txt)/.exec(opening) ?? [];
  return path ? reply(write(path, 'x\n'), submit('Made.')) : { text: 'OK' };
}
