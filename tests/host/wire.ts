/** The browser puts a larger frame together in one long task. */
const FRAME_BYTES = 1_000_000;

function joined(frames: Uint8Array[], length: number) {
  const whole = new Uint8Array(length);
  frames.forEach((frame, index) => whole.set(frame, index * FRAME_BYTES));
  return whole;
}

/**
 * Messages between the page and Node, in order, over either end of a WebSocket. Gives the function that sends.
 * The browser's driver could carry them, at many times the cost. Bytes go ahead, as frames of their own.
 */
export function wire(socket, receive: (...message) => void) {
  const arrived: Uint8Array[] = [];
  const take = (length) => joined(arrived.splice(0, Math.ceil(length / FRAME_BYTES)), length);
  const revive = (_key, value) =>
    value?.$ === 'bytes' ? take(value.length) : value?.$ === 'none' ? undefined : value;
  socket.binaryType = 'arraybuffer';
  socket.addEventListener('message', ({ data }) => {
    if (typeof data === 'string') data.split('\n').forEach((line) => receive(...JSON.parse(line, revive)));
    else arrived.push(new Uint8Array(data));
  });

  function replace(_key, value) {
    if (!(value instanceof Uint8Array)) return value === undefined ? { $: 'none' } : value;
    for (let at = 0; at < value.length; at += FRAME_BYTES) socket.send(value.subarray(at, at + FRAME_BYTES));
    return { $: 'bytes', length: value.length };
  }
  // Each frame costs hops between the browser's processes, so calls that are made together share one.
  const waiting: string[] = [];
  return (...message) => {
    if (waiting.push(JSON.stringify(message, replace)) === 1)
      queueMicrotask(() => socket.send(waiting.splice(0).join('\n')));
  };
}
