import { shortCommit } from '../../domain/change';
import { tokensOf } from '../../domain/model';
import type { Phase, RunState } from '../../domain/run-state';
import { plural } from '../../domain/text';
import { roundsUsed } from '../../state/run-record';
import { tokensAndCost } from '../figures';
import { type Block, callout, list } from '../markup/blocks';
import { code, text } from '../markup/inline';
import { prose, sentence } from '../markup/prose';
import type { Story } from '../story';

const OUTCOMES: Partial<Record<Phase, string>> = {
  queued: 'running',
  working: 'running',
  verified: 'needs_review',
  approved: 'needs_review',
  landed: 'done',
  halted: 'needs_human',
};

/** The word of the task's status, where one fits. */
export function outcomeOf({ phase, kind, halt }: RunState): string {
  if (phase === 'halted' && halt?.cause === 'stopped') return 'stopped';
  return phase === 'landed' && kind === 'revert' ? 'rolled_back' : (OUTCOMES[phase] ?? phase);
}

function command(verb: string, task: string): string {
  const word = /^[\p{L}\p{N}][\p{L}\p{N}_./-]*$/u.test(task) ? task : `'${task.replaceAll("'", "'\\''")}'`;
  return code(`reins ${verb} ${word}`);
}

const next = (step: string): string => `**Next:** ${step}`;

function review({ proof, task }: RunState): string {
  const holds = list(proof?.holds.map(sentence) ?? []);
  const step = `Read the [[#Diff|diff]], then ${command('approve', task)} or ${command('reject', task)}.`;
  return callout(
    'todo',
    'Verified, and waiting for your review',
    holds && 'Look closely:',
    holds,
    next(step),
  );
}

function landing({ landed, branch, kind, approval, notices }: RunState): string {
  const title = `${kind === 'revert' ? 'Rolled back' : 'Landed'} on ${code(branch)} as ${code(shortCommit(landed?.commit ?? ''))}`;
  const by = { user: 'You approved it.', auto: 'It passed every gate, and needed no review.' };
  return callout(
    'success',
    title,
    kind !== 'revert' && approval && by[approval.by],
    list(notices.map(sentence)),
  );
}

function halt({
  halt: { cause, message, next: step } = { cause: 'bug', message: '', next: '' },
}: RunState): string {
  if (cause === 'stopped') return callout('note', 'Stopped', next(sentence(step)));
  const [kind, title] =
    cause === 'question' ? ['question', 'It needs your answer'] : ['failure', 'It needs you'];
  return callout(kind, title, prose(message), next(sentence(step)));
}

/** What became of the run, and what the user should do now. */
export function outcomeBlock({ run }: Story): string {
  switch (run.phase) {
    case 'verified':
      return review(run);
    case 'approved':
      return callout('warning', 'Approved, and waiting to land', sentence(run.held ?? ''));
    case 'landed':
      return landing(run);
    case 'halted':
      return halt(run);
    case 'rejected':
      return callout(
        'failure',
        'Rejected',
        'Nothing landed.',
        next(`${command('run', run.task)} starts afresh.`),
      );
    case 'replaced':
      return callout(
        'note',
        'Replaced',
        'A later run of this task took over.',
        run.halt && `It had stopped: ${sentence(run.halt.message)}`,
      );
    case 'reverted':
      return callout(
        'warning',
        'Reverted',
        `It landed as ${code(shortCommit(run.landed?.commit ?? ''))}, and was rolled back.`,
      );
    default:
      return callout('note', 'Running');
  }
}

export function figuresLine({ run, record }: Story): Block {
  const size = run.proof?.size;
  const rounds = roundsUsed(record);
  const figures = [
    size && `${plural(size.files.length, 'file')}, +${size.added} −${size.removed}`,
    rounds > 0 && plural(rounds, 'round'),
    tokensOf(run.spend) > 0 || run.spend.unknown ? text(tokensAndCost(run.spend, ' · ')) : 'no tokens',
  ];
  return figures.filter(Boolean).join(' · ');
}
