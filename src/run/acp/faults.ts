import type { FailureKind, ModelFailure } from '../../domain/model';
import { asSentence, clip, oneLine } from '../../domain/text';
import { wait } from '../../system/clock';
import { planRecovery, streakIn } from '../client/recovery';
import { Halted, QueuePaused } from '../endings';
import type { Run } from '../run';
import type { Agent } from './agents';
import { quotaWait } from './quota';
import type { Exchange } from './session';

export const SIGN_IN =
  'Sign in with the agent itself, in a terminal, then try again. Reins passes it no API key.';

/** Some agents give a limit as their whole answer, not as an error. */
const LIMIT_AS_ANSWER =
  /^(You.ve (hit|reached) your|(Claude( AI)?|[\w-]+) (usage )?limit reached)[^\n]{0,300}$/i;

/** What went wrong in a turn that the agent itself ended. */
export function faultOf({ model }: Agent, { ending, transcript }: Exchange): ModelFailure | undefined {
  const failure = (kind: FailureKind, words: string): ModelFailure => {
    const message = asSentence(`${model}: ${clip(oneLine(words), 700)}`);
    const retryAfterMs = kind === 'outage' ? quotaWait(words, Date.now()) : undefined;
    return { kind: retryAfterMs === undefined ? kind : 'overloaded', message, retryAfterMs };
  };
  if (ending.kind === 'failed') return failure(ending.signedOut ? 'bad_key' : 'outage', ending.message);
  if (ending.kind !== 'answered') return undefined;
  const text = transcript.text.trim();
  if (ending.response.stopReason === 'refusal') return failure('refused', `It refused. ${text}`);
  return LIMIT_AS_ANSWER.test(text) ? failure('outage', text) : undefined;
}

/** Resolves when the next turn may be tried. A quota is waited out; any other fault is met as a model's would be. */
export async function recover(run: Run, { model }: Agent, failure: ModelFailure): Promise<void> {
  const { journal, project, signal } = run;
  const isQuota = (kind: FailureKind): boolean => kind === 'overloaded';
  const streak = isQuota(failure.kind)
    ? []
    : streakIn(journal, ['submitted']).filter((kind) => !isQuota(kind));
  const { recovery, waitMs, next } = await planRecovery(journal, project.settings, {
    model,
    failure,
    streak,
  });
  if (recovery === 'pause') throw new QueuePaused(failure.message, SIGN_IN);
  if (recovery === 'halt')
    throw new Halted(
      'model',
      failure.message,
      failure.kind === 'outage' ? 'Try the agent with `reins doctor`, then run again.' : next,
    );
  await wait(waitMs ?? 0, signal);
}
