import type { Endpoint, ModelRequest, ModelResult, Provider, ToolSpec, Turn } from '../domain/model';
import type { Adapter, Progress, RawTurn, Reply } from './adapters/adapter';
import { sendChat } from './adapters/chat';
import { sendMessages } from './adapters/messages';
import { sendResponses } from './adapters/responses';
import { Connection } from './connection';
import { fault } from './failures';
import { plainRequest, readCalls, requireNoWrittenCall } from './plain-text';
import { parseModel } from './providers';
import { requireRoomLeft, requireWholePrompt, usageOf } from './usage';

interface SendOptions {
  signal?: AbortSignal;
  onText?: (delta: string) => void;
  /** How long the provider may stay silent. */
  idleMs?: number;
  /** With `false`, tools are described in the prompt and calls are read from the reply's text. */
  toolCalls?: boolean;
  window?: number;
}

/** Hidden reasoning, or a slow machine reading a long prompt, can be silent for minutes. */
const IDLE_MS = 600_000;

const ADAPTERS: Partial<Record<Provider, Adapter>> = { anthropic: sendMessages, openai: sendResponses };

function turnOf(reply: Reply, tools: ToolSpec[], plain: boolean): Pick<Turn, 'text' | 'calls'> {
  if (!plain) requireNoWrittenCall(reply, tools);
  else if (reply.calls.length > 0) throw fault('malformed', 'calls must be written as <call name="TOOL">');
  return plain ? readCalls(reply.text, tools) : reply;
}

/** One attempt. A provider's fault is a result, not an exception; retries, budgets and masks are the caller's. */
export async function sendRequest(
  model: string,
  endpoint: Endpoint,
  request: ModelRequest,
  options: SendOptions = {},
): Promise<ModelResult> {
  const { provider, id } = parseModel(model);
  if (provider === 'agent') {
    const message = `${model} is a coding agent, and takes only whole tasks. Name a model in model_light for the rest.`;
    return { ok: false, failure: { kind: 'bad_request', message } };
  }
  const plain = options.toolCalls === false && request.tools.length > 0;
  const sent = plain ? plainRequest(request) : request;
  const connection = new Connection(provider, endpoint, options.idleMs ?? IDLE_MS, options.signal);
  const progress: Progress = { written: '', usage: {}, onText: options.onText };
  let unread: string | undefined;
  try {
    const reply = await (ADAPTERS[provider] ?? sendChat)(connection, id, sent, progress).finally(() =>
      requireRoomLeft(progress.usage, options.window),
    );
    requireWholePrompt(provider, request, progress.usage.input);
    unread = reply.text;
    const { text, calls } = turnOf(reply, request.tools, plain);
    const raw: RawTurn = {
      provider,
      items: reply.items,
      inputTokens: progress.usage.input,
      ...(plain && { plain }),
    };
    return { ok: true, turn: { text, calls, raw }, usage: usageOf(sent, progress) };
  } catch (error) {
    const failure = { ...connection.failureOf(error), reply: unread };
    return connection.billable
      ? { ok: false, failure, usage: usageOf(sent, progress) }
      : { ok: false, failure };
  } finally {
    connection.close();
  }
}
