/** Remembers answers that cannot change, up to a total weight; the least recently used go first. */
export class Memo<T> {
  private readonly slots = new Map<string, { answer: Promise<T>; weight: number }>();
  private total = 0;

  constructor(
    public capacity: number,
    private readonly weigh: (answer: T) => number = () => 1,
  ) {}

  /** Callers that ask at the same time share one computation. A failure is forgotten. */
  get(key: string, compute: () => Promise<T>): Promise<T> {
    const known = this.slots.get(key);
    const slot = known ?? { answer: compute(), weight: 0 };
    this.slots.delete(key);
    this.slots.set(key, slot);
    if (!known) {
      slot.answer.then(
        (answer) => {
          if (this.slots.get(key) !== slot) return;
          slot.weight = this.weigh(answer);
          this.total += slot.weight;
          this.shrink();
        },
        () => this.forget(key),
      );
    }
    return slot.answer;
  }

  private shrink(): void {
    for (const key of this.slots.keys()) {
      if (this.total <= this.capacity) return;
      this.forget(key);
    }
  }

  private forget(key: string): void {
    this.total -= this.slots.get(key)?.weight ?? 0;
    this.slots.delete(key);
  }
}

/** Enough for every run that can be in progress together. */
const COMMITS_KEPT = 200;

/** For answers about a commit, which are of no use once the work has moved on, however small they are. */
export const commitMemo = <T>(capacity = COMMITS_KEPT, weigh: (answer: T) => number = () => 1): Memo<T> =>
  new Memo(capacity, (answer) => Math.max(weigh(answer), capacity / COMMITS_KEPT));

/** A key that changes every `ms`, for an answer that may be that old. */
export const period = (ms: number): string => String(Math.floor(Date.now() / ms));
