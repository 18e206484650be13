import { asSentence } from './text';

const [ASKS, ANSWER] = ['The model asks: ', '\nThe answer: '];

export const asAsked = (question: string): string => asSentence(`${ASKS}${question}`);

export const withAnswer = (asked: string, answer: string): string => `${asked}${ANSWER}${answer}`;

/** A comment without the question that it answers. */
export function ownWords(comment: string): string {
  const at = comment.startsWith(ASKS) ? comment.indexOf(ANSWER) : -1;
  return at < 0 ? comment : comment.slice(at + ANSWER.length);
}
