import { type Agent, type ClientRequest, type IncomingMessage, request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { codeOf, messageOf } from '../domain/errors';
import { onAbort } from './clock';
import type { Environment } from './machine';
import { agentFor, proxyFailure, proxyFor } from './proxy';

export interface HttpRequest {
  method: string;
  headers: Record<string, string>;
  body?: string;
  signal?: AbortSignal;
  /** Holds `HTTPS_PROXY` and its kin. */
  proxies?: Environment;
  /** Called whenever bytes arrive. */
  onActivity?: () => void;
}

const BODILESS = [204, 205, 304];

/** Built by hand, because a stream from Node may belong to another realm than the renderer's. */
function bodyOf(
  incoming: IncomingMessage,
  close: () => void,
  onActivity?: () => void,
): ReadableStream<Uint8Array> {
  let open = true;
  return new ReadableStream({
    start(stream) {
      incoming.on('data', (chunk: Uint8Array) => {
        onActivity?.();
        if (open) stream.enqueue(new Uint8Array(chunk));
      });
      incoming.on('end', () => open && stream.close());
      incoming.on('error', (error) => stream.error(error));
    },
    cancel() {
      open = false;
      close();
    },
  });
}

/** A proxy's refusal must not be taken for the server's, whose 403 means a bad key. */
function onProxyFailure(outgoing: ClientRequest, fail: (cause: string) => void): void {
  const unreachable = (error: Error): void => fail(codeOf(error) ?? messageOf(error));
  outgoing.on('error', unreachable);
  outgoing.on('proxyConnect', ({ statusCode = 200 }: { statusCode?: number }) => {
    outgoing.off('error', unreachable);
    if (statusCode !== 200) fail(`HTTP ${statusCode}`);
  });
  outgoing.on('response', ({ statusCode }) => statusCode === 407 && fail('HTTP 407'));
}

function exchange(url: string, request: HttpRequest, via?: { proxy: URL; agent: Agent }): Promise<Response> {
  const { method, headers, body, signal, onActivity } = request;
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const outgoing = (url.startsWith('https:') ? secureRequest : plainRequest)(url, {
      method,
      headers,
      agent: via?.agent,
    });
    const close = (): void => void outgoing.destroy();
    if (via) {
      onProxyFailure(outgoing, (cause) => reject(proxyFailure(new URL(url), via.proxy, cause)));
      // A request that still waits for its tunnel does not tell that it was destroyed.
      outgoing.on(
        'close',
        onAbort(signal, () => reject(new Error('The request was stopped.'))),
      );
    }
    outgoing.on('close', onAbort(signal, close));
    outgoing.on('error', reject);
    outgoing.on('response', (incoming) => {
      onActivity?.();
      const status = incoming.statusCode ?? 0;
      const stream = bodyOf(incoming, close, onActivity);
      const fields = Object.entries(incoming.headers).map(([name, value]): [string, string] => [
        name,
        String(value),
      ]);
      try {
        resolve(new Response(BODILESS.includes(status) ? null : stream, { status, headers: fields }));
      } catch (error) {
        outgoing.destroy();
        reject(new Error(`The answer, with status ${status}, is not valid HTTP.`, { cause: error }));
      }
    });
    outgoing.end(body);
  });
}

/** Like `fetch`, but free of CORS and of time limits. It follows no redirect, and an abort closes the socket. */
export async function httpFetch(url: string, request: HttpRequest): Promise<Response> {
  const target = new URL(url);
  const proxy = proxyFor(target, request.proxies ?? {});
  return exchange(url, request, proxy && { proxy, agent: await agentFor(target, proxy) });
}
