import { SKIPPED, type ToolCall, type ToolResult, type Turn, UNDONE } from '../../domain/model';
import type { Step } from '../../domain/project';
import { permissionsOf } from '../../gates/permissions';
import { stepRefusal } from '../flows/step-scope';
import type { Run } from '../run';
import { TOOL_SPECS, WORK_TOOLS } from './tools/catalog';
import { Refusal, type ToolContext } from './tools/tool';

/** The summary of a `submit`, or the question of an `ask`. */
export function closingText(call: ToolCall | undefined): string | undefined {
  const { summary, question } = (call?.input ?? {}) as Record<string, unknown>;
  return [summary, question].find((text) => typeof text === 'string');
}

/** A question with no words would stop the run and leave the user nothing to answer. */
const isClosing = (call: ToolCall): boolean =>
  call.name === 'submit' || (call.name === 'ask' && Boolean(closingText(call)?.trim()));

/** A reply's calls up to its first `submit` or `ask`. The rest never run. */
function workIn({ calls }: Turn): ToolCall[] {
  const end = calls.findIndex(isClosing);
  return end < 0 ? calls : calls.slice(0, end);
}

export async function contextOf(run: Run, step: Step): Promise<ToolContext> {
  const permissions = await permissionsOf(await run.gateInput());
  return {
    run,
    workspace: await run.workspace(),
    writeRefusal: (path) => permissions.write(path) ?? stepRefusal(run, step, path),
    commandRefusal: (command) => permissions.command(command),
  };
}

async function perform(call: ToolCall, context: ToolContext): Promise<ToolResult> {
  const tool = WORK_TOOLS.find(({ spec }) => spec.name === call.name);
  try {
    if (call.name === 'ask') throw new Refusal('ask takes question, which must not be empty.');
    if (!tool)
      throw new Refusal(`There is no such tool. Use ${TOOL_SPECS.map(({ name }) => name).join(', ')}.`);
    return { callId: call.id, text: await tool.perform(call.input, context), failed: false };
  } catch (error) {
    if (error instanceof Refusal) return { callId: call.id, text: error.message, failed: true };
    throw error;
  }
}

const changesFiles = ({ name }: ToolCall): boolean =>
  WORK_TOOLS.find(({ spec }) => spec.name === name)?.changes ?? true;

/** All or nothing: once a call that changes files has failed, none of the reply's changes stay. */
function afterFailure(turn: Turn, results: ToolResult[]): ToolResult[] {
  return turn.calls.map((call, index) => {
    const result = results[index] ?? { callId: call.id, text: SKIPPED, failed: false };
    return index < results.length - 1 && changesFiles(call) ? { ...result, text: UNDONE } : result;
  });
}

/** Runs a reply's calls in order, and records what they left. */
export async function workThrough(run: Run, step: Step, turn: Turn): Promise<void> {
  const calls = workIn(turn);
  const context = await contextOf(run, step);
  const results: ToolResult[] = [];
  for (const call of calls) {
    const result = await perform(call, context);
    run.signal.throwIfAborted();
    results.push(result);
    if (result.failed && changesFiles(call)) {
      if (calls.slice(0, results.length - 1).some(changesFiles))
        await context.workspace.reset(run.change.commit);
      return run.journal.append({
        type: 'worked',
        results: afterFailure(turn, results),
        commit: run.change.commit,
      });
    }
  }
  const commit = calls.some(changesFiles) ? await run.checkpoint() : run.change.commit;
  await run.journal.append({ type: 'worked', results, commit });
}
