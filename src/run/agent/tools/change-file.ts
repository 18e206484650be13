import * as z from 'zod';
import { hasMask } from '../../../domain/secrets';
import { fileInfo, readBytes, writeFile } from '../../../system/files';
import { answeredCalls, conversationOf } from '../conversation';
import { replaceText } from '../edits/replace-text';
import { rewriteFile } from '../edits/rewrite-file';
import type { Edited } from '../edits/source';
import { defineTool, forbid, locate, Refusal, type ToolContext } from './tool';

const DONE = 'Done.';

/** Whether this very edit has been made in this conversation. */
function wasMade({ run }: ToolContext, input: object): boolean {
  const edit = (given: unknown): string => JSON.stringify(given, ['path', 'old', 'new']);
  return answeredCalls(conversationOf(run.journal.events)).some(
    ({ call, result }) => result.text === DONE && edit(call.input) === edit(input),
  );
}

async function changeFile(
  { workspace, writeRefusal }: ToolContext,
  { typed, text }: { typed: string; text: string },
  change: (path: string, current: Uint8Array | undefined) => Edited,
): Promise<string> {
  const { absolute, path } = await locate(workspace, typed);
  forbid(writeRefusal(path));
  if (hasMask(text)) {
    throw new Refusal(
      'That text holds a secret, or the mask of one. Write no secrets, and edit around masks.',
    );
  }
  const kind = (await fileInfo(absolute))?.kind ?? 'file';
  if (kind !== 'file') throw new Refusal(`${path} is not a file.`);
  const edited = change(path, await readBytes(absolute));
  if ('refusal' in edited) throw new Refusal(edited.refusal);
  await writeFile(absolute, edited.bytes);
  return DONE;
}

export const editTool = defineTool({
  name: 'edit',
  description: 'Replace text that occurs exactly once.',
  input: z.object({ path: z.string(), old: z.string(), new: z.string() }),
  changes: true,
  perform: (input, context) =>
    changeFile(context, { typed: input.path, text: input.old + input.new }, (path, current) => {
      if (!current) return { refusal: `${path} does not exist. Use write.` };
      const edited = replaceText(path, current, input.old, input.new);
      // A model that left out `submit` often sends it with the same edit again. A refusal would skip it.
      return 'refusal' in edited && edited.looksMade && wasMade(context, input) ? { bytes: current } : edited;
    }),
});

export const writeTool = defineTool({
  name: 'write',
  description: 'Create or replace a whole file.',
  input: z.object({ path: z.string(), content: z.string() }),
  changes: true,
  perform: ({ path: typed, content }, context) =>
    changeFile(context, { typed, text: content }, (path, current) => rewriteFile(path, current, content)),
});
