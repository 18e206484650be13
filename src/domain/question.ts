import { asSentence } from './text';

const [ASKS, ANSWER] = ['The model asks: ', '\nThe answer: '];

export const asAsked = (question: string): string => asSentence(`${ASKS}${question}`);

export const withAnswer = (asked: string, answer: string): string => `${asked}${ANSWER}${answer}`;

/** The user's own words in a comment, and the question that they answer, if any. */
export function partsOf(comment: string): { asked?: string; words: string } {
  const at = comment.startsWith(ASKS) ? comment.indexOf(ANSWER) : -1;
  if (at < 0) return { words: comment };
  return { asked: comment.slice(ASKS.length, at), words: comment.slice(at + ANSWER.length) };
}
