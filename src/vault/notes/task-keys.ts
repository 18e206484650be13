import { MERGE_MODES, STATUSES, TIERS } from '../../domain/task';
import type { Value } from '../yaml/field';
import { count, tokens } from './amounts';
import { Keys } from './keys';
import { statusOf } from './status';
import {
  command,
  invalid,
  list,
  matching,
  model,
  oneOf,
  packages,
  paths,
  text,
  textOf,
  valueOf,
} from './values';

const status = textOf(
  (typed) => statusOf(typed) ?? invalid(`must be one of ${STATUSES.join(', ')}; not "${typed}".`),
);

/** For keys that belong to Obsidian, where an odd value is no reason to stop a task. */
const labelsIn = (value: Value): string[] => [value].flat().filter((item) => typeof item === 'string');
const labels = valueOf(labelsIn);
const tags = valueOf((value) =>
  labelsIn(value)
    .flatMap((typed) => typed.split(','))
    .map((tag) => tag.trim().replace(/^#/, '')),
);

/** `absent` says, for the manual, what holds when a key is left out. */
export const taskKeys = new Keys(
  {
    task_id: matching(/^[^\p{Cc}]{1,200}$/u, 'must be one line of at most 200 characters.').meta({
      description: 'Always text: `4.10` and `007` stay as typed. Also `id`',
      absent: 'the file name',
    }),
    title: labels.meta({
      description: 'Shown on the board',
      absent: 'first `#` heading, else the file name',
    }),
    status: status.meta({ description: 'See [Statuses](#statuses)', absent: '`todo`' }),
    depends_on: list.describe('Ids, file names, aliases or links. Also `dependencies` and `blockedBy`'),
    part_of: list.describe('The task that it was split from, which waits for it once it is accepted'),
    verify_cmd: command.meta({ description: 'Must pass wholly after the change', absent: '`test_cmd`' }),
    hidden_cmd: command.meta({
      description: 'Runs with `hidden/<task>/` laid over a copy of the result',
      absent: '`verify_cmd`',
    }),
    allowed_files: paths.meta({
      description: 'Paths, folders and globs that may change. Brackets are literal',
      absent: 'all but protected and forbidden files',
    }),
    edits_tests: paths.describe('Protected files or globs that this task may change'),
    new_dependencies: packages.describe('Packages, with optional ranges, added before the first request'),
    change_cmd: command.describe('Makes the change with no model, under the same gates'),
    context: list.describe('More repository files, or links to notes, to send'),
    contracts: list.describe('Links to contracts. A contract also applies whenever its files are touched'),
    flow: text.meta({
      description: 'A built-in flow, or the name of a note in `flows/`',
      absent: '`implement`',
    }),
    model_tier: oneOf(TIERS).meta({
      description: '`light`, `standard` or `strong`',
      absent: 'chosen by Reins',
    }),
    model: model.meta({ description: '`provider/model-id`', absent: "the tier's" }),
    priority: text.meta({ description: '`high`, `medium` or `low`', absent: '`medium`' }),
    merge: oneOf(MERGE_MODES).meta({ description: '`review`, `auto` or `earned`', absent: "the project's" }),
    max_rounds: count.meta({ description: 'Submissions per run', absent: "the project's" }),
    token_budget: tokens.meta({ description: 'Such as `500k` or `500_000`', absent: "the project's" }),
    tags: tags.describe('For filtering the board. Also `labels`'),
    aliases: labels.describe('More names by which other tasks can depend on it'),
    last_run: labels.describe('Written by Reins: a link to the newest log'),
  },
  {
    synonyms: { task_id: 'id', depends_on: 'dependencies,blockedBy', tags: 'labels' },
    mistakes: {
      depends_on: 'depends,deps,dependency,依赖',
      verify_cmd: 'verify,test_cmd,check_cmd,verification_cmd,验证命令',
      allowed_files:
        'allowed,allowed_paths,allowed_dirs,allowed_folders,files_allowed,protected_files,forbidden_files',
      new_dependencies: 'new_deps,new_dependency',
      token_budget: 'max_tokens',
      model_tier: 'tier',
    },
    guards: ['depends_on', 'verify_cmd', 'hidden_cmd', 'allowed_files', 'token_budget'],
  },
);
