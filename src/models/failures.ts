import * as z from 'zod';
import type { FailureKind } from '../domain/model';
import { asSentence } from '../domain/text';

/** A fault of the provider or of the way to it. */
export class ModelFault extends Error {
  constructor(
    readonly kind: FailureKind,
    message: string,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

const LEADS: Record<FailureKind, string> = {
  network: 'The connection to the model failed',
  overloaded: 'The provider is busy or limits the rate',
  outage: 'The provider failed',
  malformed: 'The reply could not be used',
  cut_off: 'The reply was cut off at its output limit',
  refused: 'The provider refused the request',
  overflow: "The request does not fit the model's context window",
  bad_key: 'The provider did not accept the key',
  no_credit: 'The account has no credit or has reached its spending limit',
  bad_request: 'The provider rejected the request',
  aborted: 'The request was stopped',
};

export function fault(kind: FailureKind, detail?: string, retryAfterMs?: number): ModelFault {
  const message = detail ? `${LEADS[kind]}: ${detail}` : LEADS[kind];
  return new ModelFault(kind, asSentence(message), retryAfterMs);
}

/** Services give these under many statuses, so their words decide. */
const BY_WORDS: [FailureKind, RegExp][] = [
  // First, because these quote the reply, which may hold any of the words below.
  ['malformed', /(parse|parsing) (tool call|input at pos)|tool_use_failed|Invalid diff: /i],
  [
    'no_credit',
    /insufficient[_ ](quota|balance|credit)|credit[_ ]balance|spend_limit|usage[_ ]limit|billing_error/i,
  ],
  [
    'overflow',
    /context[_ ](length|window|size)|prompt is too long|request[_ ]too[_ ]large|input token count.*exceeds/i,
  ],
  [
    'bad_key',
    /API[_ ]key[_ ](not valid|invalid|expired)|valid API key|invalid_api_key|authentication_error/i,
  ],
  ['refused', /content[_ ](filter|policy)|_policy\b|invalid_prompt|moderation/i],
  ['overloaded', /overloaded|rate[_ ]limit/i],
];

const BY_STATUS: Record<number, FailureKind> = {
  401: 'bad_key',
  402: 'no_credit',
  403: 'bad_key',
  408: 'network',
  409: 'overloaded',
  413: 'overflow',
  429: 'overloaded',
  503: 'overloaded',
  529: 'overloaded',
};

/** Finds the innermost message in the nests and arrays that services wrap it in. */
function messageIn(body: unknown): string | undefined {
  if (typeof body === 'string') return body;
  if (Array.isArray(body)) return messageIn(body[0]);
  if (typeof body !== 'object' || body === null) return undefined;
  const { error, message, detail } = body as Record<string, unknown>;
  return messageIn(error) ?? messageIn(message) ?? messageIn(detail);
}

function retryAfterIn(headers: Headers | undefined): number | undefined {
  const value = headers?.get('retry-after');
  const ms = Number(headers?.get('retry-after-ms') ?? NaN);
  if (ms >= 0) return ms;
  if (!value) return undefined;
  const wait = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

const statusInside = z.object({ code: z.number().min(400).max(599) });

/** Classifies an error body. One that came inside a stream has no response of its own. */
export function serviceFault(body: unknown, response?: { status: number; headers: Headers }): ModelFault {
  const status = response?.status ?? statusInside.safeParse(body).data?.code;
  const retryAfterMs = retryAfterIn(response?.headers);
  const words = JSON.stringify(body) ?? '';
  const detail = [messageIn(body), status && `(HTTP ${status})`].filter(Boolean).join(' ');
  // OpenRouter asks for a wait while the credit is only held by requests in flight.
  if (status === 402 && retryAfterMs !== undefined) return fault('overloaded', detail, retryAfterMs);
  const rejected = status === undefined ? words.includes('invalid_request') : status < 500;
  const kind =
    BY_WORDS.find(([, pattern]) => pattern.test(words))?.[0] ??
    BY_STATUS[status ?? 0] ??
    (rejected ? 'bad_request' : 'outage');
  return fault(kind, detail, retryAfterMs);
}

/** Every stop reason of the three APIs that is known to be bad. */
const BAD_STOPS: Record<string, FailureKind> = {
  max_tokens: 'cut_off',
  max_output_tokens: 'cut_off',
  length: 'cut_off',
  reasoning_deadline_exceeded: 'cut_off',
  refusal: 'refused',
  content_filter: 'refused',
  model_context_window_exceeded: 'overflow',
  model_length: 'overflow',
  insufficient_system_resource: 'overloaded',
  aborted: 'outage',
  error: 'outage',
};

const GOOD_STOPS = [
  'end_turn',
  'stop_sequence',
  'tool_use',
  'completed',
  'stop',
  'tool_calls',
  'eos',
  'eos_token',
];

/** Throws unless the reply closed, and for a reason that is known to be good. */
export function requireGoodStop(reason: string | undefined): void {
  if (reason === undefined) throw fault('network', 'the reply ended before it was complete');
  if (!GOOD_STOPS.includes(reason))
    throw fault(BAD_STOPS[reason] ?? 'malformed', `it stopped with "${reason}"`);
}
