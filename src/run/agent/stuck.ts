import { SKIPPED, type ToolCall } from '../../domain/model';
import type { RunEvent } from '../../domain/run-events';
import { asSentence } from '../../domain/text';
import { Halted } from '../endings';
import { sinceLastReply } from './conversation';
import { OUT_OF_BOUNDS } from './tools/tool';

const NEXT = 'Retry it with a hint, or try a stronger model.';
/** The rest of a refusal is advice for the model, not for the user. */
const SENTENCE_END = /(?<=\.) |:?\n/;

interface Symptom {
  count: number;
  /** At this count the model is told to plan again; one more ends the run. */
  limit: number;
  nudge: string;
  cause: string;
  next?: string;
}

/** How often the last turn has been seen: the same calls ran, and left the same work. */
function repeats(events: RunEvent[]): number {
  const turns: string[] = [];
  let calls: ToolCall[] = [];
  for (const event of events) {
    if (event.type === 'reply') calls = event.turn.calls;
    if (event.type === 'worked') {
      const ran = calls.slice(0, event.results.filter(({ text }) => text !== SKIPPED).length);
      turns.push(JSON.stringify([event.commit, ran.map(({ name, input }) => [name, input])]));
    }
    // A submission is a round, and those have their own bound.
    if (event.type === 'submitted') turns.pop();
  }
  return turns.filter((turn) => turn === turns.at(-1)).length;
}

function symptoms(events: RunEvent[]): Symptom[] {
  const turns = events.flatMap((event) => (event.type === 'worked' ? [event.results] : []));
  const strayed = turns.map((results) =>
    results.some(({ text, failed }) => failed && text.startsWith(OUT_OF_BOUNDS)),
  );
  const lastGood = turns.findLastIndex((results) => !results.some(({ failed }) => failed));
  return [
    {
      count: strayed.at(-1) ? strayed.filter(Boolean).length : 0,
      limit: 3,
      nudge: 'You keep trying what this task may not do. Plan again within its limits, or ask.',
      cause: 'The model kept trying what the task may not do.',
      next: 'Retry it with a hint, widen `allowed_files`, or try a stronger model.',
    },
    {
      count: sinceLastReply(events).some(({ type }) => type === 'submitted') ? 0 : repeats(events),
      limit: 3,
      nudge: 'You have made this same call three times. Make a new plan.',
      cause: 'The model kept making the same call.',
    },
    {
      count: turns.length - 1 - lastGood,
      limit: 6,
      nudge: 'Your last six replies all failed. Read the file again, or write it whole.',
      cause: "The model's calls kept failing.",
    },
  ];
}

/** What to tell a model that is going round in circles. Ends the run if it has been told already. */
export function nudgeIfStuck(all: RunEvent[]): string | undefined {
  // In a small window every turn may begin a new conversation, and that must not hide a circle.
  const events = all
    .slice(all.findLastIndex(({ type }) => type === 'step-started'))
    .filter(({ type }) => type !== 'order' && type !== 'answered');
  if (events.at(-1)?.type !== 'worked') return undefined;
  const found = symptoms(events);
  const hopeless = found.find(({ count, limit }) => count > limit);
  if (hopeless) {
    const last = events.at(-1);
    const refusal =
      last?.type === 'worked' ? last.results.find(({ failed }) => failed)?.text.split(SENTENCE_END)[0] : '';
    throw new Halted('stuck', asSentence(`${hopeless.cause} ${refusal ?? ''}`.trim()), hopeless.next ?? NEXT);
  }
  return found.find(({ count, limit }) => count === limit)?.nudge;
}
