import type { Problem } from '../../domain/problem';
import type { Flow, Step } from '../../domain/project';
import { count } from './amounts';
import { Keys } from './keys';
import { fold } from './links';
import { labelled, type Line, linesOf, LIST_MARKER } from './markdown';
import { keyShape } from './near-miss';
import { Note } from './note';
import {
  DEFAULT_TRIES,
  FIELD_NAMES,
  isReserved,
  nearField,
  STEP_FIELDS,
  type StepField,
} from './step-fields';
import { Invalid } from './values';

export const BUILT_IN_FLOWS = [
  'implement',
  'quick',
  'bugfix',
  'tdd',
  'refactor',
  'tests',
  'review',
  'docs',
] as const;

const flowKeys = new Keys({ max_rounds: count });

const MAX_STEPS = 100;
const GUARDS = new Set<StepField | undefined>(['check', 'edits', 'pause', 'on fail']);

interface FieldLine {
  label: string;
  value: string;
  line: number;
}

/** A dash with no space after it, or one that an editor has lengthened, still starts an item. */
const asItem = (text: string): string => text.replace(/^(\s*)(?:-(?=\p{L})|[–—] ?)/u, '$1- ');

/** After a blank line, or with no list marker, a line is a field only if its label says so. */
function isField(label: string, listed: boolean, adjoins: boolean): boolean {
  const known = FIELD_NAMES.has(keyShape(label));
  if (listed) return adjoins || known || nearField(label) !== undefined;
  return adjoins && known && label === label.toLowerCase();
}

/** Adds an indented line to its field. Each item of a list under `check` is a check of its own. */
function continuation(field: FieldLine, text: string, line: number): FieldLine[] {
  const [isItem, value] = [LIST_MARKER.test(text), text.replace(LIST_MARKER, '').trim()];
  if (isItem && FIELD_NAMES.get(keyShape(field.label)) === 'check')
    return [{ label: field.label, value, line }];
  field.value = [field.value, value].filter(Boolean).join(isItem ? ', ' : ' ');
  return [];
}

/** A check or a pause that slipped into the prompt would only be read to the model. */
function reportStrays(note: Note, prompt: Line[]): void {
  for (const { text, line, code } of prompt) {
    const item = asItem(text);
    const { label = '', value = '' } = (code ? undefined : labelled(item)) ?? {};
    const isMeant = (LIST_MARKER.test(item) && label === label.toLowerCase()) || value.startsWith('`verify`');
    if (!isMeant || !GUARDS.has(FIELD_NAMES.get(keyShape(label)))) continue;
    note.error(
      line,
      `\`${label}\` has no effect in a prompt. List it right under its step's \`##\` heading.`,
    );
  }
}

function splitStep(lines: Line[]): { fields: FieldLine[]; prompt: Line[] } {
  const fields: FieldLine[] = [];
  let end = 0;
  for (const [index, { text, line, code }] of lines.entries()) {
    if (text.trim() === '') continue;
    const field = code ? undefined : labelled(asItem(text));
    const last = fields.at(-1);
    const adjoins = index === end;
    if (field && isField(field.label, LIST_MARKER.test(asItem(text)), adjoins || !last))
      fields.push({ ...field, line });
    else if (last && adjoins && !code && /^\s/.test(text)) fields.push(...continuation(last, text, line));
    else break;
    end = index + 1;
  }
  return { fields, prompt: lines.slice(end) };
}

function applyFields(note: Note, step: Step, fields: FieldLine[], earlier: string[]): void {
  const seen = new Set<StepField>();
  for (const { label, value, line } of fields) {
    const name = FIELD_NAMES.get(keyShape(label));
    if (!name) {
      const near = nearField(label);
      const advice = near
        ? `Did you mean \`${near}\`?`
        : `The fields are ${Object.keys(STEP_FIELDS).join(', ')}.`;
      note.error(line, `Unknown field \`${label}\`. ${advice}`);
      continue;
    }
    if (seen.has(name) && name !== 'check') note.error(line, `This step already has \`${name}\`.`);
    seen.add(name);
    try {
      if (value !== '') Object.assign(step, STEP_FIELDS[name](value, step, earlier));
    } catch (error) {
      if (!(error instanceof Invalid)) throw error;
      note.error(line, `\`${label}\` ${error.message}`);
    }
  }
}

function parseStep(note: Note, [head, ...lines]: Line[], earlier: string[]): Step {
  const { fields, prompt } = splitStep(lines);
  const step: Step = {
    name: head?.heading?.title ?? '',
    line: head?.line ?? 1,
    prompt: prompt
      .map(({ text }) => text)
      .join('\n')
      .trim(),
    inputs: ['task'],
    output: '',
    edits: 'code',
    checks: [],
    onFail: { to: 'retry', times: DEFAULT_TRIES },
    pause: false,
  };
  if (isReserved(step.name) || earlier.some((name) => fold(name) === fold(step.name))) {
    note.error(step.line, `The name "${step.name}" is taken. Give this step another.`);
  }
  applyFields(note, step, fields, earlier);
  reportStrays(note, prompt);
  return step;
}

/** `path` is absent for a built-in flow. */
export function parseFlow(name: string, text: string, path?: string): { flow: Flow; problems: Problem[] } {
  const note = new Note(path ?? `flows/${name}.md`, text, 'error');
  const maxRounds = flowKeys.read(note).values.max_rounds;
  const sections: Line[][] = [];
  for (const line of linesOf(note)) {
    if (line.heading?.level === 2 && line.text.includes('##')) sections.push([]);
    sections.at(-1)?.push(line);
  }
  const names = sections.slice(0, MAX_STEPS).map(([head]) => head?.heading?.title ?? '');
  const steps = sections
    .slice(0, MAX_STEPS)
    .map((section, index) => parseStep(note, section, names.slice(0, index)));
  if (sections.length > MAX_STEPS) note.error(1, `This flow is over the limit of ${MAX_STEPS} steps.`);
  if (steps.length === 0) note.error(1, 'This flow has no steps. Start each with a `##` heading.');
  return { flow: { name, path, text, maxRounds, steps }, problems: note.problems };
}
