import type { Finding, GateResult } from '../domain/finding';
import type { AskModel } from '../domain/model';
import type { Contract, Guardrails, HiddenFile } from '../domain/project';
import type { Settings } from '../domain/settings';
import type { Task } from '../domain/task';
import type { CodeIndex } from '../repo/code/code-index';
import type { Repository } from '../repo/git/repository';
import type { Checks } from './checks';

/** All that a change is judged by. None of it comes from the change. */
export interface Policy {
  /** Absent for `reins gate`, and for a merged batch. */
  task?: Task;
  settings: Settings;
  guardrails: Guardrails;
  contracts: Contract[];
  hidden: HiddenFile[];
  /** Repository paths of the project's notes and `.obsidian`: never editable. */
  notePaths: string[];
  /** Files protected whatever the task says: the tests that joined its base. */
  locked: string[];
  /** The task's flow has shown by other means that a check which passed before the change is evidence. */
  greenIsEvidence?: boolean;
  /** The user's overrides of built-in prompts, by name. */
  prompts?: Record<string, string>;
}

export interface GateInput {
  base: string;
  commit: string;
  policy: Policy;
  repo: Repository;
  code: CodeIndex;
  checks: Checks;
  ask?: AskModel;
  signal?: AbortSignal;
  /** `false` takes a failure as it comes, for a batch that will be split anyway. */
  rerunFlakes?: boolean;
}

export type GateOutcome = Omit<GateResult, 'gate' | 'ms'>;

/** Judges the diff `base..commit`, whoever made it. */
export type Gate = (input: GateInput) => Promise<GateOutcome>;

export const pass = (evidence: string): GateOutcome => ({ verdict: 'pass', evidence, findings: [] });

export function fail(evidence: string, findings: Finding[]): GateOutcome {
  return { verdict: 'fail', evidence, findings };
}

export function hold(evidence: string, findings: Finding[] = []): GateOutcome {
  return { verdict: 'hold', evidence, findings };
}

export const skipped = (evidence: string): GateOutcome => ({ verdict: 'skipped', evidence, findings: [] });

export const error = (evidence: string): GateOutcome => ({ verdict: 'error', evidence, findings: [] });

/** A failure that may be wrong goes back for one round, and then only holds the change. */
export const advisory = (outcome: GateOutcome): GateOutcome =>
  outcome.verdict === 'fail' ? { ...outcome, advisory: true } : outcome;
