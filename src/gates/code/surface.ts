import type { Export, Language, Parameter } from '../../repo/code/outline';
import { languageOf } from '../../repo/code/parse';
import { type SourceTree, targetsOf } from '../../repo/code/source-tree';

export interface PlacedExport extends Export {
  path: string;
}

export const ownerOf = (name: string): string => name.split('.')[0] ?? name;

/** What a file exports, with re-exports followed to their declarations. */
export async function actualSurface(
  tree: SourceTree,
  path: string,
  above: string[] = [],
): Promise<PlacedExport[]> {
  const outline = above.includes(path) ? undefined : await tree.outline(path);
  if (!outline) return [];
  const surfaces = async (paths: (string | undefined)[]): Promise<PlacedExport[]> =>
    (
      await Promise.all(
        paths.map(async (target) => (target ? actualSurface(tree, target, [...above, path]) : [])),
      )
    ).flat();
  const own = await Promise.all(
    outline.surface.map(async ({ origin, ...entry }) => {
      if (!origin) return [{ ...entry, path }];
      const declared = (
        await surfaces(targetsOf(tree.resolve(path, { specifier: origin.specifier, names: [origin.name] })))
      )
        .filter(({ name }) => ownerOf(name) === origin.name)
        .map((found) => ({
          ...found,
          name: entry.name + found.name.slice(origin.name.length),
          incidental: found.incidental ?? entry.incidental,
        }));
      return declared.length > 0 ? declared : [{ ...entry, origin, path }];
    }),
  );
  const passedOn = outline.language === 'rust' ? [] : await surfaces(tree.starTargets(path, outline));
  return [...own.flat(), ...passedOn.filter(({ name }) => ownerOf(name) !== 'default')];
}

/** A part that the contract leaves out is free. JavaScript has no types to compare. */
const typeFits = (wanted: string | undefined, actual: string | undefined, language?: Language): boolean =>
  wanted === undefined || wanted === actual || language === 'javascript';

/** Only Python's callers spell a parameter's name. Elsewhere a name matters if it has changed places. */
function parametersFit(wanted: Parameter[], actual: Parameter[], language?: Language): boolean {
  return (
    wanted.length === actual.length &&
    wanted.every(({ name, mode, type, value }, at) => {
      const isNamed =
        name === actual[at]?.name ||
        (language !== 'python' && (/^_?$/.test(name) || !actual.some((other) => other.name === name)));
      // A default that is no literal may well be the same.
      const isSameDefault = value === undefined || value === (actual[at]?.value ?? value);
      return (
        isNamed && isSameDefault && mode === actual[at]?.mode && typeFits(type, actual[at].type, language)
      );
    })
  );
}

function traitsFit(
  { kind, shape: { traits } }: Export,
  actual: string | undefined,
  language?: Language,
): boolean {
  if (language === 'javascript') return /static/.test(traits ?? '') === /static/.test(actual ?? '');
  return traits === actual || (language === 'python' && kind === 'class' && traits === undefined);
}

/** Whether an export is what a contract declares. */
export function fits(declared: Export, found: PlacedExport): boolean {
  // A name from a package has no declaration here to compare.
  if (declared.origin || found.origin) return true;
  const [wanted, actual, language] = [declared.shape, found.shape, languageOf(found.path)];
  if (!wanted.parameters !== !actual.parameters || (declared.kind === 'class' && found.kind !== 'class'))
    return false;
  const mayBeInferred = wanted.parameters
    ? /^(void|None|Promise < void >)$/.test(wanted.type ?? '')
    : found.kind !== 'type';
  return (
    parametersFit(wanted.parameters ?? [], actual.parameters ?? [], language) &&
    (typeFits(wanted.type, actual.type, language) || (mayBeInferred && actual.type === undefined)) &&
    (wanted.value === undefined || wanted.value === actual.value) &&
    traitsFit(declared, actual.traits, language)
  );
}
