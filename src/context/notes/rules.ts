import { cleanPath, isGlob, matcherOf } from '../../domain/paths';
import type { Contract } from '../../domain/project';
import type { Assembly } from '../assembly';
import { standInsOf } from '../code/new-files';
import type { Piece } from '../draft';
import { addNote } from './linked';

function pieceOf(contract: Contract, reason: string): Piece {
  const { path, text, files, dependencies, maxComplexity, coverage } = contract;
  const branches = maxComplexity ? ` At most ${maxComplexity - 1} branches in a function.` : '';
  const covered = coverage ? ` Tests must cover ${coverage}%.` : '';
  const names = dependencies?.map(({ name }) => name).join(', ');
  const packages = names === undefined ? '' : ` Packages allowed: ${names || 'none'}.`;
  const terms =
    files.length > 0
      ? `Its code blocks are the whole public surface of ${files.join(', ')}.${packages}${branches}${covered}\n`
      : '';
  return { section: 'notes', label: path, note: path, reason, text: `# Contract\n${terms}${text}` };
}

/** The first of the paths that a note's `files` cover. */
const touchedBy = (files: string[], paths: string[]): string | undefined => paths.find(matcherOf(files));

/** The paths that the task names outright, and those that it may create under a glob or folder that is still empty. */
export function namedPaths(assembly: Assembly): string[] {
  const { task, project } = assembly.brief;
  const inNotes = [...project.contracts, ...project.decisions].flatMap(({ files }) => files.map(cleanPath));
  return [
    ...(task.allowedFiles ?? []).map(cleanPath).filter((path) => !isGlob(path)),
    ...standInsOf(assembly).flatMap(({ pattern, file }) => [file, ...inNotes.filter(matcherOf([pattern]))]),
  ];
}

/** Of a file that is shown only to be read, a contract's code says nothing new. */
const saysMore = ({ prose }: Contract): boolean => prose.replace(/^#.*/gm, '').trim() !== '';

/** Contracts go word for word. Only those of files that are merely likely to change can be left out. */
export function addContracts({ brief, draft }: Assembly, paths: string[], { sure }: { sure: boolean }): void {
  const { task, project } = brief;
  const editable = task.allowedFiles ? paths.filter(matcherOf(task.allowedFiles)) : paths;
  for (const contract of project.contracts.filter(({ path }) => !draft.hasNote(path))) {
    const file = touchedBy(contract.files, saysMore(contract) ? paths : editable);
    const isNamed = [...task.contracts, ...task.links, ...task.context].includes(contract.path);
    if (isNamed) draft.pin(pieceOf(contract, 'the task names it'));
    else if (file && sure) draft.pin(pieceOf(contract, `it covers ${file}`));
    else if (file) draft.offer(pieceOf(contract, `it covers ${file}`));
  }
}

export async function addDecisions(assembly: Assembly, paths: string[]): Promise<void> {
  for (const { path, files, status } of assembly.brief.project.decisions) {
    const file = files.length > 0 ? touchedBy(files, paths) : undefined;
    if (file && status !== 'proposed') await addNote(assembly, path, `it covers ${file}`);
  }
}
