import type { Finding, GateResult } from '../domain/finding';
import { complexityGate } from './code/complexity';
import { contractsGate } from './code/contracts';
import { cyclesGate } from './code/cycles';
import { dependenciesGate } from './code/dependencies';
import { duplicatesGate } from './code/duplicates';
import { importRulesGate } from './code/import-rules';
import { secretsGate } from './code/secrets';
import { syntaxGate } from './code/syntax';
import { coverageGate } from './commands/coverage';
import { hiddenGate } from './commands/hidden';
import { integrityGate, mergedIntegrityGate } from './commands/integrity';
import { newTestsGate } from './commands/new-tests';
import { lintGate, testGate, typecheckGate } from './commands/project';
import { recheckGate, verifyGate } from './commands/verify';
import { changeGate } from './diff/change';
import { evasionGate } from './diff/evasion';
import { filtersGate } from './diff/filters';
import { forbiddenGate } from './diff/forbidden';
import { leftoversGate } from './diff/leftovers';
import { linksGate } from './diff/links';
import { markersGate } from './diff/markers';
import { protectedGate } from './diff/protected';
import { scopeGate } from './diff/scope';
import type { Gate, GateInput } from './gate';
import { proseGate } from './prose/prose';
import { asError, distinct, fewOf, resultOf } from './result';

export interface Judgement {
  verdict: 'pass' | 'fail' | 'error';
  results: GateResult[];
  /** What goes back to the model. */
  findings: Finding[];
  /** Every reason why `merge: auto` must wait for a person. */
  holds: string[];
}

interface GateOptions {
  /** `static` runs no command and asks no model. `commands` checks again, on a merged tree, what has passed before. */
  only?: 'static' | 'commands';
  /** Advisory gates that have had their round, and now hold. */
  warned?: string[] | 'all';
  rerunFlakes?: GateInput['rerunFlakes'];
  onStart?: (gate: string) => void | Promise<void>;
  onResult?: (result: GateResult) => void | Promise<void>;
}

/** The gates of a stage all run, so that one round mends all they find. */
type Stage = Record<string, Gate>;

const MAX_FINDINGS = 12;

const STATIC: Stage[] = [
  { change: changeGate },
  {
    scope: scopeGate,
    protected: protectedGate,
    links: linksGate,
    filters: filtersGate,
    markers: markersGate,
    forbidden: forbiddenGate,
    evasion: evasionGate,
    leftovers: leftoversGate,
    syntax: syntaxGate,
    secrets: secretsGate,
    'import-rules': importRulesGate,
    dependencies: dependenciesGate,
    contracts: contractsGate,
    cycles: cyclesGate,
    complexity: complexityGate,
    duplicates: duplicatesGate,
  },
];

const oneByOne = (gates: Stage): Stage[] => Object.entries(gates).map(([name, gate]) => ({ [name]: gate }));

const COMMANDS: Stage[] = [
  { typecheck: typecheckGate, lint: lintGate, verify: verifyGate },
  ...oneByOne({
    test: testGate,
    integrity: integrityGate,
    'new-tests': newTestsGate,
    hidden: hiddenGate,
    coverage: coverageGate,
  }),
];

const PAID: Stage = { prose: proseGate };

const MERGED = oneByOne({
  typecheck: typecheckGate,
  lint: lintGate,
  verify: recheckGate,
  test: testGate,
  integrity: mergedIntegrityGate,
  hidden: hiddenGate,
});

const STAGES = { static: STATIC, commands: MERGED, all: [...STATIC, ...COMMANDS, PAID] };

function judgementOf(results: GateResult[]): Judgement {
  const failed = results
    .filter(({ verdict }) => verdict === 'fail')
    .sort((a, b) => Number(a.advisory ?? false) - Number(b.advisory ?? false));
  // A failure comes first: mending it may also clear what kept another gate from running.
  const otherwise = results.some(({ verdict }) => verdict === 'error') ? 'error' : 'pass';
  const share = Math.max(2, Math.floor(MAX_FINDINGS / failed.length));
  return {
    verdict: failed.length > 0 ? 'fail' : otherwise,
    results,
    // A compiler's error comes from the type check, the linter and the tests alike.
    findings: distinct(failed.flatMap(({ findings }) => fewOf(findings, share))),
    holds: results.filter(({ verdict }) => verdict === 'hold').map(({ evidence }) => evidence),
  };
}

/** An advisory failure keeps no command from running, so that its round also mends what they find. */
function stopsBefore(stage: Stage, { verdict, advisory }: GateResult): boolean {
  return verdict === 'error' || (verdict === 'fail' && (!advisory || stage === PAID));
}

function runGate(name: string, gate: Gate, input: GateInput): Promise<GateResult> {
  // A spent budget or a bad key is the caller's to deal with, and says nothing about the change.
  return resultOf(name, input, () => (gate === proseGate ? gate(input) : gate(input).catch(asError)));
}

/** Judges `base..commit`, cheapest gates first. An abort throws, and so does a failed `ask`. */
export async function runGates(input: GateInput, options: GateOptions = {}): Promise<Judgement> {
  const { warned = [], rerunFlakes = input.rerunFlakes } = options;
  const results: GateResult[] = [];
  for (const stage of STAGES[options.only ?? 'all']) {
    if (results.some((result) => stopsBefore(stage, result))) break;
    for (const [name, gate] of Object.entries(stage)) {
      await options.onStart?.(name);
      const found = await runGate(name, gate, { ...input, rerunFlakes });
      const hadItsRound =
        found.verdict === 'fail' && found.advisory && (warned === 'all' || warned.includes(name));
      const result: GateResult = hadItsRound ? { ...found, verdict: 'hold' } : found;
      results.push(result);
      await options.onResult?.(result);
    }
  }
  return judgementOf(results);
}
