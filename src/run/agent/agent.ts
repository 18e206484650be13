import type { ModelFailure, ToolCall } from '../../domain/model';
import type { Step } from '../../domain/project';
import { asAsked } from '../../domain/question';
import { Halted } from '../endings';
import { currentModel, isAgent } from '../model-choice';
import type { Run } from '../run';
import { closingText, workThrough } from './calls';
import { type Conversation, conversationOf } from './conversation';
import { openConversation, reasonToRestart } from './opening';
import { nudgeIfStuck } from './stuck';
import { TOOL_SPECS } from './tools/catalog';
import { capped } from './tools/tool';

const LONGEST_QUOTE = 1200;

/** A reply that failed is no part of the conversation, so it is quoted. */
function correctionOf({ services }: Run, { kind, message, reply }: ModelFailure): string {
  const quote = capped(services.credentials.mask(reply ?? '').trim(), LONGEST_QUOTE, 'They were received.');
  const fault = kind === 'cut_off' ? 'It was cut off. Send smaller edits, over several replies.' : message;
  return `${quote && `You wrote:\n${quote}\n\n`}None of your last reply was applied. ${fault}`;
}

function questionIn(call: ToolCall): Halted {
  const message = asAsked(closingText(call)?.trim() ?? '');
  return new Halted('question', message, 'Retry it with your answer.');
}

export function tell(run: Run, text: string, from: 'reins' | 'user' = 'reins'): Promise<void> {
  return run.journal.append({ type: 'told', text, from });
}

async function request(run: Run, { opened, messages, tokens }: Conversation, step: Step): Promise<void> {
  const setback = await run.models.send({
    model: opened.model,
    purpose: step.name,
    system: opened.order.system,
    tools: TOOL_SPECS,
    messages,
    inputTokens: tokens,
    onText: (delta) => run.services.stream({ task: run.task.id, run: run.id, delta }),
    keep: (turn, contextTokens) => run.journal.append({ type: 'reply', turn, contextTokens }, true),
  });
  if (setback?.recovery === 'correct') await tell(run, correctionOf(run, setback.failure));
}

async function speak(run: Run, step: Step, conversation: Conversation | undefined): Promise<void> {
  const choice = currentModel(run.project.settings, run.task, step, run.record);
  const reason = conversation ? await reasonToRestart(run, conversation, choice) : choice.reason;
  if (!conversation || reason !== undefined)
    return openConversation(run, step, { ...choice, reason: reason ?? '' });
  if (isAgent(choice.model)) return (await import('../acp/turn')).agentTurn(run, step, conversation);
  const nudge = nudgeIfStuck(run.journal.events);
  return nudge ? tell(run, nudge) : request(run, conversation, step);
}

/**
 * Has the model work on the step until it submits, and gives its summary. Every move is read off the
 * journal, so a resumed run goes on exactly where it was.
 */
export async function workUntilSubmitted(run: Run, step: Step): Promise<string> {
  for (;;) {
    run.signal.throwIfAborted();
    const conversation = conversationOf(run.journal.events);
    const move = conversation?.move;
    const [comment] = conversation ? run.unheard : [];
    if (move?.kind === 'work') await workThrough(run, step, move.turn);
    else if (comment !== undefined) await tell(run, `The user says: ${comment}`, 'user');
    else if (move?.kind !== 'answer') await speak(run, step, conversation);
    else if (move.call?.name !== 'ask') return closingText(move.call) ?? move.turn.text;
    else throw questionIn(move.call);
  }
}
