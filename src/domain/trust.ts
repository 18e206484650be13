import * as z from 'zod';
import { UserError } from './errors';

/** One thing that a user approves on one device, by its exact text. */
export const grantSchema = z.object({
  kind: z.enum([
    'repository',
    'no_sandbox',
    'command',
    'setup_cmd',
    'new_dependencies',
    'copy_files',
    'services',
    'agent',
    'remote',
  ]),
  text: z.string(),
});
export type Grant = z.infer<typeof grantSchema>;

const MEANINGS: Record<Grant['kind'], string> = {
  repository: 'work on the repository',
  no_sandbox: 'run model-written code with no sandbox on',
  command: 'run with no sandbox',
  setup_cmd: 'run with network access',
  new_dependencies: 'install the package',
  copy_files: 'give checks the ignored file',
  services: 'let checks reach',
  agent: 'start, with network access and its own login, the agent',
  remote: 'push claims and changes to the remote',
};

export const describeGrant = ({ kind, text }: Grant): string => `${MEANINGS[kind]}: ${text}`;

/** No task's note can ask for it. */
export const isProjectWide = ({ kind }: Grant): boolean =>
  kind !== 'command' && kind !== 'new_dependencies' && kind !== 'agent';

export class TrustError extends UserError {
  constructor(
    readonly missing: Grant[],
    next = `Run \`reins trust${missing.some(({ kind }) => kind === 'no_sandbox') ? ' --no-sandbox' : ''}\` to approve.`,
  ) {
    super(`This device has not yet allowed the project to ${missing.map(describeGrant).join('; ')}.`, next);
  }
}
