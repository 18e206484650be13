import { shortCommit } from '../../domain/change';
import { messageOf, UserError } from '../../domain/errors';
import { randomId } from '../../domain/hash';
import { describeProblem } from '../../domain/problem';
import type { Project } from '../../domain/project';
import { plural } from '../../domain/text';
import { readOutput } from '../../gates/output/read';
import { probeSandbox } from '../../repo/sandbox/probe';
import { ModelClient } from '../../run/client/model-client';
import { isAgent, noModel, requireKey } from '../../run/model-choice';
import type { ProjectAccess, Services } from '../../run/services';
import { RunJournal } from '../../state/run-journal';
import { remove } from '../../system/files';
import { branchTip } from '../queue/branch';
import { repositoryRoot } from './admission';
import type { Checkup } from './checkup';
import { detectedKeys } from './init';

type Outcome = Omit<Checkup, 'name'>;

const ok = (detail: string): Outcome => ({ state: 'ok', detail });

const PATH_HINT =
  'Install it, or correct the command. Obsidian starts with a short PATH: add the folder in the settings.';

function examineNotes({ problems, tasks }: Project): Outcome {
  const [first] = problems.filter(({ severity }) => severity !== 'warning');
  if (!first) return ok(plural(tasks.length, 'task'));
  return { state: 'failed', detail: describeProblem(first), remedy: '`reins check` lists every problem.' };
}

async function examineSandbox({ env, places }: ProjectAccess): Promise<Outcome> {
  const probe = await probeSandbox(env, places.home);
  return probe.works
    ? ok(`${probe.kind} held against decoys`)
    : { state: 'warning', detail: probe.reason, remedy: probe.remedy };
}

async function examineCommand(services: Services, command: string): Promise<Outcome> {
  const { code, output, timedOut } = await services.workspaces.use(
    await branchTip(services),
    'check',
    (workspace) => workspace.run(command),
  );
  if (code === 0) return ok(`${command} passes`);
  if (timedOut)
    return {
      state: 'failed',
      detail: `${command} timed out`,
      remedy: 'Turn off watch mode, or raise `command_timeout`.',
    };
  const { cannotRun, findings } = readOutput(services.credentials.mask(output), code);
  if (cannotRun) return { state: 'failed', detail: `${command} cannot run: ${cannotRun}`, remedy: PATH_HINT };
  const detail = `${command} runs, and fails now: ${findings[0]?.location ?? `exit code ${code}`}`;
  const remedy =
    'Only new failures count against a task. If it stops at its first failure, as `a && b` does, changes are held until it passes.';
  return { state: 'warning', detail, remedy };
}

async function examineModel(access: ProjectAccess, { settings }: Project, model: string): Promise<Outcome> {
  await requireKey(access.credentials, model);
  const path = access.places.run(`doctor-${randomId()}`);
  const journal = new RunJournal(path, access.credentials.mask);
  const client = new ModelClient({
    access,
    journal,
    settings: { ...settings, modelFallback: undefined },
    tokenBudget: 2000,
    impatient: true,
  });
  await client
    .asker(model, 'doctor')('This is a connection test.', 'Answer with the word OK.')
    .finally(() => remove(path));
  return ok(`${model} answers, with a window of ${(await access.profiles.known(model)).window} tokens`);
}

async function examineAgent(services: Services, model: string): Promise<Outcome> {
  const { tryAgent } = await import('../../run/acp/trial');
  return ok(await tryAgent(services, model, await branchTip(services)));
}

/** Really tries git, the sandbox, the commands and the model, and says how to mend each. */
export async function examine(
  access: ProjectAccess,
  connect: () => Promise<Services>,
  onResult?: (checkup: Checkup) => void,
): Promise<Checkup[]> {
  const checkups: Checkup[] = [];
  async function attempt(name: string, trial: () => Promise<Outcome> | Outcome): Promise<boolean> {
    const failure = (error: unknown): Outcome => ({
      state: 'failed',
      detail: messageOf(error),
      remedy: error instanceof UserError ? error.next : undefined,
    });
    const checkup = { name, ...(await Promise.resolve().then(trial).catch(failure)) };
    checkups.push(checkup);
    onResult?.(checkup);
    return checkup.state !== 'failed';
  }

  const project = await access.vault.load();
  const { settings } = project;
  await attempt('notes', () => examineNotes(project));
  await attempt('sandbox', () => examineSandbox(access));
  const connected = await attempt('git', async () => {
    const services = await connect();
    return ok(`${services.repo.root} is at ${shortCommit(await branchTip(services))}`);
  });
  if (connected) {
    const detected = await detectedKeys(await repositoryRoot(access, project));
    const commands = {
      typecheck_cmd: settings.typecheckCmd,
      lint_cmd: settings.lintCmd,
      test_cmd: settings.testCmd,
    };
    for (const [key, command] of Object.entries(commands)) {
      const offer: Outcome = {
        state: 'warning',
        detail: 'not set',
        remedy: `Add \`${key}: ${detected[key]}\` to REINS.md.`,
      };
      if (command ?? detected[key])
        await attempt(key, async () => (command ? examineCommand(await connect(), command) : offer));
    }
  }
  const models = [
    ...new Set([settings.model, settings.modelLight, settings.modelStrong, settings.modelFallback]),
  ];
  if (!settings.model) await attempt('model', () => Promise.reject(noModel()));
  for (const model of models)
    if (model && connected)
      await attempt('model', async () =>
        isAgent(model) ? examineAgent(await connect(), model) : examineModel(access, project, model),
      );
  return checkups;
}
