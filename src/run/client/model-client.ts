import { hashOf } from '../../domain/hash';
import type {
  AskModel,
  FailureKind,
  ModelFailure,
  ModelRequest,
  ModelResult,
  Recovery,
  Turn,
} from '../../domain/model';
import { NO_SPEND, tokensOf } from '../../domain/model';
import type { Settings } from '../../domain/settings';
import { countTokens } from '../../domain/tokens';
import { priceUsage } from '../../models/prices';
import { parseModel } from '../../models/providers';
import { sendRequest } from '../../models/send';
import { readDevice } from '../../state/device';
import type { RunJournal } from '../../state/run-journal';
import { wait } from '../../system/clock';
import { Halted, QueuePaused } from '../endings';
import type { ProjectAccess } from '../services';
import { planRecovery, streakIn } from './recovery';

interface ClientOptions {
  access: ProjectAccess;
  settings: Settings;
  /** Where replies and faults are recorded. */
  journal: RunJournal;
  run?: string;
  task?: string;
  tokenBudget: number;
  /** What it has used of that budget. By default, what this client has spent. */
  tokensUsed?: () => number;
  /** A person is waiting to hear of the first fault, so nothing is tried twice. */
  impatient?: boolean;
  signal?: AbortSignal;
}

interface Question extends Omit<ModelRequest, 'maxOutputTokens'> {
  model: string;
  purpose: string;
  /** An estimate of the whole request. */
  inputTokens: number;
  maxOutput?: number;
  onText?: (delta: string) => void;
  /** Records the reply, before anything else can go wrong. */
  keep: (turn: Turn, contextTokens: number) => Promise<void>;
}

/** A fault that only the owner of the conversation can mend. */
interface Setback {
  recovery: Extract<Recovery, 'correct' | 'fallback' | 'restart'>;
  failure: ModelFailure;
}

const MOST_OUTPUT = 32_000;
/** Estimates run low on some text, and a reservation must be the worst case. */
const ESTIMATE_MARGIN = 1.15;
/** The server was down or loading, or its window is not what it was, or is about to be enlarged. */
const SERVER_MAY_CHANGE: FailureKind[] = ['network', 'overloaded', 'overflow'];

/** The one way to a model: within budget, journalled, and with each fault's own recovery. */
export class ModelClient {
  private spent = 0;

  constructor(private readonly options: ClientOptions) {}

  /** Resolves once a good reply is kept, or with a setback. Throws when the run or the queue must stop. */
  async send(question: Question): Promise<Setback | undefined> {
    const { journal, settings, impatient, signal } = this.options;
    for (;;) {
      const result = await this.attemptWithFreshKey(question);
      signal?.throwIfAborted();
      if (result.ok) return undefined;
      const { failure } = result;
      const streak = streakIn(journal, ['reply', 'answered']);
      const fault = { model: question.model, failure, streak, impatient };
      const { recovery, waitMs, next } = await planRecovery(journal, settings, fault);
      if (recovery === 'pause') throw new QueuePaused(failure.message, next);
      if (recovery === 'halt') throw new Halted('model', failure.message, next);
      if (recovery !== 'retry') return { recovery, failure };
      await wait(waitMs ?? 0, signal);
    }
  }

  /** One-off questions to `model`. An answer that the journal already holds is not paid for again. */
  asker(model: string, purpose: string): AskModel {
    const { access, journal, settings } = this.options;
    return async (rawSystem, rawPrompt) => {
      const [system, text] = [access.credentials.mask(rawSystem), access.credentials.mask(rawPrompt)];
      const key = hashOf([system, text]);
      const question = {
        purpose,
        system,
        tools: [],
        messages: [{ role: 'user' as const, text }],
        inputTokens: countTokens(system + text),
        keep: (turn: Turn) => journal.append({ type: 'answered', purpose, key, text: turn.text }, true),
      };
      for (let asked = model; ;) {
        const answer = journal.events.find((event) => event.type === 'answered' && event.key === key);
        if (answer?.type === 'answered') return answer.text;
        const setback = await this.send({ ...question, model: asked });
        // There is no conversation to shorten, so the caller gets no answer that it could read.
        if (setback?.recovery === 'restart') return '';
        if (setback?.recovery === 'fallback') asked = settings.modelFallback ?? asked;
      }
    };
  }

  private async attemptWithFreshKey(question: Question): Promise<ModelResult> {
    const { credentials } = this.options.access;
    const { provider } = parseModel(question.model);
    const { key } = await credentials.endpoint(provider);
    const result = await this.attempt(question);
    const renewed =
      !result.ok && result.failure.kind === 'bad_key' && (await credentials.discard(provider, key));
    return renewed ? this.attempt(question) : result;
  }

  private async attempt(question: Question): Promise<ModelResult> {
    const { access, settings, run, task, tokenBudget, tokensUsed, signal } = this.options;
    const { model, purpose, system, tools, messages, onText } = question;
    signal?.throwIfAborted();
    const { window, maxOutput, toolCalls } = await access.profiles.learn(model, signal);
    const { prices } = await readDevice(access.places.home);
    const input = Math.ceil(question.inputTokens * ESTIMATE_MARGIN);
    const reservation = await access.budget.reserve({
      run,
      task,
      model,
      purpose,
      settings,
      signal,
      inputTokens: input,
      maxOutput: Math.min(
        question.maxOutput ?? MOST_OUTPUT,
        maxOutput,
        Math.max(window - input, window >> 3),
      ),
      priceOf: (output) => priceUsage(model, { input, cacheRead: 0, cacheWrite: input, output }, prices),
      tokensLeft: tokenBudget - (tokensUsed?.() ?? this.spent),
    });
    let spend = NO_SPEND;
    try {
      const endpoint = await access.credentials.endpoint(parseModel(model).provider);
      const request = { system, tools, messages, maxOutputTokens: reservation.maxOutput };
      const result = await sendRequest(model, endpoint, request, { signal, onText, toolCalls, window });
      if (!result.ok && SERVER_MAY_CHANGE.includes(result.failure.kind)) access.profiles.doubt(model);
      if (result.usage) spend = priceUsage(model, result.usage, prices);
      if (result.ok) await question.keep(result.turn, result.usage.input + result.usage.output);
      return result;
    } finally {
      this.spent += tokensOf(spend);
      await reservation.settle(spend);
    }
  }
}
