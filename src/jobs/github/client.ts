import { Octokit } from '@octokit/core';
import { composePaginateRest } from '@octokit/plugin-paginate-rest';
import * as z from 'zod';
import { messageOf, UserError } from '../../domain/errors';
import { clip, oneLine, toText } from '../../domain/text';
import type { ProjectAccess } from '../../run/services';
import { readDevice } from '../../state/device';
import { homeFolder } from '../../system/machine';
import { runProcess } from '../../system/processes';
import type { Place } from './address';
import { transportTo } from './transport';

const PUBLIC_HOST = 'github.com';
const GH_MS = 15_000;
const PER_PAGE = 100;
const MOST_ITEMS = 3000;

type Parameters = Record<string, string | number>;

/** One repository's part of the API. A route is as GitHub writes it, after `/repos/{owner}/{repo}`. */
interface GitHub {
  ask<T>(route: string, parameters: Parameters, schema: z.ZodType<T>): Promise<T>;
  askAll<T>(route: string, parameters: Parameters, schema: z.ZodType<T>): Promise<T[]>;
}

/** By gh's own rule, a token for github.com never goes to another host. */
async function tokenFor({ env }: ProjectAccess, host: string): Promise<string | undefined> {
  const names = host === PUBLIC_HOST ? ['GH_TOKEN', 'GITHUB_TOKEN'] : ['GH_ENTERPRISE_TOKEN'];
  const given = names.map((name) => env[name]?.trim()).find(Boolean);
  if (given) return given;
  const options = { env, cwd: homeFolder(env), timeoutMs: GH_MS };
  const output = await runProcess('gh', ['auth', 'token', '--hostname', host], options).catch(
    () => undefined,
  );
  return output?.code === 0 ? toText(output.stdout).trim() : undefined;
}

function failureOf(error: unknown, { host, owner, repo }: Place, mask: (text: string) => string): unknown {
  if (error instanceof z.ZodError)
    return new UserError(`${host} did not answer as GitHub does.`, 'Check its address in device.json.');
  const { status, cause } = error as { status?: number; cause?: unknown };
  if (status === undefined || cause instanceof UserError) return cause ?? error;
  const signIn = `run \`gh auth login\`, or set ${host === PUBLIC_HOST ? 'GH_TOKEN' : 'GH_ENTERPRISE_TOKEN'}`;
  return new UserError(
    `GitHub answered ${status} for ${owner}/${repo}: ${clip(oneLine(mask(messageOf(error))), 400)}`,
    [401, 403, 404].includes(status)
      ? `Check the address. For access, ${signIn}.`
      : 'Mend that, or try again later.',
  );
}

export async function openGitHub(access: ProjectAccess, place: Place, signal: AbortSignal): Promise<GitHub> {
  const { host, owner, repo } = place;
  const hosts = { [PUBLIC_HOST]: 'https://api.github.com', ...(await readDevice(access.places.home)).github };
  const api = new Map(Object.entries(hosts)).get(host)?.replace(/\/+$/, '');
  if (!api)
    throw new UserError(
      `This device does not know ${host} as a GitHub server.`,
      'If it is yours, add it under `github` in device.json.',
    );
  const auth = await tokenFor(access, host);
  if (auth) access.credentials.hide([auth]);
  const octokit = new Octokit({
    auth,
    baseUrl: api,
    userAgent: 'reins',
    request: { fetch: transportTo(api, { signal, proxies: access.env }) },
  });
  const whole = (route: string): string => route.replace(' ', ' /repos/{owner}/{repo}');
  const explained = (error: unknown): never => {
    throw failureOf(error, place, access.credentials.mask);
  };
  async function pages(route: string, parameters: Parameters): Promise<unknown[]> {
    const items: unknown[] = [];
    const asked = { owner, repo, per_page: PER_PAGE, ...parameters };
    for await (const { data } of composePaginateRest.iterator(octokit, whole(route), asked)) {
      if (items.push(...z.array(z.unknown()).parse(data)) > MOST_ITEMS)
        throw new UserError(
          `GitHub lists more than ${MOST_ITEMS} entries, which is the limit.`,
          'Write the task by hand.',
        );
      if (data.length === 0) break;
    }
    return items;
  }
  return {
    ask: (route, parameters, schema) =>
      octokit
        .request(whole(route), { owner, repo, ...parameters })
        .then(({ data }) => schema.parse(data))
        .catch(explained),
    askAll: (route, parameters, schema) =>
      pages(route, parameters)
        .then((items) => z.array(schema).parse(items))
        .catch(explained),
  };
}
