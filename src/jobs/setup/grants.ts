import type { Project } from '../../domain/project';
import type { ScannedTask } from '../../domain/task';
import type { Grant } from '../../domain/trust';
import { isAgent } from '../../run/model-choice';
import { machineName } from '../../system/machine';

const grants = (kind: Grant['kind'], texts: (string | undefined)[]): Grant[] =>
  texts.flatMap((text) => (text ? { kind, text } : []));

function commandsOf({ settings, flows }: Project, tasks: ScannedTask[]): (string | undefined)[] {
  const { typecheckCmd, lintCmd, testCmd, coverageCmd, integrationCmd } = settings;
  const steps = flows.flatMap((flow) => flow.steps);
  return [
    ...[typecheckCmd, lintCmd, testCmd, coverageCmd, integrationCmd],
    ...tasks.flatMap(({ verifyCmd, hiddenCmd, changeCmd }) => [verifyCmd, hiddenCmd, changeCmd]),
    ...steps.flatMap(({ command, checks }) => [
      command,
      ...checks.map((check) => ('command' in check ? check.command : undefined)),
    ]),
  ];
}

/** The consent that Reins needs before it runs anything in the repository, even git. */
export function basicGrants(root: string, sandboxed: boolean): Grant[] {
  return [...grants('repository', [root]), ...grants('no_sandbox', sandboxed ? [] : [machineName()])];
}

/** Whatever runs outside the sandbox or with network, by its text. */
export function grantsFor(project: Project, tasks: ScannedTask[], sandboxed: boolean): Grant[] {
  const { setupCmd, copyFiles, services, remote, model, modelLight, modelStrong, modelFallback } =
    project.settings;
  const packages = tasks.flatMap(({ newDependencies }) => newDependencies);
  const models = [model, modelLight, modelStrong, modelFallback, ...tasks.map((task) => task.model)];
  return [
    ...grants('setup_cmd', [setupCmd]),
    ...grants('copy_files', copyFiles),
    ...grants('services', services),
    ...grants('remote', [remote]),
    ...grants(
      'new_dependencies',
      packages.map(({ name, range }) => (range ? `${name}@${range}` : name)),
    ),
    ...grants(
      'agent',
      models.filter((name) => name && isAgent(name)),
    ),
    ...grants('command', sandboxed ? [] : commandsOf(project, tasks)),
  ];
}
