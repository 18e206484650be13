import { cleanPath, isGlob, isTestPath, isWithin, matcherOf } from '../../domain/paths';
import type { Task } from '../../domain/task';
import { declaredSurface } from '../../gates/code/declared-surface';
import { pathsOfRule } from '../../gates/diff/forbidden';
import { type Protection, protectionOf } from '../../gates/protection/protection';
import { runsCommand } from '../../gates/shell/banned';
import { traceCommands } from '../../gates/shell/trace';
import { commandsIn, pathsIn, programOf, withoutLead } from '../../gates/shell/words';
import { languageOf } from '../../repo/code/parse';
import { policyOf } from '../../run/policy';
import { TaskGraph } from '../../vault/graph/task-graph';
import { parseContract } from '../../vault/notes/contract';
import { parseTask } from '../../vault/notes/task';
import { noteText } from '../../vault/notes/write';
import { ancestorsOf } from './arrange';
import { contractNote, proposedKeys } from './drafts';
import type { Ground } from './ground';
import { filesOf, type Proposal, type ProposedContract, type ProposedTask } from './proposal';
import { named, type Fault } from './shape-faults';

const CANNOT_FAIL = /^(true|:|echo|printf|exit)$/;
/** What Obsidian or its plugins would act on, even in front matter or in a code block. */
const ACTIVE = /<%|::\s|^\[\[\S/m;

/** Stands for any draft, none of which may change what is protected. */
const UNPRIVILEGED: Task = {
  id: '',
  title: '',
  path: '',
  body: '',
  status: 'draft',
  priority: 'medium',
  flow: '',
  broken: false,
  revision: 0,
  dependsOn: [],
  tags: [],
  contracts: [],
  links: [],
  context: [],
  constraints: [],
  editsTests: [],
  newDependencies: [],
};

/** One task, with the files that exist when it starts. */
interface Setting {
  ground: Ground;
  protection: Protection;
  task: ProposedTask;
  /** What the tasks before it create. */
  made: string[];
  present: string[];
}

function changeFault({ ground: { project, goal }, protection, made }: Setting, path: string): Fault {
  const rule = project.guardrails.rules.find((each) => each.kind === 'path' && pathsOfRule(each)(path));
  if (rule) return `FORBIDDEN.md bans changes to ${path}.`;
  const guard = protection.file(path);
  const what =
    guard?.permitted === false
      ? guard.what
      : isTestPath(path) && made.includes(path) && "an earlier task's test";
  if (what) return `${path} is ${what}. Use a new test file, or move it to "protected" if it must change.`;
  const allowed = goal.split?.task.allowedFiles;
  return (
    allowed && !isTestPath(path) && !matcherOf(allowed)(path) && `the task to split may not change ${path}.`
  );
}

function pathFaults(setting: Setting): Fault[] {
  const { task, present } = setting;
  const exists = (path: string): boolean =>
    present.some(isGlob(path) ? matcherOf([path]) : (file) => isWithin(file, path));
  const missing = [...task.edits, ...task.reads, ...task.protected].filter(
    (path) => !exists(path) && !task.creates.includes(path),
  );
  return [
    filesOf(task).length + task.protected.length === 0 && 'it names no file to change.',
    ...filesOf(task).map(
      (path) => /^(\.|\*\*(\/\*)?)?$/.test(path) && 'name its files, not the whole repository.',
    ),
    ...missing.map((path) => `${path} does not exist, and no task that it depends on creates it.`),
    ...task.creates.map(
      (path) => present.includes(path) && `${path} exists by then, so it cannot be created.`,
    ),
    ...filesOf(task).map((path) => changeFault(setting, path)),
  ];
}

async function checkFaults({ ground, task, present }: Setting): Promise<Fault[]> {
  const command = task.verify_cmd;
  const commands = commandsIn(command).map(withoutLead);
  const files = [...present, ...task.creates];
  const isCreated = matcherOf(task.creates);
  const absent = commands
    .flatMap((words) => pathsIn(words).map(cleanPath))
    .filter((path) => languageOf(path) && !isGlob(path) && !/\s/.test(path) && !isCreated(path))
    .filter((path) => !files.some((file) => `/${file}`.endsWith(`/${path}`)));
  const trace = await traceCommands(ground.services.repo, ground.commit, [command]);
  const unknownScript = trace.commands.find(({ words }) => /^(npm|pnpm|yarn) run /.test(words.join(' ')));
  const banned = ground.project.guardrails.rules.find(
    ({ kind, value }) => kind === 'command' && runsCommand(command, value),
  );
  return [
    /[\p{Cc}\p{Cf}]/u.test(command) && 'verify_cmd must be one plain line.',
    (commands.every(([program]) => CANNOT_FAIL.test(programOf(program))) ||
      /\|\|\s*(true|:)\s*$/.test(command)) &&
      'verify_cmd cannot fail.',
    command === ground.goal.split?.task.verifyCmd && 'that verify_cmd belongs to the task to split.',
    banned && `FORBIDDEN.md bans the command ${banned.value}.`,
    unknownScript &&
      !isCreated('package.json') &&
      `there is no script for \`${unknownScript.words.join(' ')}\`.`,
    ...absent.map(
      (path) => `verify_cmd runs ${path}, which neither it nor a task that it depends on creates.`,
    ),
  ];
}

/** The note that it would become must be one that Reins reads, and that does nothing in Obsidian. */
function noteFaults(task: ProposedTask): Fault[] {
  const keys = proposedKeys(task);
  return [
    ...(parseTask('task.md', noteText(keys, '')).task.problems ?? []).map(({ message }) => message),
    ...Object.values(keys)
      .flat()
      .map((value) => ACTIVE.test(String(value)) && `a note cannot hold "${value}".`),
  ];
}

async function contractFaults(
  ground: Ground,
  contract: ProposedContract,
  tasks: ProposedTask[],
): Promise<Fault[]> {
  const created = tasks.flatMap(({ creates }) => creates);
  const { contract: parsed, problems } = await parseContract('contract.md', contractNote(contract));
  const surface = await declaredSurface(ground.services.code, parsed, contract.files);
  return [
    ...problems.map(({ message }) => message),
    ...contract.files.map(
      (path) => !created.includes(path) && `no task creates ${path}. Contracts are for new files.`,
    ),
    ACTIVE.test(contract.code) && 'a note cannot hold "<%", or "::" before a space.',
    !Array.isArray(surface) && 'its code does not parse as TypeScript, JavaScript, Python, Go or Rust.',
  ];
}

/** All that is wrong with a plan whose tasks are in order. No command of the plan's is run. */
export async function planFaults(ground: Ground, { tasks, contracts }: Proposal): Promise<string[]> {
  const { services, commit, shelf } = ground;
  const policy = { ...(await policyOf(services)), task: UNPRIVILEGED };
  const protection = await protectionOf({ repo: services.repo, base: commit, policy });
  const existing = shelf.all.map(({ path }) => path);
  const graph = TaskGraph.of(ground.project.tasks);
  const faults: string[] = [];
  for (const task of tasks) {
    const before = ancestorsOf(task, tasks);
    const made = before.flatMap(({ creates }) => creates);
    const awaited = graph.withDependencies(
      [task, ...before].flatMap(({ depends_on }) => depends_on),
      ({ status }) => status !== 'done',
    );
    const promised = awaited.flatMap((id) =>
      tasks.some((own) => own.id === id) ? [] : (graph.get(id)?.allowedFiles ?? []),
    );
    const setting = { ground, protection, task, made, present: [...existing, ...made, ...promised] };
    const twin = tasks.find(({ verify_cmd }) => verify_cmd === task.verify_cmd);
    faults.push(
      ...named(task.id, [
        ...pathFaults(setting),
        ...(await checkFaults(setting)),
        twin !== task && `it has the verify_cmd of ${twin?.id}. Each task needs a check of its own.`,
        ...noteFaults(task),
      ]),
    );
  }
  for (const contract of contracts)
    faults.push(...named(`contract ${contract.name}`, await contractFaults(ground, contract, tasks)));
  return faults;
}
