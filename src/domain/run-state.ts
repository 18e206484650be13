import type { Change } from './change';
import type { Finding } from './finding';
import type { Spend } from './model';
import type { Halt, Origin, Proof, Pull } from './queue-events';

export type Phase =
  'queued' | 'working' | 'verified' | 'approved' | 'landed' | 'halted' | 'rejected' | 'replaced' | 'reverted';

/** A run as the queue journal tells it. */
export interface RunState {
  id: string;
  task: string;
  branch: string;
  kind: 'task' | 'hand' | 'revert';
  phase: Phase;
  queuedAt: number;
  /** When it last entered the queue on somebody's word. */
  askedAt: number;
  startedAt?: number;
  changedAt: number;
  /** Counts the changes that its notes should show. */
  version: number;
  seed?: Change;
  /** The user's words for this run, oldest first. */
  comments: string[];
  /** Its newest work, proven or not. */
  change?: Change;
  proof?: Proof;
  /** When it first passed its gates. */
  verifiedAt?: number;
  approval?: { by: 'user' | 'auto'; patchId: string };
  /** Why an approved change has not landed. */
  held?: string;
  /** Why it came back from the merge queue, and how often. */
  returned?: { reason: string; findings: Finding[]; times: number };
  halt?: Halt;
  /** Set on a run that arrived from another machine. */
  origin?: Origin;
  /** The machine that it waits for. */
  claimedBy?: string;
  pull?: Pull;
  stopAsked: boolean;
  landed?: { commit: string; at: number };
  /** What the user should know about its landing. */
  notices: string[];
  spend: Spend;
  /** The version that its notes show. */
  noted: number;
  /** The path of its log note. */
  log?: string;
}

/** One request to a model. */
export interface Expense {
  at: number;
  run?: string;
  task?: string;
  model: string;
  purpose: string;
  spend: Spend;
}
