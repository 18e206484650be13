import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useBoard, useProject, useStrings } from '../hooks';
import { Button } from '../parts/button';
import { NoteLink } from '../parts/note-link';
import { common } from '../strings';
import { newTask } from '../writing/new-task';
import { TaskSummary } from '../writing/note-header';
import type { Device } from './device';
import { ModelStep } from './model-step';
import { Step } from './step';
import { strings } from './strings';

function TaskStep({ back }: { back: () => void }): VNode {
  const words = useStrings(common);
  const text = useStrings(strings);
  const project = useProject();
  const { cards } = useBoard();
  const [starter] = useState(() => cards.find(({ ready }) => ready)?.task.id);
  const card = cards.find(({ task }) => task.id === starter) ?? cards[0];
  return (
    <Step index={2} heading={text.taskHeading} intro={text.taskIntro}>
      {card ? (
        <div class="reins-header-body">
          <h3>
            <NoteLink path={card.task.path}>{card.task.title}</NoteLink>
          </h3>
          <TaskSummary card={card} />
        </div>
      ) : (
        <p>{text.noTask}</p>
      )}
      <div class="reins-row">
        <Button label={text.back} onClick={back} />
        <span class="reins-spacer" />
        <Button label={words.newTask} icon="plus" onClick={() => newTask(project)} />
        <Button label={words.openBoard} icon="square-kanban" onClick={() => project.host.showView('board')} />
      </div>
    </Step>
  );
}

/** The steps that follow once the project exists. */
export function ProjectSteps({ device }: { device: Device }): VNode {
  const [hasModel, setHasModel] = useState(false);
  return hasModel ? (
    <TaskStep back={() => setHasModel(false)} />
  ) : (
    <ModelStep device={device} next={() => setHasModel(true)} />
  );
}
