import type { Finding } from '../../domain/finding';
import { isTestPath } from '../../domain/paths';
import { findSecrets, isSecretFile } from '../../domain/secrets';
import { plural } from '../../domain/text';
import { textOf } from '../files';
import { fail, type Gate, hold, pass } from '../gate';

const HINT = 'Read it from the environment instead.';

/** `isOld` tells the secrets that were there before. Tests are full of made-up passwords and throwaway keys. */
function secretsIn(
  path: string,
  text: string,
  isOld: (value: string) => boolean,
): { finding: Finding; sure: boolean }[] {
  return findSecrets(text)
    .filter(({ start, end, guessed }) => !(guessed && isTestPath(path)) && !isOld(text.slice(start, end)))
    .slice(0, 10)
    .map(({ kind, start }) => ({
      finding: {
        location: `${path}:${text.slice(0, start).split('\n').length}`,
        actual: `Adds a secret (${kind}).`,
        hint: HINT,
      },
      sure: !(kind === 'private key' && isTestPath(path)),
    }));
}

/** Findings give the place and the kind of a secret, never the secret. */
export const secretsGate: Gate = async ({ repo, base, commit }) => {
  const changes = await repo.changes(base, commit);
  const files = await Promise.all(
    changes.map(async ({ path, before, after }) => ({
      path,
      old: await textOf(repo, before),
      text: await textOf(repo, after),
    })),
  );
  const isOld = (value: string): boolean => files.some(({ old }) => old.includes(value));
  const secrets = files.flatMap(({ path, text }) => secretsIn(path, text, isOld));
  const findings = secrets.filter(({ sure }) => sure).map(({ finding }) => finding);
  if (findings.length > 0) return fail(`${plural(findings.length, 'secret')} added.`, findings);

  const doubtful = new Set([
    ...secrets.map(({ finding }) => finding.location),
    ...changes.filter(({ path, before }) => !before && isSecretFile(path)).map(({ path }) => path),
  ]);
  if (doubtful.size > 0) return hold(`May add a secret: ${[...doubtful].join(', ')}.`);
  return pass(`No secret added in ${plural(changes.length, 'file')}.`);
};
