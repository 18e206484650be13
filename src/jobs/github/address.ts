import { UserError } from '../../domain/errors';

/** A repository on GitHub, or on a server of GitHub Enterprise. */
export interface Place {
  host: string;
  owner: string;
  repo: string;
}

const NAME = String.raw`((?!\.\.?(?:/|$))[\w.-]+?)`;
const HOST = String.raw`([\w.-]+)(?::\d+)?`;
const NUMBERED = new RegExp(
  String.raw`^(?:https?://)?${HOST}/${NAME}/${NAME}/(issues|pull)/(\d{1,10})/?(?:[?#].*)?$`,
  'i',
);
const REMOTE = new RegExp(String.raw`^(?:\w+://)?(?:[^@/]+@)?${HOST}[:/]${NAME}/${NAME}(?:\.git)?/?$`);

const placeOf = (host: string, owner: string, repo: string): Place => ({
  host: host.toLowerCase().replace(/^(www|ssh)\.(?=github\.com$)/, ''),
  owner,
  repo,
});

export function numberedAt(url: string, kind: 'issues' | 'pull'): Place & { number: number } {
  const [, host, owner = '', repo = '', found, number] = NUMBERED.exec(url.trim()) ?? [];
  if (host && found?.toLowerCase() === kind) return { ...placeOf(host, owner, repo), number: Number(number) };
  throw new UserError(
    `That is not the address of ${kind === 'pull' ? 'a pull request' : 'an issue'}.`,
    `Give one such as https://github.com/OWNER/REPO/${kind}/12.`,
  );
}

/**
 * `urls` are spellings of one address, of which the first with a full host name is taken. The error leaves them
 * out, since they may hold a password.
 */
export function placeOfRemote(name: string, urls: string[]): Place {
  const matches = urls.map((url) => REMOTE.exec(url.trim())).filter((match) => match !== null);
  const [, host, owner = '', repo = ''] = matches.find(([, host]) => host?.includes('.')) ?? matches[0] ?? [];
  if (host) return placeOf(host, owner, repo);
  throw new UserError(
    `The repository has no remote ${name} on GitHub.`,
    `See \`git remote -v\`, and add or correct it.`,
  );
}
