import { UserError } from '../../domain/errors';
import type { Flow, Project, Step } from '../../domain/project';
import type { ScannedTask } from '../../domain/task';
import { type BUILT_IN_FLOWS, parseFlow } from '../../vault/notes/flow';
import type { Run } from '../run';
import bugfix from './built-in/bugfix.md';
import docs from './built-in/docs.md';
import implement from './built-in/implement.md';
import quick from './built-in/quick.md';
import refactor from './built-in/refactor.md';
import review from './built-in/review.md';
import tdd from './built-in/tdd.md';
import tests from './built-in/tests.md';
import { withTerms } from './terms';

export const FLOW_TEXTS: Record<string, string> = {
  implement,
  quick,
  bugfix,
  tdd,
  refactor,
  tests,
  review,
  docs,
} satisfies Record<(typeof BUILT_IN_FLOWS)[number], string>;

function commandFlow(command: string): Flow {
  const step = { name: 'change_cmd', line: 1, prompt: '', inputs: [], output: '', checks: [], pause: false };
  return {
    name: 'change_cmd',
    text: command,
    steps: [{ ...step, command, edits: 'code', onFail: { to: 'human', times: 0 } }],
  };
}

/** The user's own flow of that name, or else the built-in one. */
export function flowNamed({ flows }: Project, name: string): Flow | undefined {
  const own = flows.find((flow) => flow.name === name);
  return own ?? (Object.hasOwn(FLOW_TEXTS, name) ? parseFlow(name, FLOW_TEXTS[name] ?? '').flow : undefined);
}

/** A task's flow, as its models are to read it. */
export function flowOf(project: Project, task: ScannedTask): Flow {
  const flow = task.changeCmd ? commandFlow(task.changeCmd) : flowNamed(project, task.flow);
  if (flow) return { ...flow, steps: flow.steps.map(withTerms) };
  throw new UserError(
    `${task.path} names the flow ${task.flow}, which cannot be read.`,
    'Run `reins check`.',
  );
}

/** The last step in which a model changes files. The gates' findings go back to it. */
export function closingStep(flow: Flow): Step | undefined {
  return flow.steps.findLast((step) => step.command === undefined && step.edits !== 'nothing');
}

/** The gates run as soon as no later step can change a file, so that a review sees only work that passes. */
export const gatedStep = (flow: Flow): Step | undefined =>
  flow.steps.findLast(({ edits }) => edits !== 'nothing');

/** What the step in hand was given when it started. */
export function stepInputs({ record }: Run, { name }: Step): { name: string; text: string }[] {
  return record.steps.findLast(({ step }) => step === name)?.inputs ?? [];
}
