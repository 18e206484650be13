import { version } from '../../../manifest.json';
import { readBytes, writeFile } from '../../system/files';
import { linesInSlices } from '../../system/pace';
import type { TaskNote } from '../notes/task';
import { pace } from '../slices';
import type { Indexed, NoteIndex } from './note-index';
import { PARSER_VERSION } from './parser-version';

type Entries = Indexed<TaskNote | null>[];

/** Each line is parsed, or written, in one go. */
const NOTES_PER_LINE = 500;
/** Fewer notes are read again sooner than the whole cache is written. */
const WORTH_SAVING = 50;

/** Keeps parsed tasks between processes. A cache that is missing, torn or stale only costs time. */
export class TaskCache {
  private isRestored = false;

  constructor(
    private readonly file: string,
    private readonly root: string,
    private readonly index: NoteIndex<TaskNote | null>,
  ) {}

  async restore(): Promise<void> {
    if (this.isRestored) return;
    this.isRestored = true;
    try {
      let stamp: string | undefined;
      for await (const lines of linesInSlices((await readBytes(this.file)) ?? new Uint8Array())) {
        if ((stamp ??= lines.shift()) !== this.stamp()) return;
        for (const entry of lines.flatMap((line) => JSON.parse(line) as Entries))
          this.index.entries.set(entry[0], entry);
      }
    } catch {
      // The other notes are read instead.
    }
  }

  async save(): Promise<void> {
    if (this.index.settled < WORTH_SAVING) return;
    this.index.settled = 0;
    const entries = [...this.index.entries.values()];
    const lines = [this.stamp()];
    for (let start = 0; start < entries.length; start += NOTES_PER_LINE) {
      await pace();
      lines.push(`\n${JSON.stringify(entries.slice(start, start + NOTES_PER_LINE))}`);
    }
    await writeFile(this.file, lines).catch(() => undefined);
  }

  private stamp(): string {
    return JSON.stringify([version, PARSER_VERSION, this.root]);
  }
}
