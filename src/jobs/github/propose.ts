import { UserError } from '../../domain/errors';
import type { Proof } from '../../domain/queue-events';
import type { RunState } from '../../domain/run-state';
import { clip, oneLine, plural } from '../../domain/text';
import { slugOf } from '../../reports/note';
import { policyHash, policyOf } from '../../run/policy';
import type { Services } from '../../run/services';
import { RunJournal } from '../../state/run-journal';
import { isProven } from '../../state/run-phases';
import { originOf } from '../import/drafts';
import { handEdits } from '../queue/commands/hand';
import { unlandedUnder } from '../queue/dependencies';
import { Remote, withRemoteLock } from '../team/remote';
import { type Place, placeOfRemote } from './address';
import { openGitHub } from './client';
import { describePull, silenced } from './description';
import { pullSchema, stateOf } from './pulls';

export interface Proposed {
  url: string;
  branch: string;
  commit: string;
}

function provenRun({ queue }: Services, task: string): RunState & { proof: Proof } {
  const run = queue.state.latest(task);
  if (run?.proof && isProven(run)) return { ...run, proof: run.proof };
  throw new UserError(`${task} has no verified change to propose.`, 'See where it stands with `reins show`.');
}

/** Sends the change through the gates again, unless it passed here under the notes and on the branch as they are. */
export async function renewProof(services: Services, task: string): Promise<void> {
  const run = provenRun(services, task);
  const [under] = unlandedUnder(services.queue.state, run);
  if (under)
    throw new UserError(`${task} stands on ${under}, which has not landed.`, `Land or merge ${under} first.`);
  if (await handEdits(services, task))
    throw new UserError(
      `Your edits to ${task} have not been through the gates.`,
      'Retry the task to check them.',
    );
  const policy = await policyOf(services, await services.vault.readTask(task));
  if (policyHash(policy) === run.proof.policy && run.proof.stackedOn.length === 0) return;
  await services.queue.append({
    type: 'returned',
    run: run.id,
    reason: 'It is checked again for a pull request.',
    findings: [],
  });
}

async function requirePublished(
  { repo }: Services,
  remote: Remote,
  branch: string,
  { change }: Proof,
): Promise<void> {
  const tip = await remote.tip(branch);
  if (!tip) throw new UserError(`${remote.name} has no branch ${branch}.`, 'Push it first.');
  const count = Number(await repo.git(['rev-list', '--count', `${tip}..${change.start}`]));
  if (count === 0) return;
  throw new UserError(
    `The change stands on ${plural(count, 'commit')} that ${remote.name}/${branch} lacks, which the pull request would publish.`,
    `Push ${branch} first.`,
  );
}

async function issueOf(
  { vault }: Services,
  path: string,
  { host, owner, repo }: Place,
): Promise<number | undefined> {
  const [, home, number] = /^https:\/\/(.*)\/issues\/(\d+)#/.exec((await originOf(vault, path)) ?? '') ?? [];
  return home?.toLowerCase() === `${host}/${owner}/${repo}`.toLowerCase() ? Number(number) : undefined;
}

async function wordsFor(
  services: Services,
  run: RunState & { proof: Proof },
  place: Place,
): Promise<{ title: string; body: string }> {
  const {
    repo,
    vault,
    places,
    credentials: { mask },
  } = services;
  const { proof } = run;
  const task = await vault.readTask(run.task);
  const { record } = await RunJournal.open(places.run(run.id));
  const files = await repo.diff(proof.change.start, proof.change.commit);
  const body = describePull({ proof, record, files, mask, issue: await issueOf(services, task.path, place) });
  return { title: clip(silenced(oneLine(mask(task.title))), 200), body };
}

/** Pushes the verified commit to a branch of Reins's own, and opens a pull request or brings the open one up to date. */
export async function propose(services: Services, task: string, signal: AbortSignal): Promise<Proposed> {
  const { repo, queue } = services;
  const run = provenRun(services, task);
  const { commit } = run.proof.change;
  const remote = new Remote(repo, (await services.admit()).settings.remote ?? 'origin');
  const place = placeOfRemote(remote.name, await remote.addresses());
  const github = await openGitHub(services, place, signal);
  const last = queue.state.runs(task).findLast(({ pull }) => pull)?.pull;
  const earlier = last?.open && (await stateOf(services, last, signal)).state === 'open' ? last : undefined;
  const branch = earlier?.branch ?? `reins/${slugOf(task) || 'task'}-${commit.slice(0, 8)}`;
  const query = { head: `${place.owner}:${branch}`, state: 'open' };
  const [open] = await github.askAll('GET /pulls', query, pullSchema);
  await withRemoteLock(services, async () => {
    await remote.fetch();
    await requirePublished(services, remote, run.branch, run.proof);
    const tip = await remote.tip(branch);
    if (tip === commit) return;
    if (tip && tip !== earlier?.commit)
      throw new UserError(
        `Someone has pushed to ${branch}, and that would be lost.`,
        'Merge or close its pull request first.',
      );
    const refusal = await remote.push([{ ref: `refs/heads/${branch}`, from: tip, to: commit }]);
    if (refusal) throw refusal;
  });
  const words = await wordsFor(services, run, place);
  const { html_url: url } = open
    ? await github.ask('PATCH /pulls/{pull_number}', { pull_number: open.number, ...words }, pullSchema)
    : await github.ask('POST /pulls', { head: branch, base: run.branch, ...words }, pullSchema);
  await queue.append({
    type: 'pull',
    run: run.id,
    pull: { url, remote: remote.name, branch, commit, open: true },
  });
  return { url, branch, commit };
}
