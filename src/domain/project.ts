import type { Problem } from './problem';
import type { Settings } from './settings';
import type { PackageRequest, TaskEntry, Tier } from './task';

export type ExactRuleKind = 'path' | 'pattern' | 'import' | 'command' | 'review';

/** One rule of FORBIDDEN.md. `prose` rules are judged by a model; the others are enforced exactly. */
export interface Rule {
  kind: ExactRuleKind | 'prose';
  /** The glob, regular expression, package or command; for prose, the rule itself. */
  value: string;
  /** The glob after `in`, which narrows the rule. */
  within?: string;
  reason: string;
  line: number;
}

export interface Guardrails {
  /** The whole note, as the model gets it. */
  text: string;
  rules: Rule[];
}

export interface Contract {
  path: string;
  title: string;
  /** The note's body. */
  text: string;
  files: string[];
  /** The only packages that `files` may import. Absent: any. */
  dependencies?: PackageRequest[];
  coverage?: number;
  maxComplexity?: number;
  /** The code blocks, which declare the whole public surface of `files`. */
  declarations: { language: string; code: string; line: number }[];
  prose: string;
}

export interface Decision {
  path: string;
  title: string;
  text: string;
  status: 'proposed' | 'accepted' | 'superseded' | 'rejected';
  files: string[];
  /** The path of the decision that replaced it. */
  supersededBy?: string;
}

export type StepCheck =
  | { kind: 'verify'; expect: 'passes' | 'fails' }
  | { kind: 'command'; command: string }
  | { kind: 'prose'; rule: string };

export interface Step {
  name: string;
  line: number;
  prompt: string;
  /** `task`, `diff` or names of earlier steps. */
  inputs: string[];
  output: string;
  /** Set on a step that is a plain command and asks no model. */
  command?: string;
  /** What the step may change: nothing, only tests, only documentation, or all that the task may. */
  edits: 'nothing' | 'tests' | 'docs' | 'code';
  checks: StepCheck[];
  /** `to` is `retry`, `human` or the name of an earlier step. */
  onFail: { to: string; times: number };
  tier?: Tier;
  pause: boolean;
}

export interface Flow {
  name: string;
  /** Absent on a built-in flow. */
  path?: string;
  text: string;
  maxRounds?: number;
  steps: Step[];
}

/** A test that the model never sees. */
export interface HiddenFile {
  /** Where it is laid in the repository. */
  path: string;
  bytes: Uint8Array;
}

/** A project's notes at one moment. */
export interface Project {
  /** The absolute path of the folder that holds REINS.md. */
  folder: string;
  settings: Settings;
  conventions: string;
  guardrails: Guardrails;
  tasks: TaskEntry[];
  contracts: Contract[];
  decisions: Decision[];
  /** The user's own flows. */
  flows: Flow[];
  /** The user's overrides of built-in prompts, by name. */
  prompts: Record<string, string>;
  problems: Problem[];
}
