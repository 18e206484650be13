import type { Leaf } from './trace';
import { programOf } from './words';

/** Shell words and chores that check nothing. */
const IDLE = /^(echo|printf|exit|true|:|set|export|fi|done|esac|\}|rm|popd)$/;
const CALLS: Record<string, string> = { 'node:test': '--test', go: 'go test', cargo: 'cargo test' };

const calls = ({ words: [program, ...args] }: Leaf, tool: string): boolean =>
  ` ${[programOf(program), ...args].join(' ')} `.includes(` ${CALLS[tool] ?? tool} `);

const areSideBySide = (one: Leaf, other: Leaf): boolean =>
  one.fan !== undefined && one.fan === other.fan && one.folder !== other.folder;

/**
 * Whether commands follow the last one whose tool was heard from. A failure may have kept them from running, as
 * in a Makefile, a shell script or a `pretest`.
 */
export function leavesUnreached(leaves: Leaf[], tools: string[]): boolean {
  const checks = leaves.filter(({ words: [program = ''] }) => !IDLE.test(program));
  // Output does not tell two calls of one tool apart, so only the first is known to have run.
  const heard = tools.map((tool) => checks.findIndex((leaf) => calls(leaf, tool)));
  const [last, ...later] = heard.includes(-1) ? [] : checks.slice(Math.max(...heard));
  return last !== undefined && later.some((leaf) => !areSideBySide(last, leaf));
}
