import { messageOf, UserError } from '../../domain/errors';
import { after, onAbort, wait } from '../../system/clock';
import { httpFetch, type HttpRequest } from '../../system/http';

const ATTEMPTS = 4;
const SILENCE_MS = 30_000;
const LONGEST_WAIT_MS = 60_000;

/** How long GitHub asks to be left alone, if this is one of its rate limits. */
function pauseAsked({ status, headers }: Response, body: string): number | undefined {
  if (status !== 403 && status !== 429) return undefined;
  if (/^\d+$/.test(headers.get('retry-after') ?? '')) return Number(headers.get('retry-after')) * 1000;
  if (headers.get('x-ratelimit-remaining') === '0')
    return Math.max(0, Number(headers.get('x-ratelimit-reset')) * 1000 - Date.now() + 1000);
  return status === 429 || /rate limit/i.test(body) ? LONGEST_WAIT_MS : undefined;
}

async function exchange(url: string, request: HttpRequest): Promise<{ response: Response; body: string }> {
  const ending = new AbortController();
  const cancels = [onAbort(request.signal, () => ending.abort()), after(SILENCE_MS, () => ending.abort())];
  try {
    const response = await httpFetch(url, { ...request, signal: ending.signal });
    return { response, body: await response.text() };
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(
      `${new URL(url).host} cannot be reached: ${messageOf(error)}`,
      'Check the network, and try again.',
    );
  } finally {
    cancels.forEach((cancel) => cancel());
  }
}

/** A `fetch` for Octokit that waits out short rate limits, and goes nowhere but to `api`, whatever a reply says. */
export function transportTo(
  api: string,
  way: Pick<HttpRequest, 'signal' | 'proxies'>,
): (url: string, request: HttpRequest) => Promise<Response> {
  const { origin, host } = new URL(api);
  async function send(url: string, request: HttpRequest, attempt: number): Promise<Response> {
    if (new URL(url).origin !== origin)
      throw new UserError(
        `${host} pointed to another server, which was not asked.`,
        'Check its address in device.json.',
      );
    const { response, body } = await exchange(url, { ...request, ...way });
    const { status, headers } = response;
    const moved = [301, 302, 307, 308].includes(status) ? headers.get('location') : null;
    if (moved && attempt < ATTEMPTS) return send(new URL(moved, url).href, request, attempt + 1);
    const pause = pauseAsked(response, body);
    if (pause === undefined) return new Response(body || null, { status, headers });
    if (pause > LONGEST_WAIT_MS || attempt >= ATTEMPTS) {
      throw new UserError(
        "GitHub's rate limit is used up.",
        `Try again in ${Math.max(1, Math.ceil(pause / 60_000))} min. A token raises the limit, if you have none.`,
      );
    }
    await wait(pause, way.signal);
    return send(url, request, attempt + 1);
  }
  return (url, request) => send(url, request, 1);
}
