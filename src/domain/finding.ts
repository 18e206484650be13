import * as z from 'zod';

export const findingSchema = z.object({
  /** `path:line`, a path, a test's name or a command. */
  location: z.string(),
  expected: z.string().optional(),
  actual: z.string(),
  hint: z.string().optional(),
});
export type Finding = z.infer<typeof findingSchema>;

/** `hold` is sound but needs a person; `skipped` did not apply; `error` could not run, and never passes. */
const verdictSchema = z.enum(['pass', 'fail', 'hold', 'skipped', 'error']);
export type Verdict = z.infer<typeof verdictSchema>;

export const gateResultSchema = z.object({
  gate: z.string(),
  verdict: verdictSchema,
  /** One line for a person: what was seen, or why the gate held, was skipped or could not run. */
  evidence: z.string(),
  /** What the same check showed on the base. */
  before: z.string().optional(),
  /** The only part that a model may see. */
  findings: z.array(findingSchema),
  /** A failure that goes back for one round, and then only holds the change for review. */
  advisory: z.boolean().optional(),
  /** The FORBIDDEN.md rules that fired, by their `value`. */
  rules: z.array(z.string()).optional(),
  flaky: z.boolean().optional(),
  /** The file with the command's capped output. Never set for hidden tests. */
  outputFile: z.string().optional(),
  ms: z.number().optional(),
});
export type GateResult = z.infer<typeof gateResultSchema>;

export function describeFinding({ location, expected, actual, hint }: Finding): string {
  const wanted = expected === undefined ? '' : ` (expected: ${expected})`;
  return `${location}: ${actual}${wanted}${hint ? ` ${hint}` : ''}`;
}
