import type { Code, Nodes } from 'mdast';
import type { Problem } from '../../domain/problem';
import type { Contract } from '../../domain/project';
import { count, percent } from './amounts';
import { Keys } from './keys';
import { noteName } from './links';
import { linesOf, titleOf } from './markdown';
import { keyShape } from './near-miss';
import { Note } from './note';
import { markdownTree } from './sections';
import { packages, paths, text as oneValue } from './values';

const contractKeys = new Keys(
  { title: oneValue, files: paths, dependencies: packages, coverage: percent, max_complexity: count },
  {
    mistakes: {
      files: 'path,paths,allowed_files',
      dependencies: 'deps,dependency',
      max_complexity: 'complexity',
    },
    guards: ['files', 'max_complexity'],
  },
);

function codeBlocks(node: Nodes): Code[] {
  if (node.type === 'code') return [node];
  return 'children' in node ? node.children.flatMap(codeBlocks) : [];
}

/** A contract with `status: draft` binds nothing, so its faults stop no other work. */
export async function parseContract(
  path: string,
  text: string,
): Promise<{ contract: Contract; isDraft: boolean; problems: Problem[] }> {
  const note = new Note(path, text, 'fatal');
  const readable = note.problems.length === 0;
  const { values } = contractKeys.read(note);
  const lines = linesOf(note);
  if (readable) contractKeys.reportStrays(note, lines, values);
  const declarations = codeBlocks(await markdownTree(note.body))
    .map(({ lang, value, position }) => ({ lang, code: value, index: (position?.start.line ?? 1) - 1 }))
    .filter(({ index }) => /```|~~~/.test(lines[index]?.text ?? ''))
    .map(({ lang, code, index }) => ({
      language: lang?.toLowerCase() ?? '',
      code,
      line: note.bodyLine + index,
    }));
  const files = values.files ?? [];
  if (files.length === 0 && declarations.length > 0 && note.problems.length === 0) {
    note.error(1, 'This contract declares code but names no file. Add `files: [path]` to its front matter.');
  }
  const prose = lines.filter(({ code }) => !code);
  const hasProse = prose.some((line) => !line.heading && /[\p{L}\p{N}]/u.test(line.text));
  const contract = {
    path,
    title: values.title ?? titleOf(lines) ?? noteName(path),
    text: note.body.trim(),
    files,
    dependencies: values.dependencies,
    coverage: values.coverage,
    maxComplexity: values.max_complexity,
    declarations,
    prose: hasProse
      ? prose
          .map((line) => line.text)
          .join('\n')
          .trim()
      : '',
  };
  const isDraft = note.fields.some(
    ({ key, value }) =>
      keyShape(key) === 'status' &&
      [value].flat().some((typed) => typeof typed === 'string' && /^(draft|草稿)$/.test(keyShape(typed))),
  );
  const problems = note.problems.map((problem): Problem =>
    isDraft && problem.severity === 'fatal' ? { ...problem, severity: 'error' } : problem,
  );
  return { contract, isDraft, problems };
}
