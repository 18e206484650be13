import { hashOf } from '../domain/hash';
import type { Proof } from '../domain/queue-events';
import { clip, oneLine } from '../domain/text';
import type { Repository } from '../repo/git/repository';
import { roundsUsed } from '../state/run-record';
import type { Judged } from './rounds';
import { type Run, runRef } from './run';
import { summaryOf } from './summary';

interface Subject {
  task: string;
  run: string;
  title: string;
  summary: string;
}

function commitMessage({ task, run, title, summary }: Subject): string {
  // As one line behind a label, a model's words cannot pass for trailers.
  const body = summary.trim() && `Summary: ${clip(oneLine(summary), 1000)}`;
  const trailers = `Reins-Task: ${oneLine(task)}\nReins-Run: ${run}`;
  return [clip(oneLine(title), 100), body, trailers].filter(Boolean).join('\n\n').replaceAll('\0', '');
}

/** The first commit of a repository has no parent. */
export async function commitForLanding(
  repo: Repository,
  tree: string,
  parent: string,
  message: string,
): Promise<string> {
  const isFirst = (await repo.parentOf(parent)) === undefined && parent === (await repo.emptyCommit());
  return repo.commitTree(tree, isFirst ? [] : [parent], message, { sign: true });
}

function restsOn({ project, record }: Run): Record<string, string> {
  const sent = new Set(record.orders.flatMap(({ order }) => order.parts.map(({ note }) => note)));
  const notes = [...project.contracts, ...project.decisions].filter(({ path }) => sent.has(path));
  return Object.fromEntries(notes.map((note) => [note.path, hashOf(note)]));
}

/** Turns work that passed into the one commit that may land. */
export async function prove(run: Run, { tree, holds, policy }: Judged): Promise<Proof> {
  const { repo } = run.services;
  const { task, record } = run;
  const { start, base } = run.change;
  const summary = await summaryOf(run);
  const isRevert = run.state.kind === 'revert';
  const title = isRevert ? `Revert "${task.title}"` : task.title;
  const commit = await commitForLanding(
    repo,
    tree,
    start,
    commitMessage({ task: task.id, run: run.id, title, summary }),
  );
  // The commit stands on `start`, so nothing else would keep the base.
  if (base !== start) await repo.setRef(runRef(run.id, 'base'), base);
  const [size, patchId] = await Promise.all([
    repo.size(start, commit),
    repo.patchId(start, commit),
    repo.setRef(runRef(run.id, 'work'), commit),
  ]);
  return {
    change: { start, base, commit },
    stackedOn: record.stackedOn,
    summary,
    size,
    holds,
    policy,
    patchId,
    flow: run.flow.name,
    rounds: roundsUsed(record),
    verifyCmd: isRevert ? undefined : task.verifyCmd,
    restsOn: restsOn(run),
  };
}
