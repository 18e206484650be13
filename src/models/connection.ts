import { codeOf, explain, messageOf, UserError } from '../domain/errors';
import { isObject, parseJson } from '../domain/json';
import type { Endpoint, ModelFailure, Provider } from '../domain/model';
import { clip, oneLine } from '../domain/text';
import { after, type Cancel, onAbort } from '../system/clock';
import { httpFetch } from '../system/http';
import { baseUrlOf, headersOf } from './address';
import { fault, ModelFault, serviceFault } from './failures';

const MAX_MESSAGE = 600;
/** A shorter key is a placeholder for a local server, and hiding it would garble messages. */
const SHORTEST_SECRET = 6;
const NEVER_CONNECTED =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|EPROTO)$|CERT|SSL|TLS|SIGNATURE/;

async function refusalIn(response: Response): Promise<ModelFault> {
  const { status, headers } = response;
  const text = await response.text();
  if (status >= 300 && status < 400) {
    return fault(
      'bad_request',
      `it redirects (HTTP ${status}), and keys do not follow redirects. Correct the base URL`,
    );
  }
  const body = parseJson(text) ?? (text.trimStart().startsWith('<') ? undefined : text);
  if (!response.ok) return serviceFault(body, { status, headers });
  return isObject(body) && body.error
    ? serviceFault(body.error)
    : fault('bad_request', "its answer is not a model's. Check the base URL");
}

/** The way to a provider for one exchange. It watches for silence, and knows how the exchange went wrong. */
export class Connection {
  /** The request may have reached the model. */
  billable = false;
  private readonly controller = new AbortController();
  private readonly stopListening: Cancel;
  private stopWatchdog?: Cancel;
  /** Kept here because the SDKs wrap, reword or swallow what their `fetch` throws. */
  private firstFault?: ModelFault;

  constructor(
    readonly provider: Provider,
    private readonly endpoint: Endpoint,
    private readonly idleMs: number,
    signal?: AbortSignal,
  ) {
    this.stopListening = onAbort(signal, () => this.fail(fault('aborted')));
  }

  get baseUrl(): string {
    return baseUrlOf(this.provider, this.endpoint);
  }

  /** The `fetch` of the SDKs, which expect a stream. */
  readonly fetch = (url: string | URL | Request, init?: RequestInit): Promise<Response> =>
    this.open(
      url instanceof Request ? url.url : url.toString(),
      init?.body as string,
      /html|application\/json/,
    );

  /** Gets, or with a body posts, a small JSON document. */
  async json(url: string, body?: object): Promise<unknown> {
    const response = await this.open(url, body && JSON.stringify(body), /html/);
    return parseJson(await response.text());
  }

  failureOf(error: unknown): ModelFailure {
    const { kind, message, retryAfterMs } = this.firstFault ?? this.classify(error);
    const key = this.endpoint.key?.trim() ?? '';
    const hidden = key.length < SHORTEST_SECRET ? message : message.replaceAll(key, '[key]');
    return { kind, message: clip(oneLine(hidden), MAX_MESSAGE), retryAfterMs };
  }

  close(): void {
    this.stopListening();
    this.stopWatchdog?.();
    this.controller.abort();
  }

  private async open(url: string, body: string | undefined, wrongType: RegExp): Promise<Response> {
    const { signal } = this.controller;
    try {
      const headers = headersOf(this.provider, this.endpoint);
      signal.throwIfAborted();
      this.billable = true;
      this.watch();
      const method = body === undefined ? 'GET' : 'POST';
      const response = await httpFetch(url, {
        method,
        headers,
        body,
        signal,
        proxies: this.endpoint.proxies,
        onActivity: () => this.watch(),
      });
      if (response.ok && !wrongType.test(response.headers.get('content-type') ?? '')) return response;
      this.billable = false;
      throw await refusalIn(response);
    } catch (error) {
      if (error instanceof UserError || NEVER_CONNECTED.test(codeOf(error) ?? '')) this.billable = false;
      throw this.fail(this.classify(error));
    }
  }

  private classify(error: unknown): ModelFault {
    if (error instanceof ModelFault) return error;
    if (error instanceof UserError) return new ModelFault('network', explain(error));
    // The SDKs throw this for an error event within a stream.
    if (isObject(error) && error.error) return serviceFault(error.error);
    const code = codeOf(error);
    if (code) return fault('network', `${code} at ${new URL(this.baseUrl).host}`);
    if (error instanceof Error && error.cause) return this.classify(error.cause);
    return fault('outage', `its answer could not be read (${messageOf(error)})`);
  }

  private watch(): void {
    this.stopWatchdog?.();
    if (this.controller.signal.aborted) return;
    const seconds = Math.ceil(this.idleMs / 1000);
    this.stopWatchdog = after(this.idleMs, () =>
      this.fail(fault('network', `nothing came for ${seconds} s`)),
    );
  }

  private fail(cause: ModelFault): ModelFault {
    this.firstFault ??= cause;
    this.controller.abort();
    return this.firstFault;
  }
}
