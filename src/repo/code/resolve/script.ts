import { dirname, join } from 'pathe';
import type { Manifest } from '../manifests/manifest';
import { foldersAbove, type Layout, PROVIDED, type Resolution, type Resolver } from './layout';
import type { Aliases } from './tsconfig';

const BUILT_IN = new Set(
  `assert async_hooks buffer bun child_process cluster console constants crypto dgram diagnostics_channel dns domain
  events fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl
  stream string_decoder sys timers tls trace_events tty url util v8 vm wasi worker_threads zlib`.split(/\s+/),
);

const EXTENSIONS = [
  '.ts',
  '.tsx',
  '.js',
  '.jsx',
  '.mjs',
  '.cjs',
  '.mts',
  '.cts',
  '.d.ts',
  '.json',
  '.vue',
  '.svelte',
];
const PLATFORMS = ['.native', '.ios', '.android', '.web'].flatMap((platform) =>
  EXTENSIONS.slice(0, 3).map((end) => platform + end),
);

/** The files that a path may stand for, the likeliest first. */
function spellingsOf(path: string): string[] {
  const [, stem, flavour = ''] = /^(.*)\.([cm]?)jsx?$/.exec(path) ?? [];
  const typed = stem
    ? [`${stem}.${flavour}ts`, `${stem}.tsx`, path, `${stem}.jsx`, `${stem}.d.${flavour}ts`]
    : [path];
  return [
    ...typed,
    ...[path, join(path, 'index')].flatMap((base) => [...EXTENSIONS, ...PLATFORMS].map((end) => base + end)),
  ];
}

/** The targets of the patterns, such as `@/*`, that match: the longest pattern first. */
function mapped(patterns: Record<string, string[]> | undefined, specifier: string): string[] {
  return Object.entries(patterns ?? {})
    .sort(([a], [b]) => b.length - a.length)
    .flatMap(([pattern, targets]) => {
      const [start = '', end] = pattern.split('*');
      if (end === undefined) return pattern === specifier ? targets : [];
      if (!specifier.startsWith(start) || !specifier.endsWith(end)) return [];
      return targets.map((target) =>
        target.replace('*', () => specifier.slice(start.length, specifier.length - end.length)),
      );
    });
}

/** A package's entries often name built files, whose sources lie in `src`. */
function entriesOf({ path, entries }: Manifest, subpath: string): string[] {
  const targets = mapped(entries, subpath).filter((target) => subpath === '.' || target.startsWith('.'));
  const sources = targets.map((target) =>
    target.replace(/^(\.\/)?(dist|lib|build|out)\//, 'src/').replace(/(\.d)?\.[cm]?[jt]s$/, ''),
  );
  return [...targets, ...sources].map((target) => join(dirname(path), target));
}

export function scriptResolver(layout: Layout, configs: Aliases[]): Resolver {
  const configsByFolder = Map.groupBy(configs, ({ folder }) => folder);
  const workspaces = new Map(layout.manifestsOf('npm').map((manifest) => [manifest.name, manifest]));

  function find(targets: string[], names: string[]): Resolution | undefined {
    const path = targets.flatMap(spellingsOf).find(layout.has);
    if (!path) return undefined;
    const declarations = path.replace(/\.([cm]?)js$/, '.d.$1ts');
    return { kind: 'local', paths: [...new Set([path, declarations])].filter(layout.has), names };
  }

  function relative(from: string, specifier: string, names: string[]): Resolution {
    const target = join(dirname(from), specifier).replace(/\/$/, '');
    const isFolder = /(^|\/)\.{0,2}$/.test(specifier);
    const found = find([isFolder ? join(target, 'index') : target], names);
    const isSupplied =
      layout.has(join(target, 'package.json')) || /(^|\/)(\$types|\+types\/)/.test(specifier);
    return (
      found ?? (isSupplied ? PROVIDED : { kind: 'missing', tried: [target, `${target}.ts`, `${target}.js`] })
    );
  }

  function packaged(from: string, specifier: string): Resolution {
    const name = /^(@[^/]+\/)?[^/]*/.exec(specifier)?.[0] ?? specifier;
    const dependencies = layout.manifestsAbove(from, 'npm').flatMap((manifest) => manifest.dependencies);
    const declared = [name, `@types/${name.replace('@', '').replace('/', '__')}`]
      .map((wanted) => dependencies.find((dependency) => dependency.name === wanted && !dependency.indirect))
      .find(Boolean);
    if (BUILT_IN.has(name) || /^_(http|stream|tls)_/.test(name)) return PROVIDED;
    const workspace = workspaces.get(name);
    if (!workspace) return { kind: 'package', name, declared };
    const subpath = `.${specifier.slice(name.length)}`;
    const guesses = ['.', 'src'].map((folder) => join(dirname(workspace.path), folder, subpath));
    // Which file a bundler takes is a guess, so its names are not held against the importer.
    return find([...entriesOf(workspace, subpath), ...guesses], []) ?? PROVIDED;
  }

  function aliased(from: string, specifier: string, names: string[]): Resolution {
    const above = foldersAbove(from).flatMap((folder) => configsByFolder.get(folder) ?? []);
    const [own] = layout.manifestsAbove(from, 'npm');
    const targets = [
      ...above.flatMap(({ paths }) => mapped(paths, specifier)),
      ...(own && specifier.startsWith('#') ? entriesOf(own, specifier) : []),
    ];
    const underBase = above.flatMap(({ baseUrl }) => (baseUrl ? join(baseUrl, specifier) : []));
    const isPackageName = /^(@[\w.-]+\/)?\w/.test(specifier);
    const outside = isPackageName ? packaged(from, specifier) : undefined;
    const isKnown = outside && (outside.kind !== 'package' || outside.declared);
    const found = find(isKnown ? targets : [...targets, ...underBase], names) ?? outside;
    if (found) return found;
    if (targets.length > 0)
      return { kind: 'missing', tried: targets.flatMap((target) => [target, `${target}.ts`]) };
    const source = join(dirname(own?.path ?? '.'), 'src', specifier.slice(2));
    return (/^[@~]\//.test(specifier) ? find([source], []) : undefined) ?? PROVIDED;
  }

  return (from, { specifier: written, names }) => {
    // A query or a loader makes the bundler give something other than the file's exports.
    const specifier = written.replace(/^.*!|\?.*$/g, '');
    const wanted = specifier === written ? names : [];
    if (/^\.\.?(\/|$)/.test(specifier)) return relative(from, specifier, wanted);
    if (/^https?:/.test(specifier)) return { kind: 'package', name: specifier };
    if (specifier.startsWith('npm:')) return packaged(from, specifier.slice(4).replace(/(?<=.)@[^/]*/, ''));
    return /^\w+:/.test(specifier) ? PROVIDED : aliased(from, specifier, wanted);
  };
}
