import { UserError } from '../../domain/errors';
import type { Task } from '../../domain/task';
import { isBinary, toText } from '../../domain/text';
import { byPath } from '../../gates/files';
import type { Services } from '../../run/services';
import { RunJournal } from '../../state/run-journal';
import type { RunRecord } from '../../state/run-record';
import { noteName } from '../../vault/notes/links';
import { linkTo, noteText } from '../../vault/notes/write';
import { GOLDEN_FOLDER, type SavedStep, stepsPath } from './golden';
import { joinedByLog, landingOf } from './landing';
import { savedText } from './saved';

const unlessEmpty = (items: string[] | undefined): string[] | undefined =>
  items?.length ? items : undefined;

/** What the task asks for. Its model, status and dependencies are no part of that. */
function keysOf({ vault }: Services, task: Task): Parameters<typeof noteText>[0] {
  return {
    task_id: task.id,
    title: task.title,
    flow: task.flow,
    verify_cmd: task.verifyCmd,
    hidden_cmd: task.hiddenCmd,
    allowed_files: unlessEmpty(task.allowedFiles),
    edits_tests: unlessEmpty(task.editsTests),
    new_dependencies: unlessEmpty(
      task.newDependencies.map(({ name, range }) => (range ? `${name}@${range}` : name)),
    ),
    context: unlessEmpty(task.context),
    contracts: unlessEmpty(task.contracts.map((path) => linkTo(vault.store, path))),
    max_rounds: task.maxRounds,
  };
}

/** The work between two commits as text on `base`. Gives nothing if it is gone, conflicts or is no text. */
async function filesAt(
  { repo, credentials }: Services,
  work: { from: string; to: string },
  base: string,
): Promise<SavedStep['before'] | undefined> {
  if ((await repo.tryGit(['cat-file', '-e', work.to])).code !== 0) return undefined;
  const { tree, conflicts } = await repo.replay(work, base);
  const files: SavedStep['before'] = [];
  for (const { path, after } of byPath(await repo.changes(base, tree))) {
    const bytes = after && (await repo.readBlob(after.oid));
    if (bytes && isBinary(bytes)) return undefined;
    files.push({ path, text: bytes && credentials.mask(toText(bytes)) });
  }
  return conflicts.length > 0 ? undefined : files;
}

/** Each step's first attempt that passed. */
async function stepsOf(services: Services, record: RunRecord, base: string): Promise<SavedStep[]> {
  const from = record.steps[0]?.from;
  const steps: SavedStep[] = [];
  for (const { step, finished, from: to } of record.steps) {
    if (!from || !finished?.passed || steps.some((saved) => saved.step === step)) continue;
    const before = await filesAt(services, { from, to }, base);
    if (!before) break;
    const { output, files, checks } = finished;
    steps.push({ step, before, output, files, checks });
  }
  return steps;
}

/** Saves a landed task as a golden one, never over a note, and gives its path. */
export async function saveGolden(services: Services, id: string): Promise<string> {
  const { vault, repo, queue, places } = services;
  const reference = await landingOf(services, id);
  const task = await vault.readTask(id);
  const { settings } = await services.admit();
  if (task.changeCmd)
    throw new UserError(`${id} asks no model, so there is nothing to measure.`, 'Save another task.');
  if (!(task.verifyCmd ?? settings.testCmd))
    throw new UserError(`${id} has no check, so nothing could decide a pass.`, 'Give it a `verify_cmd`.');

  const base = (await repo.parentOf(reference)) ?? (await repo.emptyCommit());
  const run = queue.state.landedRun(id);
  const record = run && !run.origin ? (await RunJournal.open(places.run(run.id))).record : undefined;
  // A run that began with earlier work has no clean inputs to save.
  const steps = record && !run?.seed ? await stepsOf(services, record, base) : [];
  const joined = record?.joined ?? (await joinedByLog(services, task, base, reference));
  const path = `${GOLDEN_FOLDER}/${noteName(task.path)}.md`;
  const keys = { ...keysOf(services, task), base, reference, joined_tests: unlessEmpty(joined) };
  if (!(await vault.store.create(path, noteText(keys, task.body))))
    throw new UserError(`${path} exists already, and is left as it is.`, 'Delete it to save the task again.');
  if (steps.length > 1) await vault.store.write(stepsPath(path), savedText(steps));
  // A rebase or a squash would otherwise let git prune the commits.
  await repo.setRef(`evals/${reference}`, reference);
  return path;
}
