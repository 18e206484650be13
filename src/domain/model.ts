import * as z from 'zod';

export const PROVIDERS = [
  'anthropic',
  'openai',
  'deepseek',
  'openrouter',
  'gemini',
  'ollama',
  'local',
  'agent',
] as const;
export type Provider = (typeof PROVIDERS)[number];

/** Where a provider is reached from this device. It never comes from a note. */
export interface Endpoint {
  baseUrl?: string;
  key?: string;
  /** `HTTPS_PROXY` and its kin. */
  proxies?: Record<string, string | undefined>;
}

export const usageSchema = z.object({
  /** All input tokens, those read from and written to the cache included. */
  input: z.number(),
  cacheRead: z.number(),
  cacheWrite: z.number(),
  output: z.number(),
  /** The provider gave no figures, so these are Reins's own count. */
  estimated: z.boolean().optional(),
  /** USD, where the provider itself reports it. */
  cost: z.number().optional(),
});
export type Usage = z.infer<typeof usageSchema>;

const toolCallSchema = z.object({
  id: z.string(),
  name: z.string(),
  /** Absent when the arguments were not JSON. */
  input: z.unknown().optional(),
});
export type ToolCall = z.infer<typeof toolCallSchema>;

export const toolResultSchema = z.object({ callId: z.string(), text: z.string(), failed: z.boolean() });
export type ToolResult = z.infer<typeof toolResultSchema>;

/** The results of the calls after and before a failed edit. Journals hold these words, so they cannot change. */
export const SKIPPED = 'Skipped.';
export const UNDONE = 'Undone: a later edit in this reply failed.';

export const turnSchema = z.object({
  text: z.string(),
  calls: z.array(toolCallSchema),
  /** The provider's own form of the turn, which goes back unchanged: reasoning state is bound to it. */
  raw: z.unknown(),
});
export type Turn = z.infer<typeof turnSchema>;

export type Message =
  | { role: 'user'; text: string }
  | { role: 'assistant'; turn: Turn }
  | { role: 'tool'; results: ToolResult[] };

export interface ToolSpec {
  name: string;
  description: string;
  /** A JSON Schema. */
  parameters: Record<string, unknown>;
}

export interface ModelRequest {
  /** The prefix that a project's tasks share. */
  system: string;
  tools: ToolSpec[];
  messages: Message[];
  maxOutputTokens: number;
}

export const failureKindSchema = z.enum([
  'network',
  'overloaded',
  'outage',
  'malformed',
  'cut_off',
  'refused',
  'overflow',
  'bad_key',
  'no_credit',
  'bad_request',
  'aborted',
]);
export type FailureKind = z.infer<typeof failureKindSchema>;

export const recoverySchema = z.enum(['retry', 'correct', 'fallback', 'restart', 'pause', 'halt']);
export type Recovery = z.infer<typeof recoverySchema>;

export interface ModelFailure {
  kind: FailureKind;
  message: string;
  retryAfterMs?: number;
  /** The text of a reply that came whole and could not be read. */
  reply?: string;
}

/** One request's outcome. A failure has `usage` whenever it may have been billed. */
export type ModelResult =
  { ok: true; turn: Turn; usage: Usage } | { ok: false; failure: ModelFailure; usage?: Usage };

export interface ModelProfile {
  /** Tokens. */
  window: number;
  maxOutput: number;
  toolCalls: boolean;
}

/** Asks one question, with no tools, and gives the answer's text. */
export type AskModel = (system: string, prompt: string) => Promise<string>;

export const spendSchema = z.object({
  input: z.number(),
  cached: z.number(),
  output: z.number(),
  /** USD, as budgets count it. */
  cost: z.number(),
  /** Some of it is a worst case: an unpriced model, a lost reply, or usage that was not reported. */
  estimated: z.boolean(),
  /** An outside agent left its tokens or its cost unsaid, so the figures hold only what is known. */
  unknown: z.boolean().optional(),
});
export type Spend = z.infer<typeof spendSchema>;

export const NO_SPEND: Spend = { input: 0, cached: 0, output: 0, cost: 0, estimated: false };

export function addSpend(a: Spend, b: Spend): Spend {
  return {
    input: a.input + b.input,
    cached: a.cached + b.cached,
    output: a.output + b.output,
    cost: a.cost + b.cost,
    estimated: a.estimated || b.estimated,
    ...((a.unknown || b.unknown) && { unknown: true }),
  };
}

/** One of a spend's figures as text. What was not reported never reads as zero. */
export function asKnown(
  { unknown }: Pick<Spend, 'unknown'>,
  amount: number,
  format: (amount: number) => string,
): string {
  if (!unknown) return format(amount);
  return amount > 0 ? `≥${format(amount)}` : 'unknown';
}

export type Cost = Pick<Spend, 'cost' | 'estimated' | 'unknown'>;

/** Four decimals below a dollar, since a task often costs less than a cent. */
export function dollars(spend: Cost, asEstimate = (amount: string) => `${amount} (estimated)`): string {
  const { cost, estimated } = spend;
  const amount = `$${cost === 0 ? '0' : Math.max(cost, 0.0001).toFixed(cost < 1 ? 4 : 2)}`;
  return asKnown(spend, cost, () => (estimated ? asEstimate(amount) : amount));
}

export function tokensOf(spend: Spend): number {
  return spend.input + spend.output;
}
