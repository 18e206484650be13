import type { Finding } from '../../domain/finding';
import { isTestPath } from '../../domain/paths';
import type { Step } from '../../domain/project';
import { byPath } from '../../gates/files';
import { type Run, runRef } from '../run';

export const isDocPath = (path: string): boolean =>
  /\.(mdx?|rst|adoc)$|(^|\/)(readme|changelog|notice)(\.txt)?$|(^|\/)docs?\/.*\.(txt|html|png|jpe?g|gif|svg)$/i.test(
    path,
  );

/** The tests that an earlier step wrote. */
export function lockedTests({ flow, record }: Run, step: Step): string[] {
  const writers = flow.steps.slice(0, flow.steps.indexOf(step)).filter(({ edits }) => edits === 'tests');
  return record.steps
    .filter((attempt) => writers.some(({ name }) => name === attempt.step))
    .flatMap(({ finished }) => finished?.files ?? []);
}

/** Why this step may not change the file, though the task may. */
export function stepRefusal(run: Run, step: Step, path: string): string | undefined {
  const { name, edits } = step;
  const allowed = { code: true, nothing: false, tests: isTestPath(path), docs: isDocPath(path) }[edits];
  if (!allowed) return `the step ${name} may change ${edits === 'nothing' ? 'no file' : `only ${edits}`}.`;
  return lockedTests(run, step).includes(path)
    ? `${path} is a test of an earlier step, and must pass as it is.`
    : undefined;
}

/** Puts back what the step has changed since `from` and may not, by whatever means it was changed. */
export async function undoStrays(
  run: Run,
  step: Step,
  from: string,
): Promise<{ findings: Finding[]; commit: string } | undefined> {
  if (step.edits === 'code' && lockedTests(run, step).length === 0) return undefined;
  const { repo } = run.services;
  const work = run.change.commit;
  const strays = byPath(await repo.changes(from, work)).flatMap(({ path, before }) => {
    const refusal = stepRefusal(run, step, path);
    return refusal ? { path, content: before, refusal } : [];
  });
  if (strays.length === 0) return undefined;
  const commit = await repo.commitTree(await repo.withFiles(work, strays), [work], 'Undo stray edits');
  await repo.setRef(runRef(run.id, 'work'), commit);
  await (await run.workspace()).reset(commit);
  const findings = strays.map(({ path, refusal }) => ({ location: path, actual: `Undone: ${refusal}` }));
  return { findings, commit };
}
