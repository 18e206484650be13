import { join, relative } from 'pathe';
import { UserError } from '../../domain/errors';
import type { Settings } from '../../domain/settings';
import { isLocal, parseModel } from '../../models/providers';
import type { ProjectAccess } from '../../run/services';
import { createFile } from '../../system/files';
import { repositoryRoot, requireSound } from '../setup/admission';

const PATH = '.github/workflows/reins.yml';
const REMOTE = 'origin';

export interface Workflow {
  path: string;
  /** The names of the repository secrets that it reads. */
  secrets: string[];
  /** `remote` was added to REINS.md. */
  joinedTeam: boolean;
}

const expression = (text: string): string => `\${{ ${text} }}`;

const SET_UP = `      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 26
      - name: Install the sandbox
        run: |
          sudo apt-get update
          sudo apt-get install --yes bubblewrap
          sudo sysctl --ignore kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install Reins
        env:
          REINS_PACKAGE: ${expression('vars.REINS_PACKAGE')}
        run: npm install --global "\${REINS_PACKAGE:?Set this repository variable to a path or address of the Reins tarball}"
      - name: Trust the project as it is committed
        run: reins trust --vault "$REINS_VAULT"`;

function workflowText(vault: string, secrets: string[]): string {
  const keys = secrets.map((name) => `\n          ${name}: ${expression(`secrets.${name}`)}`).join('');
  return `name: Reins

# It spends money, so it starts by hand. Add a schedule to work through the tasks unattended.
on: workflow_dispatch

permissions:
  contents: write

defaults:
  run:
    shell: bash

env:
  REINS_VAULT: ${JSON.stringify(vault)}

jobs:
  ready:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    outputs:
      tasks: ${expression('steps.list.outputs.tasks')}
    steps:
${SET_UP}
      - name: List the ready tasks
        id: list
        run: |
          reins sync --vault "$REINS_VAULT"
          tasks=$(reins list --ready --json --vault "$REINS_VAULT" | jq --compact-output '[.tasks[].id][:256]')
          echo "tasks=$tasks" >> "$GITHUB_OUTPUT"

  run:
    needs: ready
    if: needs.ready.outputs.tasks != '[]'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      max-parallel: 4
      matrix:
        task: ${expression('fromJSON(needs.ready.outputs.tasks)')}
    steps:
${SET_UP}
      - name: Run the task
        env:
          TASK: ${expression('matrix.task')}${keys}
        run: reins run --vault "$REINS_VAULT" -- "$TASK"
`;
}

function secretsOf({ model, modelLight, modelStrong, modelFallback }: Settings): string[] {
  const providers = [model, modelLight, modelStrong, modelFallback].flatMap((name) =>
    name ? parseModel(name).provider : [],
  );
  if (!model || providers.includes('agent'))
    throw new UserError(
      'A runner needs a model that it can reach with a key.',
      'Set `model` in REINS.md to such a one.',
    );
  return [...new Set(providers)].map(
    (provider) => `${provider.toUpperCase()}_${isLocal(provider) ? 'BASE_URL' : 'API_KEY'}`,
  );
}

/** Writes a GitHub Actions workflow that gives each ready task a runner. It overwrites nothing. */
export async function writeWorkflow(access: ProjectAccess): Promise<Workflow> {
  const project = await access.vault.load();
  requireSound(project);
  const root = await repositoryRoot(access, project);
  const vault = relative(root, project.folder) || '.';
  if (/^(\.\.(\/|$)|\/|\w:)/.test(vault))
    throw new UserError(
      'A runner sees only the repository, and the project lies outside it.',
      'Move the project into the repository.',
    );
  if (vault.includes('${{'))
    throw new UserError('GitHub would evaluate the name of the project folder.', 'Rename it.');
  const { remote = REMOTE } = project.settings;
  if (remote !== REMOTE)
    throw new UserError(
      `A runner knows the remote only as ${REMOTE}.`,
      `Set \`remote: ${REMOTE}\` in REINS.md.`,
    );
  const [path, secrets] = [join(root, PATH), secretsOf(project.settings)];
  if (!(await createFile(path, workflowText(vault, secrets))))
    throw new UserError(`${path} exists already.`, 'Edit it, or delete it to start afresh.');
  const joinedTeam = project.settings.remote === undefined;
  if (joinedTeam) await access.vault.setSettings({ remote });
  return { path, secrets, joinedTeam };
}
