import type { FileChange } from '../../domain/change';
import type { Finding } from '../../domain/finding';
import { isTestPath } from '../../domain/paths';
import type { Repository } from '../../repo/git/repository';
import { MODES } from '../../repo/git/trees';
import { byPath, listOf, textOf } from '../files';
import { fail, type Gate, hold, pass } from '../gate';
import { isBuildFile, isDependencyFile } from '../protection/configuration';
import { alteredExamples } from '../protection/examples';
import { inlineTestChanges } from '../protection/inline-tests';
import { compareManifests, isGuardedManifest, type ManifestChange } from '../protection/manifests';
import { type Guard, protectionOf } from '../protection/protection';

export function protectedFinding(path: string, { what }: Guard): Finding {
  return {
    location: path,
    actual: `Protected: it is ${what}.`,
    hint: 'Leave it as it was and change the code instead. If the task needs it changed, ask.',
  };
}

async function manifestChanges(
  repo: Repository,
  changes: FileChange[],
): Promise<(ManifestChange & { path: string })[]> {
  return Promise.all(
    changes
      .filter(({ path }) => isGuardedManifest(path))
      .map(async ({ path, before, after }) => {
        const change = await compareManifests(path, await textOf(repo, before), await textOf(repo, after));
        return { path, guarded: ['all of it, since it no longer parses'], dependencies: false, ...change };
      }),
  );
}

const about = (lead: string, paths: string[]): string[] =>
  paths.length > 0 ? [`${lead}: ${listOf(paths)}.`] : [];

/** Refuses changes to whatever decides a check's result, and holds those that the task permits. */
export const protectedGate: Gate = async (input) => {
  const { repo, base, commit, policy } = input;
  const changes = byPath(await repo.changes(base, commit));
  const protection = await protectionOf(input);
  const manifests = await manifestChanges(repo, changes);
  const inline = await inlineTestChanges(repo, changes);

  const guardOf = (path: string): Guard | undefined => {
    const keys = manifests.find((manifest) => manifest.path === path)?.guarded ?? [];
    const whole = protection.file(path);
    if (whole) return whole;
    if (keys.length > 0) return protection.part(path, `configuration of the checks (${listOf(keys)})`);
    return inline.altered.includes(path)
      ? protection.part(path, 'source whose #[test] functions must stay')
      : undefined;
  };
  const touched = changes.flatMap(({ path }) => {
    const guard = guardOf(path);
    return guard ? [{ path, guard }] : [];
  });
  const refused = touched.filter(({ guard }) => !guard.permitted);
  if (refused.length > 0) {
    return fail(
      `Changes protected files: ${listOf(refused.map(({ path }) => path))}.`,
      refused.map(({ path, guard }) => protectedFinding(path, guard)),
    );
  }

  const pathsWhere = (test: (change: FileChange) => boolean): string[] =>
    changes.filter(test).map(({ path }) => path);
  const reasons = [
    ...about(
      'Changes protected files',
      touched.map(({ path }) => path),
    ),
    ...about('Adds tests', [
      ...pathsWhere(({ path, before }) => !before && isTestPath(path)),
      ...inline.added,
    ]),
    ...about('Changes examples that may run as tests', await alteredExamples(repo, changes)),
    ...about(
      'Changes the build',
      pathsWhere(({ path }) => isBuildFile(path)),
    ),
    ...about('Changes dependencies', [
      ...(policy.task?.newDependencies.map(({ name }) => name) ?? []),
      ...manifests.filter(({ dependencies }) => dependencies).map(({ path }) => path),
      ...pathsWhere(
        ({ path, before, after }) =>
          isDependencyFile(path) || path.startsWith('vendor/') || (after ?? before)?.mode === MODES.submodule,
      ),
    ]),
  ];
  return reasons.length > 0 ? hold(reasons.join(' ')) : pass('No test, configuration or dependency changed.');
};
