import pLimit from 'p-limit';
import { parseJson } from '../../domain/json';
import { runEventSchema } from '../../domain/run-events';
import type { RunState } from '../../domain/run-state';
import type { ProjectAccess } from '../../run/services';
import { isUnderWay } from '../../state/run-phases';
import { readText } from '../../system/files';

const READERS = 16;

/** Counts how often each rule stopped or held a change. A run at rest is read once. */
export class Firings {
  private readonly byRun = new Map<string, { version: number; rules: Promise<string[]> }>();

  constructor(private readonly access: ProjectAccess) {}

  /** By the rule's `value`. */
  async counts(): Promise<Map<string, number>> {
    const { queue } = this.access;
    await queue.catchUp();
    const counts = new Map<string, number>();
    const fired = await pLimit(READERS).map(queue.state.runs(), (run) => this.firedIn(run));
    for (const rule of fired.flat()) counts.set(rule, (counts.get(rule) ?? 0) + 1);
    return counts;
  }

  private firedIn(run: RunState): Promise<string[]> {
    const known = this.byRun.get(run.id);
    if (known?.version === run.version) return known.rules;
    const rules = this.read(run.id);
    if (!isUnderWay(run)) this.byRun.set(run.id, { version: run.version, rules });
    return rules;
  }

  private async read(run: string): Promise<string[]> {
    const journal = await readText(this.access.places.run(run)).catch(() => undefined);
    return (journal ?? '')
      .split('\n')
      .filter((line) => line.includes('"rules":['))
      .map((line) => runEventSchema.safeParse(parseJson(line)).data)
      .flatMap((event) => (event?.type === 'gate' ? [...new Set(event.result.rules)] : []));
  }
}
