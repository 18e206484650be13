import { EnvironmentError } from '../../domain/errors';
import { toText } from '../../domain/text';
import { after, type Cancel } from '../../system/clock';
import type { Child } from '../../system/processes';
import { type Git, gitFailure } from './command';

export interface GitObject {
  oid: string;
  bytes: Uint8Array;
}

interface Request {
  resolve(object: GitObject | undefined): void;
  reject(error: unknown): void;
}

const ARGS = ['cat-file', '--batch'];
const IDLE_MS = 500;
const NEWLINE = 10;

/** One `git cat-file` process, which answers in the order asked. */
class Batch {
  readonly ended: Promise<void>;
  private readonly child: Child;
  private readonly requests = new Map<number, Request>();
  private asked = 0;
  private header = '';
  private body?: GitObject & { filled: number };
  private stderr = '';
  private cancelIdle?: Cancel;
  accepting = true;

  constructor(git: Git) {
    this.child = git.start(ARGS, {}, (chunk, stream) => {
      if (stream === 'stderr') this.stderr += toText(chunk);
      else for (let rest = chunk; rest.length > 0;) rest = rest.subarray(this.take(rest));
    });
    this.ended = this.child.exited.then(
      (exit) => this.fail(gitFailure(ARGS, { ...exit, stdout: new Uint8Array(), stderr: this.stderr })),
      (error) => this.fail(error),
    );
  }

  ask(name: string): Promise<GitObject | undefined> {
    this.cancelIdle?.();
    this.child.write(`${name}\n`);
    return new Promise((resolve, reject) => this.requests.set(this.asked++, { resolve, reject }));
  }

  /** What has been asked is still answered. */
  end(): void {
    this.accepting = false;
    this.cancelIdle?.();
    this.child.endInput();
  }

  /** Gives how many bytes it has used. */
  private take(chunk: Uint8Array): number {
    if (!this.body) return this.takeHeader(chunk);
    const { oid, bytes, filled } = this.body;
    const part = chunk.subarray(0, bytes.length - filled);
    bytes.set(part, filled);
    this.body.filled += part.length;
    if (part.length === chunk.length) return part.length;
    this.body = undefined;
    this.answer({ oid, bytes });
    return part.length + 1;
  }

  private takeHeader(chunk: Uint8Array): number {
    const end = chunk.indexOf(NEWLINE);
    this.header += toText(end < 0 ? chunk : chunk.subarray(0, end));
    if (end < 0) return chunk.length;
    const [, oid, size] = /^([0-9a-f]+) \w+ (\d+)$/.exec(this.header) ?? [];
    this.header = '';
    if (oid) this.body = { oid, bytes: new Uint8Array(Number(size)), filled: 0 };
    else this.answer(undefined);
    return end + 1;
  }

  private answer(object: GitObject | undefined): void {
    const oldest = this.asked - this.requests.size;
    this.requests.get(oldest)?.resolve(object);
    this.requests.delete(oldest);
    if (this.requests.size === 0 && this.accepting) this.cancelIdle = after(IDLE_MS, () => this.end());
  }

  private fail(error: unknown): void {
    this.end();
    for (const request of this.requests.values()) request.reject(error);
  }
}

/** Reads objects through one process, which starts when needed and ends when idle. */
export class Objects {
  private batch?: Batch;

  constructor(private readonly git: Git) {}

  /** `name` is an id or any revision. */
  async find(name: string): Promise<GitObject | undefined> {
    if (/[\n\0]/.test(name)) return undefined;
    if (!this.batch?.accepting) this.batch = new Batch(this.git);
    return this.batch.ask(name);
  }

  async read(name: string): Promise<GitObject> {
    const object = await this.find(name);
    if (object) return object;
    throw new EnvironmentError(
      `The repository does not have ${name}.`,
      'In a shallow clone, run `git fetch --unshallow`. Otherwise check the name, or run `git fsck`.',
    );
  }

  async close(): Promise<void> {
    this.batch?.end();
    await this.batch?.ended;
  }
}
