import type { FileOutline } from '../../repo/code/outline';
import { unpack } from '../../system/unpack';
import type { Layout } from '../../ui/graph/layout';
import type { Part } from '../../ui/graph/relations';
import layoutSource from './layout-worker?source';
import { Link } from './link';
import type { SourceFile } from './outline-worker';
import outlineSource from './outline-worker?source';

/** It starts at first use, and again after a crash. */
class LazyWorker<Question, Answer> {
  private running?: { worker: Worker; url: string; link: Link<Question, Answer, string, Uint8Array> };

  constructor(
    private readonly name: string,
    private readonly source: string,
  ) {}

  ask(question: Question): Promise<Answer> {
    if (!this.running) {
      const url = URL.createObjectURL(new Blob([this.source], { type: 'text/javascript' }));
      const worker = new Worker(url);
      worker.onerror = ({ message }) => this.close(`The ${this.name} failed: ${message}`);
      this.running = { worker, url, link: new Link(worker, unpack) };
    }
    return this.running.link.ask(question);
  }

  close(cause = 'The plugin was unloaded.'): void {
    if (!this.running) return;
    const { worker, url, link } = this.running;
    this.running = undefined;
    worker.terminate();
    URL.revokeObjectURL(url);
    link.cut(cause);
  }
}

/** What is done off Obsidian's thread. A graph has a worker of its own, so that it never waits for a scan. */
export class Workers {
  readonly outlines = new LazyWorker<SourceFile, FileOutline | undefined>('code parser', outlineSource);
  readonly layouts = new LazyWorker<Part, Layout>('graph’s layout', layoutSource);

  close(): void {
    this.outlines.close();
    this.layouts.close();
  }
}
