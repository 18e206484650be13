import type { CodeSymbol, FileOutline } from '../../repo/code/outline';
import { targetsOf } from '../../repo/code/source-tree';
import { termsOf } from '../../vault/search/terms';
import type { Assembly } from '../assembly';
import { identifiersIn } from '../clues';
import { headed } from '../instructions';
import { openFile, type Shown } from './files';
import { lengthOf } from './source-file';

/** Each file costs a parse, so a barrel or a large package is followed only so far. */
const MOST_FILES = 24;
const MOST_SIGNATURES = 16;
const MOST_UNUSED = 2;
const MOST_TOKENS = 500;
/** A type of up to so many lines is given in full: its fields are its signature. */
const SHORT_TYPE = 14;

const isEditable = ({ concern }: Shown): boolean => ['change', 'asked'].includes(concern.role);

/** The names that shown code uses, by the file that it imports them from. */
function importsIn({ tree }: Assembly, shown: Shown[]): Map<string, Set<string>> {
  const wanted = new Map<string, Set<string>>();
  for (const { excerpt } of shown) {
    const { path, outline } = excerpt.file;
    const used = excerpt.identifiers();
    for (const request of outline?.imports ?? []) {
      const isNamed = request.names.length > 0 && !request.names.includes('default');
      const names = isNamed ? request.names.filter((name) => used.has(name)) : [...used];
      for (const target of names.length > 0 ? targetsOf(tree.resolve(path, request)) : []) {
        wanted.set(target, new Set([...(wanted.get(target) ?? []), ...names]));
      }
    }
  }
  return wanted;
}

/** What the imported files also offer for what the task asks: `wrapText`, if lines are to be wrapped. */
async function withOffers(
  { tree, clues }: Assembly,
  wanted: Map<string, Set<string>>,
): Promise<Map<string, Set<string>>> {
  const asked = new Set(termsOf(clues.request));
  const isAsked = (name: string): boolean => /^[a-z]/.test(name) && asked.has(termsOf(name)[1] ?? '');
  const outlines = await tree.outlines([...wanted.keys()].slice(0, MOST_FILES));
  const offers = [...outlines].flatMap(([path, { surface }]) =>
    surface.flatMap(({ name }) => (isAsked(name) && !wanted.get(path)?.has(name) ? { path, name } : [])),
  );
  for (const { path, name } of offers.slice(0, MOST_UNUSED)) wanted.get(path)?.add(name);
  return wanted;
}

/** The files that declare what the task names and nothing shown explains. */
async function declarersOf(
  { sources, brief, clues, tree }: Assembly,
  shown: Shown[],
): Promise<Map<string, Set<string>>> {
  const seen = identifiersIn(shown.map(({ excerpt }) => excerpt.file.text).join('\n'));
  const names = [...clues.names].filter((name) => !seen.has(name) && /^\w{5,60}$/.test(name)).slice(0, 12);
  if (names.length === 0 || tree.sources.size <= shown.length) return new Map();
  const pattern = `(function|class|def|fn|func|interface|type|struct|enum|export const) (${names.join('|')})`;
  const matches = await sources.repo.grep(brief.change.commit, pattern, { word: true }).catch(() => []);
  return new Map(matches.slice(0, 6).map(({ path }) => [path, new Set(names)]));
}

function passedOn({ tree }: Assembly, path: string, outline: FileOutline, names: Set<string>): string[] {
  const named = outline.surface.flatMap(({ name, origin }) =>
    origin && names.has(name)
      ? targetsOf(tree.resolve(path, { specifier: origin.specifier, names: [origin.name] }))
      : [],
  );
  return [...named, ...tree.starTargets(path, outline).filter((target) => target !== undefined)];
}

/** A class is told by the methods in use. A constant's name says enough. */
function withMembers({ symbols }: FileOutline, declared: CodeSymbol[], used: Set<string>): CodeSymbol[] {
  return declared.flatMap((symbol) => {
    const methods = symbols.filter(
      ({ parent, name, kind }) => parent === symbol.name && kind === 'method' && used.has(name),
    );
    return symbol.kind === 'value' && !symbol.signature.includes('(') ? [] : [symbol, ...methods];
  });
}

async function describe(assembly: Assembly, path: string, symbols: CodeSymbol[]): Promise<string[]> {
  const file = await openFile(assembly, path);
  if (!file) return [];
  return symbols.map((symbol) =>
    symbol.kind === 'type' && lengthOf(symbol) <= SHORT_TYPE
      ? file.textOf(symbol)
      : (symbol.parent ? '  ' : '') + file.signatureOf(symbol),
  );
}

/** What the code to be changed calls in other files, and what the task says to use. */
export async function addSignatures(assembly: Assembly, shown: Shown[]): Promise<void> {
  const { shelf, tree, draft } = assembly;
  const editable = shown.filter(isEditable);
  const focal =
    editable.length > 0 ? editable : shown.filter(({ concern }) => concern.role === 'found').slice(0, 1);
  const queue = [
    ...(await declarersOf(assembly, shown)),
    ...(await withOffers(assembly, importsIn(assembly, focal))),
  ];
  const used = new Set(focal.flatMap(({ excerpt }) => [...excerpt.identifiers(), 'constructor', '__init__']));
  const told = new Set<string>();
  const floor = draft.room - MOST_TOKENS;
  for (let at = 0; at < Math.min(queue.length, MOST_FILES) && told.size < MOST_SIGNATURES; at++) {
    const [path = '', names = new Set<string>()] = queue[at] ?? [];
    const outline = shelf.entries.has(path) ? await tree.outline(path) : undefined;
    if (!outline) continue;
    const excerpt = shown.find(({ concern }) => concern.path === path)?.excerpt;
    const named = outline.symbols.filter(
      ({ name, exported, parent }) => exported && !parent && names.has(name),
    );
    const declared = [...Map.groupBy(named, ({ name }) => name).values()].flatMap((overloads) =>
      overloads.slice(0, 2),
    );
    const symbols = withMembers(outline, declared, used).filter(
      (symbol) => !told.has(path + symbol.name) && !excerpt?.has(symbol),
    );
    for (const { name } of symbols) told.add(path + name);
    if (new Set(named.map(({ name }) => name)).size < names.size) {
      queue.push(
        ...passedOn(assembly, path, outline, names).map((next): [string, Set<string>] => [next, names]),
      );
    }
    if (symbols.length === 0) continue;
    const text = `In ${path}:\n${(await describe(assembly, path, symbols.slice(0, MOST_SIGNATURES))).join('\n')}`;
    const reason = 'the code shown, or the task, uses them';
    draft.offer({ section: 'reference', label: `Signatures in ${path}`, reason, text }, draft.room - floor);
  }
}

/** So that the model writes for the versions that are installed. */
export function addVersions({ tree, draft }: Assembly, shown: Shown[]): void {
  const declared = shown.flatMap(({ concern, excerpt: { file } }) =>
    (concern.role === 'test' || concern.role === 'example' ? [] : (file.outline?.imports ?? [])).flatMap(
      (request) => {
        const found = tree.resolve(file.path, request);
        return found.kind === 'package' && found.declared?.range
          ? `${found.declared.name} ${found.declared.range}`
          : [];
      },
    ),
  );
  const text = headed('Packages in use', [...new Set(declared)].slice(0, 12).join(', '));
  draft.offer({
    section: 'reference',
    label: 'Package versions',
    reason: 'the files shown import them',
    text,
  });
}
