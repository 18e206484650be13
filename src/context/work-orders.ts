import { UserError } from '../domain/errors';
import { countTokens } from '../domain/tokens';
import type { WorkOrder } from '../domain/work-order';
import { NoteSearch } from '../vault/search/note-search';
import { pace } from '../vault/slices';
import type { Assembly, Sources } from './assembly';
import type { Brief } from './brief';
import { cluesOf } from './clues';
import { type Concern, type Concerned, concernedFiles } from './code/concerned';
import { addCrowded } from './code/crowded';
import { addDependencies } from './code/dependencies';
import { addExample } from './code/example';
import { FileShow } from './code/files';
import { FileFinder } from './code/finder';
import { newFilesOf } from './code/new-files';
import { addSignatures, addVersions } from './code/signatures';
import { Draft } from './draft';
import { addHelperIndex } from './helper-index';
import { headed, instructionsOf } from './instructions';
import { addLinkedNotes } from './notes/linked';
import { addMemory } from './notes/memory';
import { addContracts, addDecisions, namedPaths } from './notes/rules';
import { rulesOf } from './prefix';
import { Shelf } from './shelf';
import { withUnwrittenTests } from './unwritten';

const WINDOW_SHARE = 0.6;
/** What a restarted conversation keeps free on top of that, so that it does not restart again at once. */
const RESTART_RESERVE = 0.2;
const MOST_RUNNERS_UP = 12;

const pathsOf = ({ concerns }: Concerned, ...roles: Concern['role'][]): string[] =>
  concerns.filter(({ role }) => roles.includes(role)).map(({ path }) => path);

/** What goes word for word, whatever it costs. */
function addPinned(assembly: Assembly, concerned: Concerned): void {
  const { brief, draft } = assembly;
  const tools = countTokens(JSON.stringify(brief.tools));
  draft.pin({ section: 'prefix', label: 'Tools', reason: 'sent with every task', text: '' }, tools);
  for (const piece of [...rulesOf(brief.project), ...instructionsOf(brief)]) draft.pin(piece);
  const changed = headed('Files that you have changed', concerned.changed.join('\n'));
  draft.pin({ section: 'now', label: 'Files changed', reason: 'the work so far', text: changed });
  addContracts(assembly, [...namedPaths(assembly), ...pathsOf(concerned, 'change', 'asked')], { sure: true });
  if (draft.room >= 0) return;
  throw new UserError(
    `The task, its rules and its contracts are ${-draft.room} tokens over 60% of the model's window of ${brief.window}.`,
    'Shorten or split the task, or choose a model with a larger window.',
  );
}

function addFileLists(assembly: Assembly, { runnersUp }: Concerned): void {
  const list = (label: string, reason: string, paths: string[]): boolean =>
    assembly.draft.offer({
      section: 'code',
      label,
      reason,
      text: paths.length > 0 ? `${label}: ${paths.join(', ')}` : '',
    });
  list('Files that do not exist yet', 'in `allowed_files`', newFilesOf(assembly));
  list('Other files', 'the next likeliest', runnersUp.slice(0, MOST_RUNNERS_UP));
}

/** Decides what a model is sent, within what budget, and why. */
export class WorkOrders {
  private readonly finder: FileFinder;
  private readonly search: NoteSearch;
  private isCold = true;

  constructor(private readonly sources: Sources) {
    this.finder = new FileFinder(sources.repo);
    this.search = NoteSearch.of(sources.vault.store);
  }

  /** Throws a `UserError` if what must go word for word does not fit. */
  async build(given: Brief): Promise<WorkOrder> {
    const { sources } = this;
    const { commit } = given.change;
    const [shelf, tree] = await Promise.all([Shelf.open(sources, commit), sources.code.tree(commit)]);
    const brief = withUnwrittenTests(given, shelf);
    const draft = new Draft(Math.floor(brief.window * WINDOW_SHARE), sources.mask);
    const assembly = { sources, brief, shelf, tree, draft, clues: cluesOf(brief) };
    // Each of these stages goes through every path of the repository.
    await pace();
    const concerned = await concernedFiles(assembly, this.finder);
    await pace();
    addPinned(assembly, concerned);
    if (brief.progress) draft.room -= Math.min(brief.window * RESTART_RESERVE, draft.room / 2);
    await this.addByImportance(assembly, concerned);
    return draft.finish();
  }

  private async addByImportance(assembly: Assembly, concerned: Concerned): Promise<void> {
    const quick = this.isCold && pathsOf(concerned, 'found').length === 0;
    this.isCold = false;
    const files = new FileShow(assembly, concerned.concerns);
    const likely = pathsOf(concerned, 'found').slice(0, 2);
    await addHelperIndex(assembly);
    await addLinkedNotes(assembly);
    await files.show('test', 0.3);
    await files.show('change', 0.75);
    addContracts(assembly, likely, { sure: false });
    await addDecisions(assembly, [
      ...namedPaths(assembly),
      ...pathsOf(concerned, 'change', 'asked'),
      ...likely,
    ]);
    await files.show('asked', 0.8);
    await files.show('found', 0.8);
    await files.show('reference', 0.5);
    await files.show('example', 0.5);
    addFileLists(assembly, concerned);
    addCrowded(assembly, files.shown);
    await addDependencies(assembly, files.shown);
    await addSignatures(assembly, files.shown);
    addVersions(assembly, files.shown);
    await pace();
    await addExample(assembly, files.shown);
    await pace();
    await addMemory(assembly, this.search, { quick });
  }
}
