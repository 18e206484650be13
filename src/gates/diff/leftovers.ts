import type { FileDiff } from '../../domain/change';
import type { Finding } from '../../domain/finding';
import { cleanPath, isTestPath } from '../../domain/paths';
import { isProductCode, listOf } from '../files';
import { advisory, fail, type Gate, hold, pass } from '../gate';
import { type NewLine, newLines, placeOf } from './new-lines';
import { isPlaceholder } from './placeholder';

const SCRATCH_FILE = /\.(bak|orig|rej|swp|tmp|log|pyc)$|~$/;
const DEBUGGING = /^\s*(debugger;?$|breakpoint\(\)|(import i?pdb; *)?i?pdb\.set_trace\()|^[^"'/]*\bdbg!\(/;
const STUB =
  /\b(todo|unimplemented)!\(|\braise NotImplementedError\b|\b(throw|panic|errors\.New|Errorf)\b.{0,30}["'`].{0,20}\b([nN]ot (yet )?implemented|[uU]nimplemented|TODO)\b|(\/\/|#|\/\*)\s*(TODO|FIXME)\b/;

/** Such as an editor's backup, or the program that `go build` leaves beside its source. */
function isStray({ path, before, after, binary }: FileDiff): boolean {
  return !before && !isTestPath(path) && (SCRATCH_FILE.test(path) || (binary && after?.mode === '100755'));
}

function faultsIn(line: NewLine, shortened: Set<string>): Finding[] {
  const location = placeOf(line);
  if (DEBUGGING.test(line.text)) return [{ location, actual: 'Left from debugging.', hint: 'Remove it.' }];
  return shortened.has(line.path) && isPlaceholder(line.text.trim())
    ? [{ location, actual: 'A remark stands where code was.', hint: 'Put that code back.' }]
    : [];
}

/** Finds what shows that the work is not finished. A stub may be meant, so it costs no round: a person decides. */
export const leftoversGate: Gate = async (input) => {
  const files = await input.repo.diff(input.base, input.commit);
  const lines = await newLines(input, isProductCode);
  const askedFor = input.policy.task?.allowedFiles?.map(cleanPath) ?? [];
  const shortened = new Set(
    files.filter(({ hunks }) => hunks.flat().some(({ kind }) => kind === 'removed')).map(({ path }) => path),
  );
  const findings = [
    ...files
      .filter((file) => isStray(file) && !askedFor.includes(file.path))
      .map(({ path }) => ({
        location: path,
        actual: 'A scratch file or a build’s output.',
        hint: 'Delete it.',
      })),
    ...lines.flatMap((line) => faultsIn(line, shortened)),
  ];
  const stubs = lines.filter(({ text }) => STUB.test(text)).map(placeOf);
  const undone = stubs.length > 0 ? `Leaves a stub or a TODO: ${listOf(stubs)}.` : '';
  if (findings.length === 0) return undone ? hold(undone) : pass('No stub or scratch work is left.');
  const places = listOf(findings.map(({ location }) => location));
  return advisory(fail(`Leaves scratch work: ${places}. ${undone}`, findings));
};
