import * as path from 'pathe';
import { call, Emitter, errorOf, listen, newId } from './channel';

export const timers = new Set<number>();

function described(value) {
  if (Array.isArray(value)) return value.map(described);
  if (!value?.kind) return value;
  const is = (kind) => () => value.kind === kind;
  return { ...value, isFile: is('file'), isDirectory: is('folder'), isSymbolicLink: is('link') };
}

async function open(...args) {
  const id = newId();
  await call('open', id, ...args);
  return {
    async read(buffer, offset, length, position) {
      const bytes = await call('read', id, length, position);
      buffer.set(bytes, offset);
      return { buffer, bytesRead: bytes.length };
    },
    datasync: () => call('file', id, 'datasync'),
    close: () => call('file', id, 'close'),
  };
}

/** As Node does, it takes the pieces of a list one at a time. */
async function writeFile(path, content, ...options) {
  const [first = '', ...rest] = Array.isArray(content) ? content : [content];
  await call('fs', 'writeFile', path, first, ...options);
  for (const piece of rest) await call('fs', 'appendFile', path, piece);
}

const FILE_CALLS =
  'appendFile chmod cp link lstat mkdir readFile readdir readlink realpath rename rm rmdir stat symlink';

export const fs = Object.fromEntries([
  ['open', open],
  ['writeFile', writeFile],
  ...FILE_CALLS.split(' ').map((name) => [
    name,
    async (...args) => described(await call('fs', name, ...args)),
  ]),
]);

/** Hands each event, named `event` or `part:event`, to its emitter. */
function route(id, parts) {
  listen(id, (name, value) => {
    const [event, part = ''] = name.split(':').reverse();
    parts[part].emit(event, event === 'error' ? errorOf(value) : value);
  });
}

function spawn(program, args, options) {
  const id = newId();
  const stream = (name) => {
    const method = (method) => [method, (...args) => void call('stream', id, name, method, ...args)];
    return Object.assign(new Emitter(), Object.fromEntries(['write', 'end', 'destroy'].map(method)));
  };
  const streams = { stdin: stream('stdin'), stdout: stream('stdout'), stderr: stream('stderr') };
  const child = Object.assign(new Emitter(), { pid: id, ...streams });
  route(id, { '': child, ...streams });
  call('spawn', id, program, args, options).catch((error) => child.emit('error', error));
  return child;
}

function request(url, options) {
  const id = newId();
  const destroy = () => void call('destroy', id);
  const response = Object.assign(new Emitter(), { destroy });
  const end = (body) =>
    void call('request', id, String(url), options, body).catch((error) => outgoing.emit('error', error));
  const outgoing = Object.assign(new Emitter(), { end, destroy });
  const head = new Emitter().on('head', (fields) =>
    outgoing.emit('response', Object.assign(response, fields)),
  );
  route(id, { '': outgoing, response, head });
  return outgoing;
}

function createServer() {
  const id = newId();
  const server = Object.assign(new Emitter(), { close: () => void call('unlisten', id) });
  server.listen = async (_port, _host, ready) => {
    const address = await call('listen', id);
    server.address = () => address;
    ready();
  };
  return server;
}

function counted(start, repeats) {
  return (action, ms) => {
    const timer = start(() => {
      if (!repeats) timers.delete(timer);
      action();
    }, ms);
    timers.add(timer);
    return timer;
  };
}

function clear(timer) {
  timers.delete(timer);
  clearTimeout(timer);
}

/** Just the parts of Node that `src/system/` and its libraries use, so that any other use shows. */
export function nodeModules(env, { platform, arch, pid, uptime }) {
  const process = {
    env,
    platform,
    arch,
    pid,
    type: 'renderer',
    versions: { node: '22.0.0', electron: '39.0.0' },
    cwd: () => '/',
    kill(target, signal) {
      // Asking whether a process lives needs an answer at once, which only this one can have.
      if (signal === 0 && target !== pid) throw errorOf({ message: 'No such process', code: 'ESRCH' });
      if (signal !== 0) void call('kill', Math.abs(target), signal);
    },
  };
  return {
    process,
    path,
    fs: {},
    url: {},
    net: { createServer },
    buffer: { Buffer: { from: (base64) => Uint8Array.fromBase64(base64) } },
    zlib: {
      brotliDecompress: (bytes, done) => call('brotli', bytes).then((whole) => done(null, whole), done),
    },
    'fs/promises': fs,
    child_process: { spawn },
    http: { request },
    https: { request },
    os: { homedir: () => env.HOME, tmpdir: () => '/tmp', hostname: () => 'test-host', uptime: () => uptime },
    timers: {
      setTimeout: counted(window.setTimeout, false),
      setInterval: counted(window.setInterval, true),
      clearTimeout: clear,
      clearInterval: clear,
    },
  };
}
