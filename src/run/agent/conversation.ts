import { type Message, SKIPPED, type ToolCall, type ToolResult, type Turn } from '../../domain/model';
import type { RunEvent } from '../../domain/run-events';
import { countTokens } from '../../domain/tokens';
import { tokensOfOrder } from '../../domain/work-order';
import type { EventOf } from '../../state/run-record';
import { isAgent } from '../model-choice';

/** What has to happen next. */
export type Move =
  | { kind: 'request' }
  | { kind: 'work'; turn: Turn }
  /** The reply is worked through, and ends in a `submit`, an `ask` or no call at all. */
  | { kind: 'answer'; turn: Turn; results: ToolResult[]; call?: ToolCall };

/** A conversation only grows, so it is all there in the journal since the last work order. */
export interface Conversation {
  opened: EventOf<'order'>;
  messages: Message[];
  move: Move;
  /** The provider's count at the last reply, plus an estimate of what came since. */
  tokens: number;
}

function answer(conversation: Conversation, text: string): void {
  const { move, messages } = conversation;
  if (move.kind === 'answer' && move.call) {
    const rest = move.turn.calls.slice(move.results.length);
    const closing = rest.map(({ id }, index) => ({
      callId: id,
      text: index === 0 ? text : SKIPPED,
      failed: false,
    }));
    messages.push({ role: 'tool', results: [...move.results, ...closing] });
  } else {
    messages.push({ role: 'user', text });
  }
  conversation.move = { kind: 'request' };
  conversation.tokens += countTokens(text);
}

function work(conversation: Conversation, turn: Turn, results: ToolResult[]): void {
  const call = turn.calls[results.length];
  conversation.tokens += countTokens(results.map(({ text }) => text).join('\n'));
  if (call || results.length === 0) {
    conversation.move = { kind: 'answer', turn, results, call };
  } else {
    conversation.messages.push({ role: 'tool', results });
    conversation.move = { kind: 'request' };
  }
}

/** The current step's conversation, if it has begun. */
export function conversationOf(events: RunEvent[]): Conversation | undefined {
  const from = events.findLastIndex(({ type }) => type === 'order' || type === 'step-started');
  const opened = events[from];
  if (opened?.type !== 'order') return undefined;
  const conversation: Conversation = {
    opened,
    messages: [{ role: 'user', text: opened.order.opening }],
    move: { kind: 'request' },
    tokens: tokensOfOrder(opened.order),
  };
  for (const event of events.slice(from + 1)) {
    if (event.type === 'reply') {
      conversation.messages.push({ role: 'assistant', turn: event.turn });
      conversation.move = { kind: 'work', turn: event.turn };
      conversation.tokens = event.contextTokens;
    } else if (event.type === 'worked' && conversation.move.kind === 'work') {
      work(conversation, conversation.move.turn, event.results);
    } else if (event.type === 'told') {
      answer(conversation, event.text);
    }
  }
  return conversation;
}

/** Each call that the model has had its result of. */
export function answeredCalls(conversation?: Conversation): { call: ToolCall; result: ToolResult }[] {
  return (conversation?.messages ?? []).flatMap((message, at, messages) => {
    const next = messages[at + 1];
    if (message.role !== 'assistant' || next?.role !== 'tool') return [];
    return message.turn.calls.flatMap((call, index) => {
      const result = next.results[index];
      return result ? { call, result } : [];
    });
  });
}

/** Whether the model's last reply was text alone. */
export function onlyTalked(events: RunEvent[]): boolean {
  const conversation = conversationOf(events);
  return (
    conversation?.move.kind === 'answer' && !conversation.move.call && !isAgent(conversation.opened.model)
  );
}

/** The events since the model last spoke. */
export function sinceLastReply(events: RunEvent[]): RunEvent[] {
  return events.slice(events.findLastIndex(({ type }) => type === 'reply' || type === 'step-started') + 1);
}
