import { basename, dirname, join } from 'pathe';
import { isTestPath } from '../../../domain/paths';
import { packageKey } from '../manifests/manifest';
import { foldersAbove, type Layout, PROVIDED, type Resolution, type Resolver } from './layout';
import { installs, LESSER_LIBRARY, STANDARD_LIBRARY } from './python-names';

/** Installers and type checkers bring these along. */
const TOOLING = ['setuptools', 'typing_extensions'];

export function pythonResolver(layout: Layout): Resolver {
  const manifests = layout.manifestsOf('python');
  const dependencies = manifests.flatMap((manifest) => manifest.dependencies);
  const projects = manifests.map(({ path }) => dirname(path));
  const sources = layout.paths.filter((path) => path.endsWith('.py'));
  const stems = new Set(sources.flatMap((path) => [basename(path, '.py'), basename(dirname(path))]));

  const fileOf = (module: string): string | undefined =>
    [join(module, '__init__.py'), `${module}.py`, `${module}.pyi`, `${module}.pyx`].find(layout.has);

  function local(module: string, names: string[]): Resolution {
    const path = fileOf(module);
    if (!path && !layout.folders.has(module))
      return { kind: 'missing', tried: [`${module}.py`, `${module}.so`] };
    const isModule = (name: string): boolean =>
      !!fileOf(join(module, name)) || layout.folders.has(join(module, name));
    return {
      kind: 'local',
      paths: path ? [path] : [],
      names: names.filter((name) => !isModule(name) && !/^__(file|name|doc|path|package|spec)__$/.test(name)),
      modules: names.flatMap((name) => fileOf(join(module, name)) ?? []),
    };
  }

  function absolute(from: string, parts: string[], names: string[]): Resolution {
    const [top = ''] = parts;
    if (STANDARD_LIBRARY.has(top)) return PROVIDED;
    const roots = [...foldersAbove(from), ...projects]
      .flatMap((folder) => [folder, join(folder, 'src')])
      .filter((folder) => folder === '.' || !layout.has(join(folder, '__init__.py')));
    const hasModule = (folder: string): boolean =>
      ![undefined, from].includes(fileOf(join(folder, ...parts)));
    const declared =
      dependencies.find(({ name }) => packageKey('python', name) === top.toLowerCase()) ??
      dependencies.find(({ name }) => installs(name, top));
    const root =
      roots.find(hasModule) ?? (declared ? undefined : roots.find((folder) => fileOf(join(folder, top))));
    if (root) return local(join(root, ...parts), names);
    if (LESSER_LIBRARY.has(top)) return PROVIDED;
    if (declared) return { kind: 'package', name: top, declared };
    const namespace = [...roots, ...foldersAbove(from)].find(
      (folder) => hasModule(folder) || (stems.has(top) && layout.folders.has(join(folder, top))),
    );
    if (namespace) return local(join(namespace, ...parts), names);
    // Scripts extend `sys.path`, and the runner of a test is there whether or not it is declared.
    const isAround = stems.has(top) || (top === 'pytest' && isTestPath(from)) || TOOLING.includes(top);
    return isAround ? PROVIDED : { kind: 'package', name: top };
  }

  return (from, { specifier, names }) => {
    const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
    const parts = specifier.slice(dots).split('.');
    return dots === 0
      ? absolute(from, parts, names)
      : local(join(from, '../'.repeat(dots), ...parts).replace(/\/$/, ''), names);
  };
}
