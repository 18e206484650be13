export const STATUSES = [
  'draft',
  'todo',
  'running',
  'needs_review',
  'needs_human',
  'done',
  'cancelled',
] as const;
export type Status = (typeof STATUSES)[number];

/** Accepted, and neither done nor cancelled. */
export const isPending = (status: Status): boolean => !['done', 'cancelled', 'draft'].includes(status);

export const PRIORITIES = ['high', 'medium', 'low'] as const;
export type Priority = (typeof PRIORITIES)[number];

export const TIERS = ['light', 'standard', 'strong'] as const;
export type Tier = (typeof TIERS)[number];

export const MERGE_MODES = ['review', 'auto', 'earned'] as const;
export type MergeMode = (typeof MERGE_MODES)[number];

export interface PackageRequest {
  name: string;
  range?: string;
}

/** What the graph, the list and the board need to know of a task. */
export interface TaskEntry {
  id: string;
  title: string;
  /** Relative to the project folder. */
  path: string;
  status: Status;
  /** Resolved to ids. A dependency that does not resolve is a problem instead. */
  dependsOn: string[];
  /** The id of the task that it was split from. */
  partOf?: string;
  priority: Priority;
  tags: string[];
  /** Paths, folders and globs in the repository. Absent: all but protected and forbidden files. */
  allowedFiles?: string[];
  tokenBudget?: number;
  /** Paths of the contracts that it names. */
  contracts: string[];
  /** Paths of the project's notes that it links to. */
  links: string[];
  /** The path of its newest log note. */
  lastRun?: string;
  /** Changes with the body, and with any key of ours but `status` and `last_run`. */
  revision: number;
  /** It has an error of its own, so it cannot run. */
  broken: boolean;
}

/** A task's whole note. Absent choices fall back to the project's. */
export interface Task extends TaskEntry {
  body: string;
  verifyCmd?: string;
  hiddenCmd?: string;
  changeCmd?: string;
  editsTests: string[];
  newDependencies: PackageRequest[];
  /** Files in the repository, or paths of notes, to send along. */
  context: string[];
  flow: string;
  modelTier?: Tier;
  model?: string;
  merge?: MergeMode;
  maxRounds?: number;
  /** The text of its Constraints and Interface sections, which is judged on the diff. */
  constraints: string[];
}

/** A task without its text: all that a scan knows of it. */
export type ScannedTask = Omit<Task, 'body' | 'constraints'>;

/** A task note to be created. */
export interface TaskDraft {
  id?: string;
  title: string;
  body: string;
  status?: Status;
  /** Further front matter, by the keys that users type. */
  keys?: Record<string, string | number | string[]>;
}
