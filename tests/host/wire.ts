/**
 * Messages between the page and Node, in order, over either end of a WebSocket. Gives the function that sends.
 * The browser's driver could carry them, at many times the cost. Bytes go ahead, as frames of their own.
 */
export function wire(socket, receive: (...message) => void) {
  const arrived: Uint8Array[] = [];
  const revive = (_key, value) =>
    value?.$ === 'bytes' ? arrived.shift() : value?.$ === 'none' ? undefined : value;
  socket.binaryType = 'arraybuffer';
  socket.addEventListener('message', ({ data }) => {
    if (typeof data === 'string') receive(...JSON.parse(data, revive));
    else arrived.push(new Uint8Array(data));
  });

  function replace(_key, value) {
    if (!(value instanceof Uint8Array)) return value === undefined ? { $: 'none' } : value;
    socket.send(value);
    return { $: 'bytes' };
  }
  return (...message) => socket.send(JSON.stringify(message, replace));
}
