import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { endpointFromEnv } from '../../src/models/providers';
import { sendRequest } from '../../src/models/send';
import { proxyFor } from '../../src/system/proxy';
import { modelServer } from '../support/model-server';
import { failure, request, success } from './support';

const PROXIES = { HTTPS_PROXY: 'http://secure:1', http_proxy: 'plain:2' };

test.each([
  ['https://api.example.com', '', 'secure:1'],
  ['http://api.example.com', '', 'plain:2'],
  ['http://localhost:8080', '', undefined],
  ['http://127.0.0.2', '', undefined],
  ['https://[::1]', '', undefined],
  ['https://api.example.com', '*', undefined],
  ['https://api.example.com', 'other, Example.com', undefined],
  ['https://example.com', '*.example.com', undefined],
  ['https://api.example.com', '.example.com:443', undefined],
  ['https://api.example.com', 'example.com:8443,ample.com,', 'secure:1'],
])('%s with NO_PROXY "%s" goes by %s', (url, NO_PROXY, host) => {
  expect(proxyFor(new URL(url), { ...PROXIES, NO_PROXY })?.host).toBe(host);
});

/** Passes every plain request to `target`, and answers a request for a tunnel with `status`, or never. */
async function proxyServer({ target, status }: { target?: string; status?: number }) {
  const seen = [];
  const server = createServer((incoming, outgoing) => {
    seen.push(incoming);
    const { url, method, headers } = incoming;
    if (!target) return outgoing.writeHead(status).end();
    const onward = forward(new URL(new URL(url).pathname, target), { method, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(onward);
  });
  server.on('connect', (incoming, socket) => {
    seen.push(incoming);
    if (status) socket.end(`HTTP/1.1 ${status} No\r\n\r\n`);
    onTestFinished(() => void socket.destroy());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { server, seen, address: `http://me:hunter2@127.0.0.1:${(server.address() as AddressInfo).port}` };
}

function send(baseUrl: string, address: string, signal?: AbortSignal) {
  const env = {
    LOCAL_BASE_URL: baseUrl,
    LOCAL_API_KEY: 'dummy-key',
    HTTP_PROXY: address,
    HTTPS_PROXY: address,
  };
  return sendRequest('local/m', endpointFromEnv('local', env), request(), { signal });
}

test('a request goes through the proxy, unless it is for this machine', async () => {
  const { baseUrl } = (await modelServer(() => ({ text: 'Hello.' }))).endpoint('local');
  const { seen, address } = await proxyServer({ target: baseUrl });
  expect(success(await send(baseUrl.replace(/\/\/[^/]+/, '//model.invalid'), address)).turn.text).toBe(
    'Hello.',
  );
  success(await send(baseUrl, address));
  expect(seen.map(({ headers }) => [headers.host, headers['proxy-authorization']])).toEqual([
    ['model.invalid', `Basic ${btoa('me:hunter2')}`],
  ]);
});

test.each([
  ['https', 403],
  ['https', 407],
  ['http', 407],
])("a proxy's refusal of %s with %i is named, costs nothing and is no bad key", async (scheme, status) => {
  const { seen, address } = await proxyServer({ status });
  const { kind, message, usage } = failure(await send(`${scheme}://model.invalid`, address));
  expect([kind, usage]).toEqual(['network', undefined]);
  expect(message).toMatch(
    new RegExp(`^The proxy 127.0.0.1:\\d+ gave no way to model.invalid \\(HTTP ${status}`),
  );
  expect('authorization' in seen[0].headers).toBe(scheme === 'http');
});

test('a proxy that is down or of another kind is named, without its password', async () => {
  const { server, address } = await proxyServer({});
  server.close();
  const down = failure(await send('https://model.invalid', address)).message;
  const socks = failure(await send('https://model.invalid', address.replace('http', 'socks5'))).message;
  expect(down).toMatch(/The proxy .*ECONNREFUSED/);
  expect(socks).toContain('HTTPS_PROXY names no HTTP proxy');
  expect(down + socks).not.toContain('hunter2');
});

test('Stop does not wait for a silent proxy', async () => {
  const { server, address } = await proxyServer({});
  const stop = new AbortController();
  server.on('connect', () => stop.abort());
  expect(failure(await send('https://model.invalid', address, stop.signal)).kind).toBe('aborted');
});
