import type { Agent } from 'node:http';
import { UserError } from '../domain/errors';
import type { Environment } from './machine';

export const PROXY_VARIABLE = /^(https?|all|no)_proxy$/i;

const LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1\])$/;
const TUNNEL_MS = 30_000;

export const proxiesIn = (env: Environment): Environment =>
  Object.fromEntries(Object.entries(env).filter(([name]) => PROXY_VARIABLE.test(name)));

const variable = (env: Environment, name: string): string =>
  (env[name.toLowerCase()] || env[name] || '').trim();

function isExempt({ hostname, port, protocol }: URL, list: string): boolean {
  const hosts = [hostname, `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`];
  return (list.toLowerCase().match(/[^\s,]+/g) ?? []).some(
    (entry) => entry === '*' || hosts.some((host) => `.${host}`.endsWith(entry.replace(/^\*?\.?/, '.'))),
  );
}

/** The proxy that the usual variables name for `url`, if any. This machine is always reached directly. */
export function proxyFor(url: URL, env: Environment): URL | undefined {
  const name = url.protocol === 'https:' ? 'HTTPS_PROXY' : 'HTTP_PROXY';
  const typed = variable(env, name);
  if (!typed || LOOPBACK.test(url.hostname) || isExempt(url, variable(env, 'NO_PROXY'))) return undefined;
  const address = typed.includes('://') ? typed : `http://${typed}`;
  if (/^https?:/i.test(address) && URL.canParse(address)) return new URL(address);
  // It may hold a password, so it is not quoted.
  throw new UserError(
    `${name} names no HTTP proxy.`,
    'Write it as http://HOST:PORT. SOCKS is not supported.',
  );
}

export async function agentFor(url: URL, proxy: URL): Promise<Agent> {
  if (url.protocol === 'http:') return new (await import('http-proxy-agent')).HttpProxyAgent(proxy);
  return new (await import('https-proxy-agent')).HttpsProxyAgent(proxy, { timeout: TUNNEL_MS });
}

export const proxyFailure = (url: URL, proxy: URL, cause: string): UserError =>
  new UserError(
    `The proxy ${proxy.host} gave no way to ${url.host} (${cause}).`,
    "Check the proxy's address and password, or add the host to NO_PROXY.",
  );
