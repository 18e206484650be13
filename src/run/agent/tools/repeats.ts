import { fileBlock } from '../../../context/code/excerpt';
import { isObject } from '../../../domain/json';
import { cleanPath } from '../../../domain/paths';
import { answeredCalls, type Conversation } from '../conversation';

const POINTER = 'Unchanged: you have this text';
/** Shorter text costs no more than a pointer to it. */
const SHORTEST = 200;

export const isPointer = (text: string): boolean => text.startsWith(POINTER);

interface Reading {
  path: string;
  /** The lines that were asked for. */
  body: string;
  /** The tool's whole answer. It is the body alone when that is the whole file. */
  answer: string;
}

function isInOrder(opening: string, { path, body, answer }: Reading): boolean {
  if (answer === body) return opening.includes(fileBlock(path, body));
  const block = opening.split(`<file path="${path}">`)[1]?.split('\n</file>')[0];
  return `${block}\n`.includes(`\n${body}\n`);
}

function wasRead(conversation: Conversation, { path, answer }: Reading): boolean {
  return answeredCalls(conversation).some(
    ({ call: { input }, result }) =>
      result.text === answer && isObject(input) && cleanPath(String(input.path)) === path,
  );
}

/** The answer to a read, or a pointer if this conversation already holds that very text of that file. */
export function unlessRepeated(conversation: Conversation | undefined, reading: Reading): string {
  if (!conversation || reading.body.length < SHORTEST) return reading.answer;
  if (isInOrder(conversation.opened.order.opening, reading)) return `${POINTER} in the work order.`;
  return wasRead(conversation, reading) ? `${POINTER} from an earlier read.` : reading.answer;
}
