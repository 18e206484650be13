import * as z from 'zod';
import { changeSchema, diffSizeSchema, stackSchema } from './change';
import { event } from './event';
import { findingSchema } from './finding';
import { spendSchema } from './model';

const run = z.string();

export const haltSchema = z.object({
  cause: z.enum([
    'rounds',
    'budget',
    'question',
    'pause',
    'unchanged',
    'stuck',
    'environment',
    'model',
    'note',
    'stopped',
    'conflict',
    'bug',
  ]),
  message: z.string(),
  next: z.string(),
});
export type Halt = z.infer<typeof haltSchema>;

export const STOPPED: Halt = { cause: 'stopped', message: 'You stopped it.', next: 'Run it again to go on.' };

const proofSchema = z.object({
  change: changeSchema,
  stackedOn: stackSchema,
  summary: z.string(),
  size: diffSizeSchema,
  flow: z.string(),
  rounds: z.number(),
  /** Why a person must look, whatever `merge` says. */
  holds: z.array(z.string()),
  /** The task's own check, which changes that land beside it must not break. */
  verifyCmd: z.string().optional(),
  /** A hash of the task, settings, rules, contracts and hidden tests that it passed under. */
  policy: z.string(),
  /** The same for any two changes with the same diff. */
  patchId: z.string(),
  /** A hash of each contract and decision that it rested on, by path. */
  restsOn: z.record(z.string(), z.string()),
});
/** A change that passed every gate. */
export type Proof = z.infer<typeof proofSchema>;

const originSchema = z.object({
  /** The commit on the remote that told of it. */
  stamp: z.string(),
  machine: z.string(),
  /** The path of its log note there. */
  log: z.string().optional(),
});
export type Origin = z.infer<typeof originSchema>;

const pullSchema = z.object({
  url: z.string(),
  remote: z.string(),
  branch: z.string(),
  commit: z.string(),
  open: z.boolean(),
});
export type Pull = z.infer<typeof pullSchema>;

/**
 * A project's queue journal. It is also how processes talk: any of them appends what the user asks for,
 * and the one that holds the lock acts on it.
 */
export const queueEventSchema = z.discriminatedUnion('type', [
  event('queued', {
    run,
    task: z.string(),
    branch: z.string(),
    /** `hand` and `revert` runs judge `seed` as it is, and ask no model. */
    kind: z.enum(['task', 'hand', 'revert']),
    /** Earlier work to go on from. */
    seed: changeSchema.optional(),
    comments: z.array(z.string()),
  }),
  /** Another machine's result. It replaces whatever this device was doing for the task. */
  event('arrived', {
    run,
    task: z.string(),
    branch: z.string(),
    origin: originSchema,
    phase: z.enum(['verified', 'landed', 'halted']),
    /** It is a rollback. */
    undoes: z.boolean(),
    proof: proofSchema.optional(),
    halt: haltSchema.optional(),
  }),
  /** Another machine is at work on the task, or no longer is. */
  event('claimed', { run, by: z.string().optional() }),
  event('pull', { run, pull: pullSchema }),
  /** The note of this run's task has got another id, and takes the task's runs with it. */
  event('renamed', { run, task: z.string() }),
  event('started', { run }),
  /** Back to the queue as it is: its process is ending, or the queue has paused. */
  event('interrupted', { run }),
  event('verified', { run, proof: proofSchema }),
  event('approved', { run, commit: z.string(), by: z.enum(['user', 'auto']) }),
  /** Approved, but it cannot land just now. */
  event('held', { run, reason: z.string() }),
  /** Back to the queue, to be rebuilt on a new base. Its findings, if any, go to the model. */
  event('returned', { run, reason: z.string(), findings: z.array(findingSchema) }),
  event('landing', {
    branch: z.string(),
    /** Absent for a branch with no commits. */
    from: z.string().optional(),
    to: z.string(),
    runs: z.array(z.object({ run, commit: z.string() })),
  }),
  event('landing-ended', { landed: z.boolean(), notices: z.array(z.string()) }),
  /** Its change reached the branch by another way, such as a pull request. */
  event('merged', { run, commit: z.string() }),
  event('halted', { run, halt: haltSchema, change: changeSchema.optional() }),
  /** A halted run goes on where it stopped. */
  event('continued', { run }),
  event('rejected', { run, reason: z.string() }),
  event('stop', { run }),
  event('remark', { run, text: z.string() }),
  /** The run's notes now show this version of it. */
  event('noted', { run, version: z.number(), log: z.string().optional() }),
  event('paused', { reason: z.string(), next: z.string() }),
  event('resumed', {}),
  /** A request's worst case, which stands until `spent` replaces it. */
  event('reserved', {
    request: z.string(),
    run: run.optional(),
    task: z.string().optional(),
    model: z.string(),
    purpose: z.string(),
    spend: spendSchema,
  }),
  event('spent', { request: z.string(), spend: spendSchema }),
]);
export type QueueEvent = z.infer<typeof queueEventSchema>;
