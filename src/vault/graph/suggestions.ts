import { distance } from 'fastest-levenshtein';
import type { Problem } from '../../domain/problem';
import { fold, noteName } from '../notes/links';
import { mapInSlices } from '../slices';

/** Looking for a near miss reads every id, so a vault full of dead links gets only the first few. */
const MAX_SUGGESTIONS = 10;
const MAX_APART = 3;

/** Is shown each id in turn, and keeps the three nearest to a mistyped one. */
function nearestTo(typed: string): { see: (task: { id: string }) => void; question: () => string } {
  const wanted = fold(noteName(typed));
  const most = Math.min(MAX_APART, wanted.length / 3);
  let near: { id: string; apart: number }[] = [];
  return {
    see({ id }) {
      const apart = fold(id).includes(wanted) ? 1 : distance(fold(id), wanted);
      if (apart <= most && apart < (near[2]?.apart ?? Infinity))
        near = [...near, { id, apart }].sort((a, b) => a.apart - b.apart).slice(0, 3);
    },
    question: () => (near.length > 0 ? `Did you mean ${near.map(({ id }) => id).join(' or ')}?` : ''),
  };
}

/** A question that offers the ids nearest to a mistyped one. Empty if none is near. */
export function suggestTasks(tasks: { id: string }[], typed: string): string {
  const { see, question } = nearestTo(typed);
  tasks.forEach(see);
  return question();
}

const missingNames = new WeakMap<Problem, string>();
const asked = new WeakMap<object, Map<string, string>>();

/** Marks a problem as one that `withSuggestions` can help with. */
export const markMissing = (problem: Problem, name: string): void => void missingNames.set(problem, name);

/** Adds the question to the first few marked problems, with pauses, and once for each list of tasks. */
export async function withSuggestions(problems: Problem[], tasks: { id: string }[]): Promise<Problem[]> {
  const [before, questions] = [asked.get(tasks), new Map<string, string>()];
  const result = [...problems];
  for (const [index, problem] of problems.entries()) {
    const name = missingNames.get(problem);
    if (name === undefined) continue;
    let question = questions.get(name) ?? before?.get(name);
    if (question === undefined) {
      const nearest = nearestTo(name);
      await mapInSlices(tasks, nearest.see);
      question = nearest.question();
    }
    result[index] = { ...problem, message: `${problem.message} ${question}`.trimEnd() };
    if (questions.set(name, question).size === MAX_SUGGESTIONS) break;
  }
  asked.set(tasks, questions);
  return result;
}
