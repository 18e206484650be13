import { describeFinding, type Finding } from '../domain/finding';
import { asMeant, clip } from '../domain/text';
import { countTokens } from '../domain/tokens';
import type { Brief } from './brief';
import type { Piece } from './draft';

/** Of the window, what one input of a step may take. */
const INPUT_SHARE = 0.15;

export function headed(heading: string, text: string): string {
  const title = `# ${heading}\n`;
  const body = `${text.trim()}\n`.startsWith(title) ? text.trim().slice(title.length).trim() : text.trim();
  return body && title + body;
}

const listOf = (findings: Finding[]): string =>
  findings.map((finding) => `- ${describeFinding(finding)}`).join('\n');

const line = (label: string, values: string[]): string[] =>
  values.length > 0 ? [`${label}: ${values.join(', ')}`] : [];

function boundsOf({ task, project }: Brief): string[] {
  const check = task.verifyCmd ?? project.settings.testCmd;
  return [
    ...line('Change only', task.allowedFiles ?? []),
    ...line('Protected files that you may change', task.editsTests),
    ...line(
      'Packages added for you',
      task.newDependencies.map(({ name }) => name),
    ),
    ...line('Check', check ? [check] : []),
  ];
}

/** An earlier step's output, such as a diff, may be of any length. */
function shortened(text: string, window: number): string {
  const excess = countTokens(text) / (window * INPUT_SHARE);
  return excess > 1 ? `${clip(text, text.length / excess)}\n[The rest is left out.]` : text;
}

function taskPieces(brief: Brief): Piece[] {
  const { task, step } = brief;
  const title = task.body.includes(task.title) || task.title === task.id ? '' : `: ${task.title}`;
  const text = `# Task${asMeant(title)}\n${[asMeant(task.body).trim(), ...boundsOf(brief)].join('\n')}`;
  const output = step.output && step.output !== 'the change' ? `\nOutput: ${step.output}` : '';
  return [
    { section: 'task', label: 'Task', reason: 'the work asked for', note: task.path, text },
    {
      section: 'task',
      label: 'Step',
      reason: "the flow's step",
      text: headed('Do only this step now', step.prompt + output),
    },
    ...step.inputs.map(({ name, text }): Piece => ({
      section: 'task',
      label: `Output of ${name}`,
      reason: "the step's input",
      text: headed(`Output of the step ${name}`, shortened(text, brief.window)),
    })),
  ];
}

/** The first failure is old news once there is a newer verdict. */
export function openFailure({ baseline, findings }: Brief): Finding[] {
  const stands = baseline?.verdict === 'fail' && findings.length === 0;
  return stands ? baseline.findings : [];
}

/** With no `verify_cmd` the check is the whole suite, which may hold the red tests of other tasks. */
function failureText(brief: Brief): string {
  const list = listOf(openFailure(brief));
  return list && !brief.task.verifyCmd
    ? `${list}\nThat is the whole suite. Leave failures that this task is not about.`
    : list;
}

function immediatePieces(brief: Brief): Piece[] {
  const { findings, comments, progress = '' } = brief;
  const now = (label: string, reason: string, heading: string, text: string): Piece => ({
    section: 'now',
    label,
    reason,
    text: headed(heading, text),
  });
  return [
    now(
      'Failure',
      "the task's check, before any change",
      'The check failed before any change',
      failureText(brief),
    ),
    now('Progress', 'the conversation before this one', 'Your work so far', progress),
    now('Findings', 'still open', 'Not accepted yet. Fix these', listOf(findings)),
    now('Comments', "the user's own words", 'The user says', comments.join('\n\n')),
  ];
}

/** What the model is asked to do, and where that stands. It always goes word for word. */
export const instructionsOf = (brief: Brief): Piece[] => [...taskPieces(brief), ...immediatePieces(brief)];
