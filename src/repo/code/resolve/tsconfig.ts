import { dirname, join } from 'pathe';
import { parseJson } from '../../../domain/json';
import { strictJson } from '../json';
import { tableAt, textOf, textsIn } from '../manifests/manifest';

/** How one `tsconfig.json` maps specifiers. Paths are the repository's. */
export interface Aliases {
  folder: string;
  baseUrl?: string;
  paths: Record<string, string[]>;
}

export const isTsconfig = (path: string): boolean => /(^|\/)[jt]sconfig[^/]*\.json$/.test(path);

/** Stands for the folder of the file that extends the others. */
const CONFIG_DIR = '${configDir}';

const dataOf = (text = '{}'): Record<string, unknown> => tableAt(parseJson(strictJson(text)));

/** Follows `extends` within the repository. */
export async function readAliases(
  path: string,
  read: (path: string) => Promise<string | undefined>,
  seen: string[] = [],
): Promise<Aliases> {
  const folder = dirname(path);
  const data = dataOf(seen.includes(path) ? undefined : await read(path));
  const parents = await Promise.all(
    textsIn(data.extends).map((name) =>
      readAliases(join(folder, name.replace(/(\.json)?$/, '.json')), read, [...seen, path]),
    ),
  );
  const locate = (base: string, target: string): string =>
    target.startsWith(CONFIG_DIR)
      ? join(dirname(seen[0] ?? path), `.${target.slice(CONFIG_DIR.length)}`)
      : join(base, target);
  const ownBase = textOf(tableAt(data, 'compilerOptions').baseUrl);
  const baseUrl =
    ownBase === undefined ? parents.findLast((parent) => parent.baseUrl)?.baseUrl : locate(folder, ownBase);
  const own = Object.entries(tableAt(data, 'compilerOptions', 'paths')).map(
    ([key, targets]) => [key, textsIn(targets).map((target) => locate(baseUrl ?? folder, target))] as const,
  );
  const inherited = parents.flatMap(({ paths }) => Object.entries(paths));
  return { folder, baseUrl, paths: Object.fromEntries([...inherited, ...own]) };
}
