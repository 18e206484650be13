import type { Problem } from '../../domain/problem';
import type { Contract, Project, Rule } from '../../domain/project';
import type { Settings } from '../../domain/settings';
import { parseContract } from '../notes/contract';
import { GUARDRAILS_NOTE, parseGuardrails } from '../notes/guardrails';
import { parseSettingsNote, type SettingsNote, settingsOf } from '../notes/settings';
import type { NoteFile, NoteStore } from '../store';
import { diskPathFault, diskPrefixOf } from './disk-paths';
import { isContent, isNote, notesAmong } from './file-kinds';
import { locateFolder } from './folders';
import { misnamedNotes } from './misnamed';
import { NoteIndex, readNoteFile } from './note-index';

export const SETTINGS_NOTE = 'REINS.md';
export const LOCAL_NOTE = 'REINS.local.md';
const TOP_NOTES = [SETTINGS_NOTE, LOCAL_NOTE, GUARDRAILS_NOTE];

/** The notes that govern every task. */
export interface Rules extends Pick<
  Project,
  'settings' | 'conventions' | 'guardrails' | 'contracts' | 'problems'
> {
  /** The files beside REINS.md. */
  topFiles: string[];
  /** The paths of the contracts that do not bind yet. */
  draftContracts: string[];
  diskPrefix?: string;
}

const fatal = (path: string, message: string, line = 1): Problem => ({
  path,
  line,
  message,
  severity: 'fatal',
});

/** A contract is often named after its file, which may well be `index.ts` or `template.ts`. */
const isContract = ({ path, files }: Contract): boolean =>
  isContent(path) || files.length > 0 || path.endsWith('/index.md');

interface SettingsNotes {
  shared: SettingsNote;
  local: SettingsNote;
}

function diskPathProblems(
  { diskPrefix, guardrails, contracts }: Pick<Rules, 'diskPrefix' | 'guardrails' | 'contracts'>,
  { shared, local }: SettingsNotes,
): Problem[] {
  const check = (note: string, paths?: string[], line?: number): Problem[] => {
    const fault = diskPathFault(diskPrefix, paths);
    return fault ? [fatal(note, fault, line)] : [];
  };
  const pathsOf = ({ kind, value, within = '' }: Rule): string[] =>
    ['path', 'review', 'import'].includes(kind) ? [value, within] : [within];
  return [
    ...check(SETTINGS_NOTE, shared.values.protected_files, shared.lines.protected_files),
    ...check(LOCAL_NOTE, local.values.protected_files, local.lines.protected_files),
    ...guardrails.rules.flatMap((rule) => check(GUARDRAILS_NOTE, pathsOf(rule), rule.line)),
    ...contracts.flatMap(({ path, files }) => check(path, files)),
  ];
}

async function placeFolders(
  store: NoteStore,
  settings: Settings,
  { shared, local }: SettingsNotes,
): Promise<Problem[]> {
  const problems: Problem[] = [];
  const place = async (
    key: 'tasks_folder' | 'decisions_folder' | 'memory_folders',
    typed: string,
  ): Promise<string> => {
    const line = local.lines[key] ?? shared.lines[key];
    if (line === undefined) return typed;
    const note = local.lines[key] ? LOCAL_NOTE : SETTINGS_NOTE;
    const { path, found } = await locateFolder(store, typed, settings.repo);
    if (key !== 'memory_folders' && /^(\.\.?(\/|$))*$/.test(path)) {
      problems.push(
        fatal(note, `\`${key}\` cannot hold the project itself. Name a folder of its own.`, line),
      );
      return key.replace('_folder', '');
    }
    if (!found && `${path}_folder` !== key) {
      const message = `\`${key}\`: there is no folder "${typed}" in the project, its vault or the repository.`;
      problems.push({ path: note, line, message, severity: key === 'tasks_folder' ? 'error' : 'warning' });
    }
    return path;
  };
  settings.tasksFolder = await place('tasks_folder', settings.tasksFolder);
  settings.decisionsFolder = await place('decisions_folder', settings.decisionsFolder);
  settings.memoryFolders = await Promise.all(
    settings.memoryFolders.map((typed) => place('memory_folders', typed)),
  );
  return problems;
}

export class RulesReader {
  private readonly contracts: NoteIndex<Awaited<ReturnType<typeof parseContract>>>;

  private last?: { text: string; rules: Rules };

  constructor(private readonly store: NoteStore) {
    this.contracts = new NoteIndex(store, parseContract, 'fatal');
  }

  /** Gives the same object for as long as the notes say the same. */
  async read(): Promise<Rules> {
    const rules = await this.parse();
    const text = JSON.stringify(rules);
    if (this.last?.text !== text) this.last = { text, rules };
    return this.last.rules;
  }

  private async parse(): Promise<Rules> {
    const [top, contractFiles] = await Promise.all([this.store.list(''), this.store.list('contracts')]);
    const [sharedText, localText = '', rulesText = ''] = await Promise.all(
      TOP_NOTES.map((path) => this.textOf(top, path)),
    );
    const shared = parseSettingsNote(SETTINGS_NOTE, sharedText ?? '');
    const local = parseSettingsNote(LOCAL_NOTE, localText);
    const settings = settingsOf(shared.values, local.values);
    const { guardrails, problems: ruleProblems } = await parseGuardrails(rulesText);
    const listed = await notesAmong(contractFiles, isNote, 'fatal');
    const all = await this.contracts.scan(listed.notes);
    const contracts = { ...all, parsed: all.parsed.filter(({ contract }) => isContract(contract)) };
    const topFiles = top.map(({ path }) => path);
    const binding = contracts.parsed.flatMap(({ contract, isDraft }) => (isDraft ? [] : contract));
    const diskPrefix = await diskPrefixOf(this.store, settings.repo);
    return {
      settings,
      conventions: [shared.body, local.body].filter(Boolean).join('\n\n'),
      guardrails,
      contracts: binding,
      draftContracts: contracts.parsed.flatMap(({ contract, isDraft }) => (isDraft ? contract.path : [])),
      topFiles,
      diskPrefix,
      problems: [
        ...(sharedText === undefined
          ? [fatal(SETTINGS_NOTE, 'This note is missing. Run `reins init`.')]
          : []),
        ...misnamedNotes(topFiles, TOP_NOTES),
        ...(await placeFolders(this.store, settings, { shared, local })),
        ...diskPathProblems({ diskPrefix, guardrails, contracts: binding }, { shared, local }),
        ...ruleProblems,
        ...[shared, local, listed, contracts, ...contracts.parsed].flatMap(({ problems }) => problems),
      ],
    };
  }

  /** Reads it even if it is not listed: a host's listing can lag behind the disk. */
  private textOf(top: NoteFile[], path: string): Promise<string | undefined> {
    return readNoteFile(this.store, top.find((file) => file.path === path) ?? { path, size: 0, modified: 0 });
  }
}
