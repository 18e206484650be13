import type { Finding } from '../../domain/finding';
import { isGlob, matcherOf, type PathMatcher } from '../../domain/paths';
import type { Rule } from '../../domain/project';
import { plural } from '../../domain/text';
import type { FileOutline, Import } from '../../repo/code/outline';
import { type SourceTree, targetsOf } from '../../repo/code/source-tree';
import { type Gate, skipped } from '../gate';
import { changedCode, type ChangedSource, newIn, notApplied, outcomeOf } from './changed';

/** One forbidden name that a file takes. `key` is the same wherever the import stands. */
interface ForbiddenImport {
  key: string;
  finding: Finding;
}

/** `node:fs`, `os.path` and `serde_json::Value` in one form, so that a rule also covers what lies below it. */
const asPath = (name: string): string =>
  name
    .replace(/^node:/, '')
    .replace(/::|\./g, '/')
    .replaceAll('-', '_')
    .toLowerCase();

function bansOf({ value }: Rule): { isBanned: PathMatcher; isBannedFile: PathMatcher } {
  return {
    isBanned: matcherOf([asPath(value)]),
    isBannedFile: matcherOf(value.includes('/') ? [value, `${value}.*`] : []),
  };
}

/**
 * The words, in any letter case, that a file must hold to break an `import` rule. There are none where an import
 * need not spell what is banned: a file through an alias, or `PyYAML` as `yaml`.
 */
export function wordsOfBreach({ layout }: SourceTree, rule: Rule): string[] {
  const { isBanned, isBannedFile } = bansOf(rule);
  const renamed = layout.manifests.flatMap(({ ecosystem, dependencies }) =>
    dependencies.filter(
      ({ name }) => ecosystem === 'python' || ecosystem === 'cargo' || name.startsWith('@types/'),
    ),
  );
  if (
    isGlob(rule.value) ||
    layout.paths.some(isBannedFile) ||
    renamed.some(({ name }) => isBanned(asPath(name)))
  )
    return [];
  return asPath(rule.value)
    .split(/[^a-z\d]+/)
    .filter((word) => word !== '' && word !== 'default');
}

/** The imports of a file that an `import` rule forbids: by package, module, imported name or local path. */
export function forbiddenImports(
  tree: SourceTree,
  path: string,
  outline: FileOutline,
  rule: Rule,
): ForbiddenImport[] {
  if (rule.within && !matcherOf([rule.within])(path)) return [];
  const { isBanned, isBannedFile } = bansOf(rule);
  const bannedNames = (request: Import): string[] => {
    const { specifier, names } = request;
    const resolution = tree.resolve(path, request);
    const declared = resolution.kind === 'package' ? resolution.declared?.name : undefined;
    const modules = specifier.startsWith('.') ? [] : [specifier, declared ?? specifier].map(asPath);
    const isPath = !isBannedFile(path) && targetsOf(resolution).some(isBannedFile);
    if (isPath || modules.some(isBanned)) return names.length > 0 ? names : [''];
    return names.filter((name) => modules.some((module) => isBanned(`${module}/${asPath(name)}`)));
  };
  return outline.imports.flatMap((request) => {
    const actual = `Imports ${request.specifier}, and FORBIDDEN.md bans ${rule.value}.`;
    const finding = { location: `${path}:${request.line}`, actual, hint: rule.reason || undefined };
    return bannedNames(request).map((name) => ({
      key: `${request.specifier.replace(/^[./]+/, '')} ${name}`,
      finding,
    }));
  });
}

/** An import that left one file and entered another has only moved. */
function newBreaches(base: SourceTree, tree: SourceTree, sources: ChangedSource[], rule: Rule): Finding[] {
  const keyOf = ({ key }: ForbiddenImport): string => key;
  const files = sources.map(({ path, oldPath = path, before, after }) => ({
    old: before ? forbiddenImports(base, oldPath, before, rule) : [],
    now: after ? forbiddenImports(tree, path, after, rule) : [],
  }));
  const gained = files.flatMap(({ old, now }) => newIn(now, old, keyOf));
  const lost = files.flatMap(({ old, now }) => newIn(old, now, keyOf));
  return [...new Set(newIn(gained, lost, keyOf).map(({ finding }) => finding))];
}

export const importRulesGate: Gate = async (input) => {
  const rules = input.policy.guardrails.rules.filter(({ kind }) => kind === 'import');
  if (rules.length === 0) return skipped('FORBIDDEN.md has no import rule.');
  const changed = await changedCode(input);
  if (changed.sources.length === 0) return notApplied(changed);
  const [base, tree] = await Promise.all([input.code.tree(input.base), input.code.tree(input.commit)]);
  const broken = rules
    .map((rule) => ({ rule, findings: newBreaches(base, tree, changed.sources, rule) }))
    .filter(({ findings }) => findings.length > 0);
  const words = { clean: `${plural(rules.length, 'import rule')} kept.`, noun: 'forbidden import' };
  const outcome = outcomeOf(
    changed,
    broken.flatMap(({ findings }) => findings),
    words,
  );
  return broken.length > 0 ? { ...outcome, rules: broken.map(({ rule }) => rule.value) } : outcome;
};
