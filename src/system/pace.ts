import { setImmediate } from 'node:timers';
import { toText } from '../domain/text';
import { wait } from './clock';

const STRETCH_MS = 10;
const NEWLINE = 10;
const SLICE_BYTES = 65_536;

/** A window needs a timer to draw. Without one, a turn of the loop will do, and takes no time. */
const pause = (): Promise<void> =>
  typeof window === 'undefined' ? new Promise((resolve) => setImmediate(resolve)) : wait(0);

/** Gives a function to await between pieces of long work, so that the window stays responsive. */
export function pacer(): () => Promise<void> {
  let since = performance.now();
  return async () => {
    if (performance.now() - since < STRETCH_MS) return;
    await pause();
    since = performance.now();
  };
}

/** The lines of a file that may be large, a few at a time, with pauses between. */
export async function* linesInSlices(bytes: Uint8Array): AsyncGenerator<string[]> {
  const pace = pacer();
  for (let start = 0; start < bytes.length;) {
    if (start > 0) await pace();
    const newline = bytes.indexOf(NEWLINE, start + SLICE_BYTES);
    const end = newline < 0 ? bytes.length : newline;
    yield toText(bytes.subarray(start, end)).split('\n');
    start = end + 1;
  }
}
