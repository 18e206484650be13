import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

export const HOME = 'https://github.example/acme/shop';
export const TOKEN = 'token-of-this-device';

const user = (login: string) => ({ login, id: 1, type: 'User' });

interface Answer {
  status?: number;
  headers?: Record<string, string>;
  json: unknown;
}

/** GitHub's routes for issues and pull requests, with a part of the fields that its API description names. */
function githubApi(comments: string[] = []) {
  const issue = {
    number: 7,
    title: 'Totals are wrong',
    body: 'It adds tax twice.',
    state: 'open',
    user: user('reporter'),
    html_url: `${HOME}/issues/7`,
  };
  const pulls: Record<string, unknown>[] = [];
  function answer(method: string, url: URL, sent: Record<string, string>): Answer {
    const path = url.pathname.replace(/^\/repos\/acme\/shop/i, '');
    const pull = pulls.find(({ number }) => path === `/pulls/${number}`);
    if (path === '/issues/7') return { json: issue };
    if (path === '/issues/7/comments') {
      const [page, size] = [
        Number(url.searchParams.get('page') ?? 1),
        Number(url.searchParams.get('per_page') ?? 30),
      ];
      url.searchParams.set('page', String(page + 1));
      const json = comments
        .slice((page - 1) * size, page * size)
        .map((body, id) => ({ id, body, user: id ? user('commenter') : null }));
      return { json, headers: page * size < comments.length ? { link: `<${url}>; rel="next"` } : {} };
    }
    if (path === '/pulls' && method === 'GET')
      return {
        json: pulls.filter(
          ({ state, head }) =>
            state === 'open' && (head as { label: string }).label === url.searchParams.get('head'),
        ),
      };
    if (path === '/pulls') {
      const { title, body, head, base } = sent;
      const number = 20 + pulls.length;
      const refs = { head: { ref: head, label: `acme:${head}` }, base: { ref: base } };
      pulls.push({
        number,
        html_url: `${HOME}/pull/${number}`,
        state: 'open',
        title,
        body,
        ...refs,
        merged_at: null,
        merge_commit_sha: null,
      });
      return { status: 201, json: pulls.at(-1) };
    }
    return pull ? { json: Object.assign(pull, sent) } : { status: 404, json: { message: 'Not Found' } };
  }
  return { issue, pulls, answer };
}

/** Serves that API on loopback, and names it in the device's settings. Answers in `first` go out before any other. */
export async function startGithub(env: Record<string, string>, comments: string[] = []) {
  const api = githubApi(comments);
  const first: Answer[] = [];
  const requests: { route: string; authorization?: string }[] = [];
  const server = createServer(async (request, response) => {
    const {
      method = '',
      url = '',
      headers: { host, authorization },
    } = request;
    const sent = JSON.parse((await text(request)) || '{}');
    requests.push({ route: `${method} ${url}`, authorization });
    const {
      status = 200,
      headers,
      json,
    } = first.shift() ?? api.answer(method, new URL(url, `http://${host}`), sent);
    response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(json));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  mkdirSync(env.REINS_HOME, { recursive: true });
  writeFileSync(join(env.REINS_HOME, 'device.json'), JSON.stringify({ github: { 'github.example': url } }));
  env.GH_ENTERPRISE_TOKEN = TOKEN;
  return { ...api, url, first, requests, close: () => void server.close().closeAllConnections() };
}
