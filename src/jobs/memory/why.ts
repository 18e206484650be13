import { isAbsolute, normalize, relative } from 'pathe';
import { UserError } from '../../domain/errors';
import { cleanPath, isWithin, matcherOf } from '../../domain/paths';
import type { Decision, Project } from '../../domain/project';
import type { Status } from '../../domain/task';
import type { Repository } from '../../repo/git/repository';
import type { Services } from '../../run/services';
import { branchTip } from '../queue/branch';
import { type Knowledge, readKnowledge } from './knowledge';

export interface TaskBehind {
  id: string;
  title: string;
  /** `planned`: it names the file in `allowed_files`, and has not changed it. */
  relation: 'changed' | 'reverted' | 'planned';
  /** The status and path of its note, if that still exists. */
  status?: Status;
  path?: string;
  knowledge?: string;
  commit?: string;
  date?: string;
  summary?: string;
}

export interface Why {
  /** Relative to the repository. */
  path: string;
  /** Newest change first, then the planned ones. */
  tasks: TaskBehind[];
  decisions: Pick<Decision, 'path' | 'title' | 'status'>[];
  contracts: { path: string; title: string }[];
}

const FORMAT = '--format=%H%n%as%n%s%n%(trailers:key=Reins-Task,valueonly,separator=%x20)%n%b';

/** The newest commit of each task that touched the path. A file is followed through renames. */
async function fromCommits(repo: Repository, tip: string, path: string): Promise<TaskBehind[]> {
  const follow = (await repo.entry(tip, path)) ? ['--follow'] : [];
  const log = await repo.git(['--literal-pathspecs', 'log', '-z', ...follow, FORMAT, tip, '--', path]);
  const commits = log.split('\0').flatMap((entry): TaskBehind[] => {
    const [commit, date, title = '', id, ...body] = entry.split('\n');
    const summary = /^Summary: (.*)/m.exec(body.join('\n'))?.[1];
    return id
      ? [
          {
            id,
            title,
            relation: title.startsWith('Revert "') ? 'reverted' : 'changed',
            commit,
            date,
            summary,
          },
        ]
      : [];
  });
  return [...Map.groupBy(commits, ({ id }) => id).values()].flatMap((own) => own.slice(0, 1));
}

/** For history that has lost its trailers, as after a squash. */
function fromNotes(knowledge: Knowledge[], path: string): TaskBehind[] {
  return knowledge
    .filter(({ files }) => files.some((file) => isWithin(file, path)))
    .map(({ task, reverted, commit, landed }) => ({
      id: task,
      title: task,
      relation: reverted ? 'reverted' : 'changed',
      commit,
      date: landed,
    }));
}

/** A folder counts as named by whatever names a file in it. */
const names = (patterns: string[], path: string): boolean =>
  matcherOf(patterns)(path) || patterns.some((pattern) => isWithin(cleanPath(pattern), path));

function planned({ tasks }: Project, path: string): TaskBehind[] {
  return tasks
    .filter(
      ({ status, allowedFiles }) =>
        status !== 'done' && status !== 'cancelled' && names(allowedFiles ?? [], path),
    )
    .map(({ id, title }) => ({ id, title, relation: 'planned' }));
}

function pathIn(root: string, typed: string): string {
  const path = isAbsolute(typed) ? relative(root, typed) : normalize(cleanPath(typed));
  if (/^\.\.(\/|$)/.test(path) || isAbsolute(path))
    throw new UserError(`${typed} is outside the repository.`, `Name a file in ${root}.`);
  return path || '.';
}

/** What stands behind a file or folder. It reads commits and notes, so it needs no journal. */
export async function why(services: Services, typed: string): Promise<Why> {
  const { repo, vault } = services;
  const path = pathIn(repo.root, typed);
  const [project, knowledge, tip] = await Promise.all([
    vault.load(),
    readKnowledge(vault),
    branchTip(services),
  ]);
  const changes = [...(await fromCommits(repo, tip, path)), ...fromNotes(knowledge, path)];
  const found = [...Map.groupBy([...changes, ...planned(project, path)], ({ id }) => id).values()].flatMap(
    (own) => own.slice(0, 1),
  );
  const notes = new Map(project.tasks.map((task) => [task.id, task]));
  const knowledgeOf = new Map(knowledge.map((note) => [note.task, note.path]));
  const tasks = found
    .sort((a, b) => (b.date ?? '').localeCompare(a.date ?? ''))
    .map((task) => {
      const { title = task.title, status, path } = notes.get(task.id) ?? {};
      return { ...task, title, status, path, knowledge: knowledgeOf.get(task.id) };
    });
  const linked = new Set(
    found.flatMap(({ id, relation }) => (relation === 'changed' ? (notes.get(id)?.links ?? []) : [])),
  );
  const decisions = project.decisions.filter((note) => linked.has(note.path) || names(note.files, path));
  const contracts = project.contracts.filter((note) => names(note.files, path));
  return {
    path,
    tasks,
    decisions: decisions.map(({ path, title, status }) => ({ path, title, status })),
    contracts: contracts.map(({ path, title }) => ({ path, title })),
  };
}
