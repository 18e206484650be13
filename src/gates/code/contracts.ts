import type { Finding } from '../../domain/finding';
import type { Contract } from '../../domain/project';
import { isManifest } from '../../repo/code/manifests/read';
import { languageOf } from '../../repo/code/parse';
import type { SourceTree } from '../../repo/code/source-tree';
import { error, type Gate, type GateInput, skipped } from '../gate';
import { type ChangedCode, changedCode, newIn, outcomeOf } from './changed';
import { tooComplex } from './complexity';
import { contractBreaches, coveredBy } from './contract-breaches';
import { functionsIn, type Lineage, lineagesOf } from './lineage';

const isNamed = ({ policy }: GateInput, { path }: Contract): boolean =>
  !!policy.task?.contracts.includes(path);

function isTouched({ changes }: ChangedCode, contract: Contract): boolean {
  const covers = coveredBy(contract);
  return changes.some(
    ({ path, before }) =>
      covers(path) || covers(before?.path ?? path) || (contract.dependencies && isManifest(path)),
  );
}

/** False if its files are all in other languages. One whose files do not exist yet still binds. */
function isReadable(tree: SourceTree, contract: Contract): boolean {
  const present = tree.layout.paths.filter(coveredBy(contract));
  const awaited = contract.files.some((entry) => languageOf(entry) ?? !/\.\w+$/.test(entry));
  return contract.files.some(languageOf) || present.some(languageOf) || (present.length === 0 && awaited);
}

async function judgedFunctions(
  input: GateInput,
  tree: SourceTree,
  changed: ChangedCode,
  contract: Contract,
): Promise<Lineage[]> {
  const covers = coveredBy(contract);
  if (!isNamed(input, contract)) return lineagesOf(changed.sources).filter(({ now }) => covers(now.path));
  const outlines = await tree.outlines([...tree.sources.keys()].filter(covers));
  return [...outlines].flatMap(([path, outline]) => functionsIn(path, outline)).map((now) => ({ now }));
}

/** A contract that the task names must hold wholly. Of any other, only new breaches count. */
async function judge(
  input: GateInput,
  tree: SourceTree,
  changed: ChangedCode,
  contract: Contract,
): Promise<Finding[] | string> {
  const breaches = await contractBreaches(input.code, input.commit, contract);
  if ('unreadable' in breaches) return `${contract.path}:${breaches.unreadable}`;
  const isCompared = breaches.length > 0 && !isNamed(input, contract);
  const old = isCompared ? await contractBreaches(input.code, input.base, contract) : [];
  const limit = contract.maxComplexity;
  const complex =
    limit === undefined
      ? []
      : tooComplex(await judgedFunctions(input, tree, changed, contract), (was) => Math.max(limit, was));
  return [
    ...newIn(breaches, 'unreadable' in old ? [] : old, ({ key }) => key).map(({ finding }) => finding),
    ...complex,
  ];
}

export const contractsGate: Gate = async (input) => {
  const changed = await changedCode(input);
  const applying = input.policy.contracts.filter(
    (contract) => isNamed(input, contract) || isTouched(changed, contract),
  );
  if (applying.length === 0) return skipped('No contract applies.');
  const tree = await input.code.tree(input.commit);
  const contracts = applying.filter((contract) => isReadable(tree, contract));
  const list = (some: Contract[]): string => some.map(({ path }) => path).join(', ');
  if (contracts.length === 0)
    return skipped(`Did not apply to ${list(applying)}: no files in a language that Reins reads.`);

  const judged = await Promise.all(contracts.map((contract) => judge(input, tree, changed, contract)));
  const unreadable = judged.find((result) => typeof result === 'string');
  if (unreadable) return error(`${unreadable}: this code block does not parse. Correct the contract.`);
  const findings = judged.flatMap((result) => (typeof result === 'string' ? [] : result));
  return outcomeOf(changed, findings, { clean: `Keeps to ${list(contracts)}.`, noun: 'contract fault' });
};
