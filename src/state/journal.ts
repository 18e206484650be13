import pLimit from 'p-limit';
import { dirname } from 'pathe';
import * as z from 'zod';
import { UserError } from '../domain/errors';
import type { Unstamped } from '../domain/event';
import { FORMAT } from '../domain/settings';
import { after, type Cancel } from '../system/clock';
import { appendFile, fileInfo, flush, makeFolder, readRange } from '../system/files';
import { linesInSlices, pacer } from '../system/pace';

export interface JournalOptions<Event> {
  path: string;
  schema: z.ZodType<Event>;
  /** Gets every event once, in the file's order, whichever process wrote it. */
  onEvent: (event: Event) => void;
  mask?: (text: string) => string;
}

const headerSchema = z.strictObject({ format: z.number() });
const NEWLINE = 10;
const GATHER_MS = 40;

/** A chance likeness to a secret must not break what providers sign, fixed words, or the names that tie events together. */
const NEVER_MASKED =
  /^(signature|thinking|data|encrypted_content|thought_signature|type|kind|cause|verdict|recovery|phase|tier|carried|layer|role|id|callId|name|run|request|task|branch|model|step|gate|start|base|commit|tree|from|to|patchId|policy)$/;

/** An append-only JSON Lines file that several processes may write and follow. */
export class Journal<Event> {
  private offset = 0;
  private torn = false;
  private unwritten = '';
  private cancelWrite?: Cancel;
  private readonly inTurn = pLimit(1);

  constructor(private readonly options: JournalOptions<Event>) {}

  /** For an event that nothing depends on. It goes out with the next, or in a moment. */
  add(event: Unstamped<Event>): void {
    const { mask } = this.options;
    const masked = (key: string, value: unknown): unknown =>
      mask && typeof value === 'string' && !NEVER_MASKED.test(key) ? mask(value) : value;
    this.unwritten += `${JSON.stringify({ ...event, at: Date.now() }, masked)}\n`;
    // A failure shows at the next append, which tries these lines again.
    this.cancelWrite ??= after(GATHER_MS, () => void this.finish().catch(() => undefined));
  }

  /** Resolves once the event, as masked, has come back through `onEvent`. */
  async append(event: Unstamped<Event>, durable = false): Promise<void> {
    this.add(event);
    await this.finish();
    if (durable) await flush(this.options.path);
  }

  /** Writes what has been added. */
  finish(): Promise<void> {
    this.cancelWrite?.();
    this.cancelWrite = undefined;
    return this.inTurn(() => this.write());
  }

  catchUp(): Promise<void> {
    return this.inTurn(() => this.read());
  }

  private async write(): Promise<void> {
    const lines = this.unwritten;
    if (!lines) return;
    const { path } = this.options;
    // Whoever wrote last, in any process, may have been cut off by a kill or a full disk.
    await this.read();
    if (this.offset === 0) await makeFolder(dirname(path));
    const header = this.offset === 0 ? `${JSON.stringify({ format: FORMAT })}\n` : '';
    await appendFile(path, `${this.torn ? '\n' : ''}${header}${lines}`);
    this.unwritten = this.unwritten.slice(lines.length);
    await this.read();
  }

  private async read(): Promise<void> {
    const { path } = this.options;
    const size = (await fileInfo(path))?.size ?? 0;
    const bytes = size > this.offset && (await readRange(path, this.offset, size - this.offset));
    if (!bytes) return;
    const whole = bytes.lastIndexOf(NEWLINE) + 1;
    const slices: Event[][] = [];
    for await (const lines of linesInSlices(bytes.subarray(0, whole)))
      slices.push(lines.flatMap((line) => this.parse(line)));
    this.torn = whole < bytes.length;
    this.offset += whole;
    const pace = pacer();
    for (const [index, events] of slices.entries()) {
      if (index > 0) await pace();
      events.forEach((event) => this.options.onEvent(event));
    }
  }

  private parse(line: string): Event[] {
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch {
      // What a kill or a full disk left of a line. Its effect never began.
      return [];
    }
    const event = this.options.schema.safeParse(value);
    if (event.success) return [event.data];
    if (headerSchema.safeParse(value).data?.format === FORMAT) return [];
    throw new UserError(
      `The journal ${this.options.path} was written by a newer Reins, and is left untouched.`,
      'Update Reins on this device.',
    );
  }
}
