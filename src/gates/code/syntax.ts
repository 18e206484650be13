import type { FileChange } from '../../domain/change';
import { messageOf } from '../../domain/errors';
import type { Finding } from '../../domain/finding';
import { plural, toText } from '../../domain/text';
import { strictJson } from '../../repo/code/json';
import type { SyntaxFault } from '../../repo/code/outline';
import { LONGEST_SOURCE } from '../../repo/code/parse';
import { isOwnFile, isSource } from '../../repo/code/source-tree';
import type { Repository } from '../../repo/git/repository';
import { advisory, type Gate, hold } from '../gate';
import { changedCode, type ChangedSource, isSample, newIn, notApplied, outcomeOf } from './changed';

const ALLOWS_COMMENTS =
  /\.jsonc$|(^|\/)(\.[^/]+\/.*|\.[^/]+|[jt]sconfig[^/]*|deno|biome|turbo|nx|rush|tslint|typedoc|renovate|devcontainer|api-extractor|cspell|wrangler|[^/]*-configuration)\.json$/;

function jsonFault(path: string, text: string): Finding | undefined {
  try {
    JSON.parse(text);
    return undefined;
  } catch (error) {
    const message = messageOf(error);
    const position = /at position (\d+)/.exec(message)?.[1];
    const location = position ? `${path}:${text.slice(0, Number(position)).split('\n').length}` : path;
    return { location, actual: `Not valid JSON: ${message.replace(/ in JSON at .*|, (\.\.\.)?".*/s, '')}.` };
  }
}

/** A file is held to the strictest reading that it met before. */
async function jsonFindings(repo: Repository, { path, before, after }: FileChange): Promise<Finding[]> {
  const [old, text = ''] = await Promise.all(
    [before, after].map(async (entry) => entry && toText(await repo.readBlob(entry.oid))),
  );
  const readings = ALLOWS_COMMENTS.test(path) ? [strictJson] : [String, strictJson];
  const reading = readings.find((read) => !old?.trim() || !jsonFault(path, read(old)));
  const fault = reading && jsonFault(path, reading(text));
  return fault ? [fault] : [];
}

function newFaults({ path, before, after }: ChangedSource): (SyntaxFault & { path: string })[] {
  const [old, faults] = [before?.syntaxErrors ?? [], after?.syntaxErrors ?? []];
  // Where the parser already stumbled, an edit nearby moves its complaint without adding a fault.
  const isWorse =
    faults.length > old.length ||
    (faults.some(({ certain }) => certain) && !old.some(({ certain }) => certain));
  return isWorse
    ? newIn(faults, old, ({ text, certain }) => `${certain} ${text}`)
        .slice(0, 3)
        .map((fault) => ({ ...fault, path }))
    : [];
}

/** A fault that might be a gap in the grammar is advisory, so valid code is never refused for good. */
export const syntaxGate: Gate = async (input) => {
  const changed = await changedCode(input);
  const kept = changed.changes.filter(({ path, after }) => after && isOwnFile(after) && !isSample(path));
  const json = kept.filter(({ path }) => /\.jsonc?$/.test(path));
  const sources = changed.sources.filter(({ path, after }) => after && !isSample(path));
  const parsed = new Set(sources.map(({ path }) => path));
  const tooLong = kept.filter(({ path, after }) => after && isSource(after) && !parsed.has(path));
  if (json.length + sources.length + tooLong.length === 0) return notApplied(changed);

  const faults = sources.flatMap(newFaults);
  const inJson = (await Promise.all(json.map((change) => jsonFindings(input.repo, change)))).flat();
  const findings = [
    ...faults.map(({ path, line, message }) => ({ location: `${path}:${line}`, actual: message })),
    ...inJson,
  ];
  if (findings.length === 0 && tooLong.length > 0) {
    return hold(
      `Not read, being over ${LONGEST_SOURCE} characters: ${tooLong.map(({ path }) => path).join(', ')}.`,
    );
  }
  const clean = `No new syntax error in ${plural(json.length + sources.length, 'file')}.`;
  const outcome = outcomeOf(changed, findings, { clean, noun: 'syntax error' });
  return inJson.length > 0 || faults.some(({ certain }) => certain) ? outcome : advisory(outcome);
};
