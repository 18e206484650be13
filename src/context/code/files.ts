import { pacer } from '../../system/pace';
import type { Assembly } from '../assembly';
import type { Concern } from './concerned';
import { type Excerpt, fileBlock } from './excerpt';
import { isCode } from './finder';
import {
  type Sight,
  sliceAskedFor,
  sliceCode,
  sliceDocument,
  sliceExample,
  sliceFound,
  sliceReference,
  sliceTest,
} from './slice';
import { SourceFile } from './source-file';

/** Tokens for all the files of a role together, where the window has room. */
const BUDGETS = { test: 3000, change: 24_000, asked: 24_000, found: 6000, reference: 1500, example: 600 };
/** With a smaller allowance, a file that was found would be more outline than code. */
const OUTLINED_FROM = 1000;
const MOST_FILES = 40;
const LEAST_ALLOWANCE = 200;
/** Gap marks come on top of an excerpt's lines. */
const MARKS = 0.85;

const SLICERS = {
  test: sliceTest,
  change: sliceCode,
  asked: sliceAskedFor,
  found: sliceFound,
  reference: sliceReference,
  example: sliceExample,
};

export interface Shown {
  concern: Concern;
  excerpt: Excerpt;
}

export async function openFile({ shelf, tree }: Assembly, path: string): Promise<SourceFile | undefined> {
  const text = await shelf.text(path);
  return text === undefined ? undefined : new SourceFile(path, text, await tree.outline(path));
}

/** Shows files one role after another. What the tests use guides the cut of the code, and so on. */
export class FileShow {
  readonly shown: Shown[] = [];
  private readonly used = new Set<string>();

  constructor(
    private readonly assembly: Assembly,
    private readonly concerns: Concern[],
  ) {}

  /** `share` is how much of the remaining room the role may take. */
  async show(role: Concern['role'], share: number): Promise<void> {
    const { draft } = this.assembly;
    const floor = draft.room - Math.min(BUDGETS[role], draft.room * share);
    const files = await this.open(this.concerns.filter((concern) => concern.role === role));
    // Small files first, so that what they leave goes to the large ones.
    if (role !== 'found') files.sort((a, b) => a.file.text.length - b.file.text.length);
    const pace = pacer();
    for (const [at, { concern, file }] of files.entries()) {
      await pace();
      const weights = files.slice(at).reduce((sum, other) => sum + other.concern.weight, 0);
      const allowance = ((draft.room - floor) * concern.weight) / weights;
      const spare = role === 'found' && at === 0 ? (draft.room - floor - allowance) / 2 : 0;
      this.showOne(concern, file, { allowance: Math.max(allowance * MARKS, LEAST_ALLOWANCE), spare });
    }
  }

  private async open(concerns: Concern[]): Promise<{ concern: Concern; file: SourceFile }[]> {
    const { draft } = this.assembly;
    const files = [];
    for (const concern of concerns.slice(0, MOST_FILES)) {
      const file = await openFile(this.assembly, concern.path);
      await file?.study();
      if (file) files.push({ concern, file });
      else draft.omit(concern.path, 'it is binary, or over 1 MB');
    }
    for (const { path } of concerns.slice(MOST_FILES, 2 * MOST_FILES))
      draft.omit(path, `past ${MOST_FILES} files`);
    return files;
  }

  /** A document is the task's subject only if no code is. */
  private slicerOf({ role }: Concern, { sections }: SourceFile): typeof sliceCode {
    const changesCode = this.concerns.some((other) => other.role === 'change' && isCode(other.path));
    return role === 'change' && sections.length > 0 && changesCode ? sliceDocument : SLICERS[role];
  }

  private showOne(concern: Concern, file: SourceFile, room: Pick<Sight, 'allowance' | 'spare'>): void {
    const { draft, clues } = this.assembly;
    const { path, role, reason, lines } = concern;
    const excerpt = this.slicerOf(concern, file)(file, { clues, lines, used: this.used, ...room });
    const isOutlined =
      role === 'found' ? room.allowance > OUTLINED_FROM : role !== 'test' && role !== 'example';
    const text = excerpt.isWhole ? file.text : excerpt.text(isOutlined);
    const label = excerpt.isWhole ? path : `${path} (in part)`;
    if (!draft.offer({ section: 'code', label, file: path, reason, text: fileBlock(path, text) })) return;
    this.shown.push({ concern, excerpt });
    if (!excerpt.isWhole) draft.omit(`the rest of ${path}`, 'less points to it; the model can read it');
    if (role === 'test' && (lines.length > 0 || !excerpt.isWhole || file.lines.length < 60)) {
      for (const name of excerpt.identifiers()) this.used.add(name);
    }
  }
}
