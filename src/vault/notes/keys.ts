import type * as z from 'zod';
import { narrow } from '../../domain/text';
import type { Field } from '../yaml/field';
import { quoted } from '../yaml/quote';
import { credentialProblem, isCredentialKey } from './credentials';
import { keyShape, nearMiss, spellings } from './near-miss';
import type { Note } from './note';

type Shape = Record<string, z.ZodType>;
export type Values<S extends Shape> = { [Key in keyof S]?: z.output<S[Key]> };

interface KeyOptions<Key extends string> {
  /** Other names that mean the same. */
  synonyms?: Partial<Record<Key, string>>;
  /** Names that people reach for instead, too far off to count as slips. */
  mistakes?: Partial<Record<Key, string>>;
  /** Keys whose loss would drop a guard, and so are looked for in the body too. */
  guards?: Key[];
  isCredential?: (key: string) => boolean;
}

/** Keys of other tools, and plain words, that merely resemble one of ours. */
const FOREIGN = new Set(
  'contexts content contacts mode modal module tag alias stats slow low form label merged'.split(' '),
);

/** Keys whose values may well start with #, as in `depends_on: #12`. */
const NAMING = new Set(['task_id', 'depends_on', 'part_of']);

type Meaning<Key> = { key: Key; shape: string } | { problem: string } | undefined;

/** The front matter keys of one kind of note. */
export class Keys<S extends Shape, Key extends keyof S & string = keyof S & string> {
  private readonly known: Map<string, Key>;
  private readonly mistakes: Map<string, Key>;
  private readonly meanings = new Map<string, Meaning<Key>>();
  private readonly strayKey?: RegExp;

  constructor(
    readonly shape: S,
    private readonly options: KeyOptions<NoInfer<Key>> = {},
  ) {
    const own = Object.fromEntries(Object.keys(shape).map((key) => [key, '']));
    this.known = spellings<Key>({ ...own, ...options.synonyms });
    this.mistakes = spellings<Key>(options.mistakes ?? {});
    const guards = options.guards?.join('|').replaceAll('_', '[_-]?');
    if (guards) this.strayKey = new RegExp(`^(${guards}) ?:`, 'i');
  }

  /** Reports each fault to the note, and gives the sound values with their lines. */
  read(note: Note): { values: Values<S>; lines: Partial<Record<Key, number>> } {
    const values: Record<string, unknown> = {};
    const lines: Partial<Record<Key, number>> = {};
    const seen = new Map<string, number>();
    for (const field of note.fields) {
      const meaning = this.meaningOf(field.key);
      this.reportNested(note, field);
      if (!meaning) continue;
      if ('problem' in meaning) {
        note.error(field.line, meaning.problem);
        continue;
      }
      const { key, shape } = meaning;
      if (seen.has(shape))
        note.error(field.line, `\`${field.key}\` is already set on line ${seen.get(shape)}.`);
      seen.set(shape, field.line);
      const value = this.valueOf(note, key, field);
      const earlier = values[key];
      if (value === undefined) continue;
      if (Array.isArray(earlier)) values[key] = earlier.concat(value);
      else if (earlier === undefined || shape === keyShape(key)) values[key] = value;
      lines[key] = field.line;
    }
    return { values: values as Values<S>, lines };
  }

  /** Reports guards that stand in the body, as they do under a misplaced or mistyped `---`. */
  reportStrays(note: Note, body: { text: string; line: number; code: boolean }[], values: Values<S>): void {
    for (const { text, line, code } of body) {
      const key = code ? undefined : this.known.get(keyShape(this.strayKey?.exec(narrow(text))?.[1] ?? ''));
      if (!key || key in values) continue;
      note.error(line, `\`${key}\` has no effect here. Put it between two \`---\` lines at the very top.`);
    }
  }

  /** An indented guard would become part of the key above it. */
  private reportNested(note: Note, { key: outer, value, line }: Field): void {
    if (typeof value === 'string') return;
    for (const item of Array.isArray(value) ? value : [value]) {
      if (typeof item === 'string') continue;
      const guard = Object.keys(item).find((key) => this.strayKey?.test(`${narrow(key)}:`));
      if (guard) note.error(line, `\`${guard}\` has no effect under \`${outer}\`. Remove its indentation.`);
    }
  }

  private valueOf(note: Note, key: Key, { key: typed, value, line, uncut }: Field): unknown {
    if (uncut !== undefined) {
      const advice = `at #. Write: ${typed}: ${quoted(uncut)}`;
      if (key.endsWith('_cmd') && value !== '') note.error(line, `YAML cut the command ${advice}`);
      else if (key === 'title') note.warn(line, `YAML cut the title ${advice}`);
      else if (/#\d/.test(uncut) && NAMING.has(key)) note.error(line, `YAML cut the id ${advice}`);
    }
    if (typeof value === 'string' && value.trim() === '') return undefined;
    const result = this.shape[key]?.safeParse(value);
    const emptyList = Array.isArray(value) && value.length === 0;
    if (result?.error && !emptyList) note.error(line, `\`${typed}\` ${result.error.issues[0]?.message}`);
    return result?.data;
  }

  private meaningOf(typed: string): Meaning<Key> {
    if (!this.meanings.has(typed)) this.meanings.set(typed, this.interpret(typed));
    return this.meanings.get(typed);
  }

  private interpret(typed: string): Meaning<Key> {
    const shape = keyShape(typed);
    const key = this.known.get(shape);
    if (key) return { key, shape };
    if ((this.options.isCredential ?? isCredentialKey)(typed)) return { problem: credentialProblem(typed) };
    if (FOREIGN.has(shape)) return undefined;
    const short = shape.replace(/commands?$/, 'cmd');
    const meant = this.mistakes.get(short) ?? this.known.get(nearMiss(short, this.known.keys()) ?? '');
    return meant && { problem: `Unknown key \`${typed}\`. Did you mean \`${meant}\`?` };
  }
}
