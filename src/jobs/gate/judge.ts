import { join, relative } from 'pathe';
import { UserError } from '../../domain/errors';
import { describeFinding, type Finding } from '../../domain/finding';
import { isWithin, matcherOf } from '../../domain/paths';
import { describeProblem } from '../../domain/problem';
import type { Project } from '../../domain/project';
import { clip, oneLine } from '../../domain/text';
import { contractsGate } from '../../gates/code/contracts';
import { importRulesGate } from '../../gates/code/import-rules';
import { forbiddenGate, pathsOfRule } from '../../gates/diff/forbidden';
import { byPath } from '../../gates/files';
import type { GateInput, GateOutcome } from '../../gates/gate';
import { miscasedPaths } from '../../gates/letter-case';
import { proseRules } from '../../gates/prose/question';
import { gateInputOf } from '../../run/policy';
import type { Services } from '../../run/services';
import { type Place, placeAt } from '../guardrails/place';
import { type Selection, subjectOf } from './subject';

/** Something to tell about one file of the repository. */
export interface Annotation extends Place {
  message: string;
}

export interface GateReport {
  passed: boolean;
  /** The commit that the change was compared with. */
  base: string;
  /** The files that were judged. */
  files: string[];
  findings: Annotation[];
  /** No faults, but worth a reviewer's eye. */
  warnings: Annotation[];
  /** The rules that apply, yet need a model, a command or a language that Reins does not read. */
  unjudged: string[];
}

function unreadIn(rules: string, { evidence }: GateOutcome): string[] {
  const [, where] = /Did not apply to (.*)/.exec(evidence) ?? [];
  return where ? [`${rules}, for ${where}`] : [];
}

function annotationOf(finding: Finding): Annotation {
  const message = describeFinding(finding).slice(`${finding.location}: `.length);
  return { ...placeAt(finding.location), message };
}

function reviewWarnings({ guardrails }: Project, files: string[]): Annotation[] {
  return guardrails.rules
    .filter(({ kind }) => kind === 'review')
    .flatMap((rule) =>
      files.filter(pathsOfRule(rule)).map((path) => ({
        path,
        message: `FORBIDDEN.md asks for a review of \`${rule.value}\`. ${rule.reason}`.trim(),
      })),
    );
}

function ruleWarnings(project: Project, root: string, notes: string[]): Annotation[] {
  const rules = ['FORBIDDEN.md', 'contracts'].map((path) => relative(root, join(project.folder, path)));
  return notes
    .filter((path) => rules.some((rule) => isWithin(path, rule)))
    .map((path) => ({ path, message: 'The change edits the rules that it is judged by.' }));
}

function unjudgedRules({ policy }: GateInput, files: string[]): string[] {
  const measured = policy.contracts.filter(
    (contract) => contract.coverage !== undefined && files.some(matcherOf(contract.files)),
  );
  return [
    ...proseRules(policy, files).map(
      ({ source, text }) => `${clip(oneLine(text), 160)} (${source}; needs a model)`,
    ),
    ...measured.map(({ path, coverage }) => `Coverage of ${coverage}% (${path}; needs the tests to run)`),
  ];
}

/** A contract that cannot be read must not let a change through. */
function requireContracts({ problems }: Project): void {
  const broken = problems.find(({ path, severity }) => severity !== 'warning' && isWithin(path, 'contracts'));
  if (broken) throw new UserError(describeProblem(broken), 'Correct the contract.');
}

/** Judges anyone's change by FORBIDDEN.md and the contracts. It runs no command of the project, and no model. */
export async function judgeCheckout(
  services: Services,
  project: Project,
  selection: Selection,
): Promise<GateReport> {
  requireContracts(project);
  const { repo, notePaths, credentials } = services;
  const { settings, guardrails, contracts } = project;
  const { base, commit, notes } = await subjectOf(repo, selection, notePaths);
  const policy = { settings, guardrails, contracts, notePaths, hidden: [], locked: [] };
  const input = gateInputOf(services, { base, commit, policy });
  const files = byPath(await repo.changes(base, commit)).map(({ path }) => path);
  const outcomes = await Promise.all([forbiddenGate(input), importRulesGate(input), contractsGate(input)]);
  const broken = outcomes.find(({ verdict }) => verdict === 'error');
  if (broken) throw new UserError(broken.evidence, 'Then check the change again.');
  const findings = outcomes.flatMap((outcome) => outcome.findings).map(annotationOf);
  const unread = [...unreadIn('Import rules', outcomes[1]), ...unreadIn('Contracts', outcomes[2])];
  const miscased = miscasedPaths(await services.code.tree(commit), project).map(
    ({ path, line, message }) => ({
      path: relative(repo.root, join(project.folder, path)),
      line,
      message,
    }),
  );
  return {
    passed: outcomes.every(({ verdict }) => verdict !== 'fail'),
    base,
    files,
    findings: findings.map((finding) => ({ ...finding, message: credentials.mask(finding.message) })),
    warnings: [...reviewWarnings(project, files), ...ruleWarnings(project, repo.root, notes), ...miscased],
    unjudged: files.length === 0 ? [] : [...unjudgedRules(input, files), ...unread],
  };
}
