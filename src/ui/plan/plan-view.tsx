import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Board } from '../../domain/board';
import { openPlans, planOf } from '../../jobs/planner/names';
import type { Plan } from '../../jobs/planner/view';
import { noteName } from '../../vault/notes/links';
import type { ViewProps } from '../frame';
import { Picture } from '../graph/picture';
import { overviewOf, type Relations, relationsOf } from '../graph/relations';
import { useBoard, useEngine, useHost, useLoaded, useProject, useStrings } from '../hooks';
import { Button } from '../parts/button';
import { NoteLink } from '../parts/note-link';
import { Region } from '../parts/region';
import { Select } from '../parts/select';
import { Empty, WhenLoaded } from '../parts/states';
import { common } from '../strings';
import { Estimate, TaskTerms } from './planned-task';
import { planGoal } from './planning';
import { strings } from './strings';

/** The plan's tasks and contracts, what they wait for, and the task that they were split from. */
function relationsOfPlan({ project, cards }: Board, plan: Plan): Promise<Relations> {
  const planned = new Set(plan.tasks.map(({ id }) => id));
  const own = project.tasks.filter(({ id }) => planned.has(id));
  const ids = new Set(own.flatMap(({ id, dependsOn, partOf }) => [id, ...dependsOn, partOf]));
  const lastParts = own.filter(({ id }) => !own.some(({ dependsOn }) => dependsOn.includes(id)));
  const shown = cards
    .filter(({ task }) => ids.has(task.id))
    .map((card) => {
      const parts = lastParts.filter(({ partOf }) => partOf === card.task.id).map(({ id }) => id);
      return parts.length > 0 ? { ...card, task: { ...card.task, dependsOn: parts } } : card;
    });
  const contracts = plan.contracts.map((path) => ({
    path,
    title: noteName(path),
    text: '',
    prose: '',
    files: [],
    declarations: [],
  }));
  const tasks = shown.map(({ task }) => task);
  return relationsOf({ cards: shown, project: { ...project, tasks, contracts, decisions: [] } });
}

function Drawing({ plan }: { plan: Plan }): VNode {
  const text = useStrings(strings);
  const [host, board] = [useHost(), useBoard()];
  const [selected, select] = useState<string>();
  const loaded = useLoaded(async () => {
    const relations = await relationsOfPlan(board, plan);
    const part = overviewOf(relations, []);
    return { relations, part, layout: await host.layOut(part) };
  }, [plan]);
  return (
    <div class="reins-beside">
      <WhenLoaded loaded={loaded}>
        {(drawing) => (
          <Picture {...{ ...drawing, selected, select }} start={plan.tasks[0]?.path} focus={select} />
        )}
      </WhenLoaded>
      <Region class="reins-aside reins-plan-panel" label={text.details}>
        <p class="reins-muted">{text.editHint}</p>
        <NoteLink path={plan.path}>{text.approach}</NoteLink>
        <ol class="reins-stack">
          {plan.tasks.map((task) => (
            <TaskTerms key={task.path} task={task} selected={task.path === selected} />
          ))}
        </ol>
      </Region>
    </div>
  );
}

function Verdict({ plan: { name, tasks, estimate }, keep }: { plan: Plan; keep: () => void }): VNode {
  const words = useStrings(common);
  const text = useStrings(strings);
  const project = useProject();
  const accept = (): Promise<boolean> => {
    keep();
    return project.attempt((engine) => engine.accept({ plan: name }));
  };
  return (
    <>
      <span class="reins-muted" role="status">
        {text.tasks(tasks.length)} · <Estimate spend={estimate} />
      </span>
      {tasks.some(({ status }) => status === 'draft') ? (
        <Button kind="primary" icon="circle-check" label={text.accept} onClick={accept} />
      ) : (
        <Button icon="square-kanban" label={words.openBoard} onClick={() => project.host.showView('board')} />
      )}
    </>
  );
}

function PlanPage({
  name,
  names,
  choose,
}: {
  name: string;
  names: string[];
  choose: (name: string) => void;
}): VNode {
  const text = useStrings(strings);
  const [project, engine, board] = [useProject(), useEngine(), useBoard()];
  const loaded = useLoaded(() => engine.viewPlan(name), [board.project]);
  return (
    <>
      <div class="reins-toolbar">
        <Select
          label={text.choose}
          options={names.map((each) => [each, each])}
          value={name}
          onChange={choose}
        />
        <Button kind="icon" icon="plus" label={text.planGoal} onClick={() => planGoal(project)} />
        <span class="reins-spacer" />
        {loaded.value && <Verdict plan={loaded.value} keep={() => choose(name)} />}
      </div>
      <WhenLoaded loaded={loaded}>{(plan) => <Drawing plan={plan} />}</WhenLoaded>
    </>
  );
}

/** What other views keep as their task is here the plan's name. */
export function PlanView({ task: wanted, selectTask }: ViewProps): VNode {
  const text = useStrings(strings);
  const project = useProject();
  const { tasks } = useBoard().project;
  const open = useMemo(() => openPlans(tasks), [tasks]);
  const name = wanted !== undefined && tasks.some((task) => planOf(task) === wanted) ? wanted : open[0];
  if (name !== undefined)
    return <PlanPage key={name} name={name} names={[...new Set([...open, name])]} choose={selectTask} />;
  return (
    <Empty icon="map" title={text.empty} hint={text.goalHint}>
      <Button kind="primary" label={text.planGoal} onClick={() => planGoal(project)} />
    </Empty>
  );
}
