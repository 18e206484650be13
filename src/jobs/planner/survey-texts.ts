import { headed } from '../../context/instructions';
import { isObject, parseJson } from '../../domain/json';
import type { CodeSymbol } from '../../repo/code/outline';
import type { Goal, Ground } from './ground';

export function goalText({ text, split }: Goal): string {
  if (!split) return headed('Goal', text);
  const { task, trouble } = split;
  const terms = [
    'This task was too much for one run. Plan smaller tasks that come before it, from the code as it is shown.',
    `The task itself then runs again, last, with its own check (${task.verifyCmd ?? 'the tests'}). So leave it one small step, such as connecting the parts, and say which in the summary.`,
    task.allowedFiles && `Apart from new tests, the parts may change only: ${task.allowedFiles.join(', ')}`,
    trouble && `Why it stopped: ${trouble}`,
  ];
  return [headed('Task to split', text), headed('Goal', terms.filter(Boolean).join('\n'))].join('\n\n');
}

export function commandsText({ project: { settings } }: Ground): string {
  const { testCmd: test, typecheckCmd: typecheck, lintCmd: lint, protectedFiles } = settings;
  const known = Object.entries({ test, typecheck, lint, 'also protected': protectedFiles.join(', ') });
  return known.flatMap(([name, value]) => (value ? `${name}: ${value}` : [])).join('\n');
}

/** Of a package.json, what says how code is written and run. */
export function manifestDigest(path: string, text: string): string {
  const manifest = path === 'package.json' && parseJson(text);
  if (!isObject(manifest)) return text;
  const { type, scripts, dependencies, devDependencies } = manifest;
  const packages = [dependencies, devDependencies].flatMap((some) =>
    isObject(some) ? Object.keys(some) : [],
  );
  const checks = Object.entries(isObject(scripts) ? scripts : {}).filter(([name]) =>
    /test|check|lint/.test(name),
  );
  return JSON.stringify({ type, scripts: Object.fromEntries(checks), packages: packages.join(' ') });
}

/** Functions by their signatures, and types with the names of their methods, wherever the type is declared. */
export function exportsIn(symbols: CodeSymbol[]): string[] {
  const exported = symbols.filter(({ exported, kind }) => exported && kind !== 'field');
  const byOwner = Map.groupBy(exported, ({ parent }) => parent ?? '');
  return [...byOwner].flatMap(([owner, own]) =>
    owner
      ? `${owner} { ${[...new Set(own.map(({ name }) => name))].join('; ')} }`
      : own
          .filter(({ name }) => !byOwner.has(name))
          .map(({ kind, name, signature }) =>
            kind === 'function' ? signature.replace(/^export /, '') : name,
          ),
  );
}
