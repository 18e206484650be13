import { FORMAT } from '../../domain/settings';
import { MERGE_MODES } from '../../domain/task';
import { count, dollars, percent, seconds, tokens } from './amounts';
import { isCredentialSetting } from './credentials';
import { Keys } from './keys';
import {
  command,
  flag,
  guardedPathOf,
  invalid,
  list,
  listOf,
  matching,
  model,
  oneOf,
  paths,
  text,
} from './values';

function serviceOf(typed: string): string {
  const port = /^(?:(?:localhost|127\.0\.0\.1):)?(\d{1,5})$/.exec(typed)?.[1];
  if (port && Number(port) > 0 && Number(port) < 65536) return port;
  return typed.startsWith('/')
    ? typed
    : invalid('must list ports on this machine, or absolute socket paths.');
}

const tier = (description: string): typeof model => model.meta({ description, absent: '`model`' });

/** `preset` is the default, as a user would type it. `absent` describes one that is not a value. */
export const settingKeys = new Keys(
  {
    format: count.meta({ description: 'The version of the note formats', preset: String(FORMAT) }),
    repo: text.meta({
      description: 'The repository, relative to this note or absolute',
      absent: 'the one that holds the note',
    }),
    branch: matching(/^(?!-)(?!.*\.\.)[^\s~^:?*[\\]+$/, 'must be the name of a branch.').meta({
      description: 'Where work lands',
      absent: 'the branch checked out at Run',
    }),
    model: model.describe('`provider/model-id`'),
    model_light: tier('For small tasks, and to judge prose rules'),
    model_strong: tier('For hard tasks'),
    model_fallback: tier('Stands by for an outage or a refusal'),
    setup_cmd: command.meta({
      description: 'Installs dependencies: sandboxed, with network',
      absent: "the checkout's installed ones are used",
    }),
    copy_files: paths.describe('Ignored files that checks need. Never in a prompt, log or commit'),
    services: listOf(serviceOf).describe('Local ports or sockets that checks may reach'),
    typecheck_cmd: command.describe('A gate for every task'),
    lint_cmd: command.describe('A gate for every task'),
    test_cmd: command.describe('The regression suite, a gate for every task'),
    integration_cmd: command.describe('Run on demand only'),
    coverage_cmd: command.describe('Writes an lcov, Cobertura or Go coverage report'),
    coverage: percent.describe('The percentage of changed lines that tests must reach'),
    max_complexity: count.meta({ description: 'For a new or changed function', preset: '15' }),
    max_similarity: percent.meta({
      description: 'How alike, in percent, a new function may be to an existing one',
      preset: '85',
    }),
    protected_files: listOf(guardedPathOf).describe('Globs added to the built-in protected set'),
    merge: oneOf(MERGE_MODES).meta({ description: '`review`, `auto` or `earned`', preset: 'review' }),
    parallel: count.meta({ description: 'Tasks at once', preset: '3' }),
    max_rounds: count.meta({ description: 'Submissions per run', preset: '5' }),
    command_timeout: seconds.meta({ description: 'Seconds, or `10m`', preset: '600' }),
    token_budget: tokens.meta({ description: 'Per task', preset: '500k' }),
    daily_token_budget: tokens.meta({ description: 'Per day, project and device', preset: '20m' }),
    daily_cost_budget: dollars.meta({ description: 'USD per day, project and device', preset: '20' }),
    eval_token_budget: tokens.meta({ description: 'Per eval', preset: '2m' }),
    over_budget: oneOf(['pause', 'light']).meta({
      description:
        '`light` moves new tasks to `model_light` at 80% of a daily budget. At 100% the queue pauses',
      preset: 'pause',
    }),
    tasks_folder: text.meta({ description: 'In the project, its vault or the repository', preset: 'tasks' }),
    decisions_folder: text.meta({ description: 'Likewise', preset: 'decisions' }),
    memory_folders: list.describe("More folders of notes to search for a task's memory"),
    commit_vault: flag.meta({ description: "After a landing, commit the task's notes", preset: 'false' }),
    weekly_scan: flag.meta({ description: 'Scan the repository once a week', preset: 'false' }),
    remote: matching(/^\w[\w.-]*$/, 'must be the name of a git remote, never an address.').describe(
      'The git remote through which a team claims tasks and shares changes',
    ),
  },
  {
    mistakes: {
      repo: 'repository',
      test_cmd: 'test,tests,verify_cmd',
      lint_cmd: 'lint',
      typecheck_cmd: 'typecheck,type_cmd',
      setup_cmd: 'setup,install_cmd',
      protected_files: 'protected,protected_paths,forbidden_files,allowed_files',
      daily_cost_budget: 'daily_budget,cost_budget,budget',
      command_timeout: 'timeout,cmd_timeout',
      tasks_folder: 'tasks_dir',
    },
    guards: [
      'typecheck_cmd',
      'lint_cmd',
      'test_cmd',
      'coverage_cmd',
      'protected_files',
      'max_complexity',
      'max_similarity',
      'token_budget',
      'daily_token_budget',
      'daily_cost_budget',
      'eval_token_budget',
    ],
    isCredential: isCredentialSetting,
  },
);
