import pLimit from 'p-limit';
import type { Unstamped } from '../domain/event';
import { type QueueEvent, queueEventSchema } from '../domain/queue-events';
import type { Cancel } from '../system/clock';
import { Journal } from './journal';
import { QueueState } from './queue-state';

/** A lost line of these kinds could lose work or land it twice, so they wait for the disk. */
const DURABLE: QueueEvent['type'][] = ['verified', 'landing'];

/** A project's queue journal, and the state that it adds up to. */
export class QueueJournal {
  readonly state = new QueueState();
  private readonly listeners = new Set<(event: QueueEvent) => void>();
  private readonly journal: Journal<QueueEvent>;
  private readonly inTurn = pLimit(1);

  constructor(path: string, mask?: (text: string) => string) {
    const onEvent = (event: QueueEvent): void => {
      this.state.apply(event);
      this.listeners.forEach((listener) => listener(event));
    };
    this.journal = new Journal({ path, schema: queueEventSchema, onEvent, mask });
  }

  append(...events: Unstamped<QueueEvent>[]): Promise<void> {
    return this.appendAll(events);
  }

  /** For a list that may be too long to spread. */
  async appendAll(events: Unstamped<QueueEvent>[]): Promise<void> {
    const last = events.at(-1);
    if (!last) return;
    for (const event of events.slice(0, -1)) this.journal.add(event);
    await this.journal.append(
      last,
      events.some(({ type }) => DURABLE.includes(type)),
    );
  }

  /** Appends what follows from the newest state, which shows all that this process has decided before. */
  decide(events: () => Unstamped<QueueEvent>[]): Promise<void> {
    return this.inTurn(() => this.catchUp().then(() => this.appendAll(events())));
  }

  catchUp(): Promise<void> {
    return this.journal.catchUp();
  }

  onChange(listener: (event: QueueEvent) => void): Cancel {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}
