import type { GateResult } from './finding';
import type { Spend } from './model';
import type { Problem } from './problem';
import type { Project } from './project';
import type { Halt } from './queue-events';
import type { RunState } from './run-state';
import type { Status, TaskEntry } from './task';

/** What a user may do with a task. `accept`, `cancel`, `finish` and `reopen` only set its status. */
export type Action =
  | 'run'
  | 'stop'
  | 'approve'
  | 'reject'
  | 'retry'
  | 'open'
  | 'rollback'
  | 'accept'
  | 'cancel'
  | 'finish'
  | 'reopen';

/** What a working run is doing now. */
export interface Activity {
  round: number;
  step?: string;
  /** What it waits for: the first check, a model's reply, its tools, a gate, or the end of a back-off. */
  doing: 'preparing' | 'thinking' | 'tools' | 'gate' | 'retrying';
  /** The gate's name, the calls in hand, or the fault being waited out. */
  detail: string;
  gates: GateResult[];
}

/** A task as the board and the list show it. The object stays the same until something on it changes. */
export interface Card {
  task: TaskEntry;
  /** The note's status, corrected by this device's journal. */
  status: Status;
  /** Run would start it at once. */
  ready: boolean;
  /** Ids of the dependencies that it still waits for. */
  blockers: string[];
  /** Ids of the dependencies that its approved change waits for. It lands by itself once they have. */
  landsAfter: string[];
  problems: Problem[];
  /** Its newest run on this device, other than a rollback that came to nothing. */
  run?: RunState;
  /** Why that rollback did. */
  failedRollback?: Halt;
  /** Of `run`, and of the runs whose place it took: what counts against `tokenBudget`. */
  spend?: Spend;
  activity?: Activity;
  /** Its run was under way in a process that has ended. Run resumes it. */
  interrupted: boolean;
  needsUser: boolean;
  /** Orders the review inbox: higher is riskier. */
  risk: number;
  /** Paths of the contracts and decisions that have changed since it landed. */
  stale: string[];
  tokenBudget: number;
  /** The legal moves. */
  actions: Action[];
}

export interface Board {
  project: Project;
  /** One for each of the project's tasks, in their order. */
  cards: Card[];
  paused?: { reason: string; next: string };
}
