import { ask, reply } from '../support/model-server';
import { fileTask, makeFile } from '../support/project';
import { git, writeFiles } from '../support/scratch';

/** Golden tasks, written by hand, that each ask for one file. */
export function addGoldens({ repo, vault }, names: string[]) {
  const base = git(repo, 'rev-parse', 'HEAD');
  writeFiles(vault, Object.fromEntries(names.map((name) => [`evals/${name}.md`, fileTask(name, { base })])));
}

export const TIMID = { 'drafts/timid.md': 'Always ask first.' };

/** A scripted model that does as its prompt says, so that the timid prompt is worse. */
export const obedient = (request) =>
  request.system.includes('Always ask first') ? reply(ask('May I?')) : makeFile(request);
