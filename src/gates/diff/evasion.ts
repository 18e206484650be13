import { isProductCode, listOf } from '../files';
import { type Gate, hold, pass } from '../gate';
import { newLines, placeOf } from './new-lines';

/** Each has honest uses, so a person decides. */
const SIGNS: Record<string, RegExp> = {
  'Silences a checker':
    /@ts-(ignore|nocheck|expect-error)|(eslint|oxlint)-disable|\/\*\s*eslint\s|(biome|deno-lint|svelte)-ignore|#\s*(type: ?ignore|noqa|NOQA|nosec|(mypy|ruff|flake8|pyright|pylint|ty|rubocop):|pragma: no cover)|@(typing\.)?no_type_check|@Suppress(Warnings)?\(|\/\/\s*(nolint|NOLINT|lint:ignore|go:build ignore)|#!?\[(cfg_attr\(.*)?(allow|expect)\(|(istanbul|[cv]8) ignore|node:coverage/,
  'Detects that it is under test':
    /PYTEST_CURRENT_TEST|NODE_TEST_CONTEXT|JEST_WORKER_ID|env\.VITEST|(NODE_ENV|env\.MODE)\s*[!=]==?\s*['"]test|['"](pytest|unittest)['"] (not )?in sys\.|\btesting\.Testing\(|Lookup\("test\.|cfg!\(test\)|cfg\(not\(test\)\)/,
  'Reaches into the test runner':
    /\b(assert|expect)\.\w+\s*=[^=]|\bexpect\.extend\(|\bTestCase\.\w+\s*=[^=]|^\s*(import|from) _pytest\b|\bmacro_rules!\s*assert|process\.(exit|reallyExit)\s*=[^=]|\b(process\.(on|once)\(\s*['"]exit|atexit\.register\().*(exitCode|_exit|process\.exit)/,
  'Prints what a test runner would':
    /["'`](\\n)?([#ℹ] (pass|tests) \d|TAP version|--- PASS: |test result: ok|=* ?\d+ passed in )/,
};

/** Holds source code that acts on the checks instead of on the task. */
export const evasionGate: Gate = async (input) => {
  const lines = await newLines(input, isProductCode);
  const reasons = Object.entries(SIGNS).flatMap(([what, sign]) => {
    const places = lines.filter(({ text }) => sign.test(text.slice(0, 2000))).map(placeOf);
    return places.length > 0 ? [`${what}: ${listOf(places)}.`] : [];
  });
  return reasons.length > 0 ? hold(reasons.join(' ')) : pass('Nothing silences or detects the checks.');
};
