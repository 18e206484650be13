import * as z from 'zod';
import { codeOf, explain, UserError } from '../../../domain/errors';
import type { ToolSpec } from '../../../domain/model';
import { isSecretFile } from '../../../domain/secrets';
import type { Workspace } from '../../../repo/workspaces/workspace';
import type { Run } from '../../run';

/** A call that did nothing. Its message is for the model, and gives the next step. */
export class Refusal extends Error {}

/** How the refusal of something that the task may not do begins. */
export const OUT_OF_BOUNDS = 'Refused:';

export interface ToolContext {
  run: Run;
  workspace: Workspace;
  writeRefusal: (path: string) => string | undefined;
  commandRefusal: (command: string) => string | undefined;
}

export interface Tool {
  spec: ToolSpec;
  /** It may change files. */
  changes: boolean;
  perform(input: unknown, context: ToolContext): Promise<string>;
}

/** Only types and names go to the model: every word of a schema is paid for in every request. */
export function specOf(name: string, description: string, input: z.ZodObject): ToolSpec {
  const { properties = {}, required } = z.toJSONSchema(input, { io: 'input' });
  const types = Object.entries(properties).map(([key, schema]) => [
    key,
    { type: (schema as { type: string }).type },
  ]);
  return {
    name,
    description,
    parameters: { type: 'object', properties: Object.fromEntries(types), required },
  };
}

export function defineTool<Input extends z.ZodObject>(tool: {
  name: string;
  description: string;
  input: Input;
  changes: boolean;
  perform: (input: z.infer<Input>, context: ToolContext) => Promise<string>;
}): Tool {
  const usage = `${tool.name} takes ${Object.keys(tool.input.shape).join(', ')}`;
  return {
    spec: specOf(tool.name, tool.description, tool.input),
    changes: tool.changes,
    async perform(raw, context) {
      if (raw === undefined) throw new Refusal(`The arguments are not valid JSON. ${usage}.`);
      // Some models send null for an argument that they mean to leave out.
      const given = Object.entries(raw ?? {}).filter(([, value]) => value !== null);
      const input = tool.input.safeParse(Object.fromEntries(given));
      if (!input.success) {
        throw new Refusal(
          `${usage}. Missing or wrong: ${input.error.issues.map(({ path }) => path[0]).join(', ')}.`,
        );
      }
      return tool.perform(input.data, context).catch(refuseBadInput);
    },
  };
}

function refuseBadInput(error: unknown): never {
  // Such as a pattern that git rejects. Its subclasses are faults that no model could mend.
  if (error instanceof UserError && error.constructor === UserError) throw new Refusal(explain(error));
  const code = codeOf(error) ?? '';
  const isAboutPath = /^(EISDIR|ENOTDIR|EEXIST|EACCES|ELOOP|ENAMETOOLONG|E2BIG|ERR_INVALID_ARG_VALUE)$/.test(
    code,
  );
  throw isAboutPath ? new Refusal(`That cannot be used (${code}). Check the path or argument.`) : error;
}

export function forbid(reason: string | undefined): void {
  if (reason !== undefined) throw new Refusal(`${OUT_OF_BOUNDS} ${reason}`);
}

/** The real place of a path inside the workspace. */
export async function locate(
  workspace: Workspace,
  typed: string,
): Promise<{ absolute: string; path: string }> {
  const place = await workspace.resolve(typed);
  if ('refusal' in place) throw new Refusal(`${OUT_OF_BOUNDS} ${place.refusal}`);
  forbid(isSecretFile(place.path) ? `${place.path} holds secrets.` : undefined);
  return place;
}

/** Keeps the head and the tail of a long text. */
export function capped(text: string, length: number, how: string): string {
  if (text.length <= length) return text;
  const [head, tail] = [text.slice(0, length / 3), text.slice((-2 * length) / 3)];
  return `${head}\n[${text.length - length} characters left out. ${how}]\n${tail}`.toWellFormed();
}
