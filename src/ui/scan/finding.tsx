import type { VNode } from 'preact';
import type { Engine } from '../../engine/engine';
import { placeText } from '../../jobs/guardrails/place';
import type { ScanFinding } from '../../jobs/scan/finding';
import { useProject, useStrings } from '../hooks';
import { Button } from '../parts/button';
import { Message } from '../parts/message';
import { common } from '../strings';
import { openCreated } from '../writing/new-task';
import { strings } from './strings';

const MOST_LINES = 6;

interface FindingProps {
  finding: ScanFinding;
  /** The path of the task that it has become. */
  task: string | undefined;
  act: (command: (engine: Engine) => Promise<unknown>) => Promise<void>;
}

function Remedy({ finding: { id, remedy, note = '' }, task, act }: FindingProps): VNode {
  const words = useStrings(common);
  const text = useStrings(strings);
  const project = useProject();
  const { host } = project;
  if (task) return <Button icon="file-text" label={text.openTask} onClick={() => host.openNote(task)} />;
  if (remedy.type === 'edit')
    return <Button icon="file-text" label={words.openNote} onClick={() => host.openNote(note)} />;
  if (remedy.type === 'append')
    return (
      <Button
        icon="plus"
        label={text.adopt(remedy.note)}
        onClick={() => act((engine) => engine.adoptFinding(id))}
      />
    );
  const draft = (): Promise<void> => openCreated(project, (engine) => engine.draftFinding(id));
  return <Button icon="file-plus" label={text.draft} onClick={draft} />;
}

export function FindingRow(props: FindingProps): VNode {
  const text = useStrings(strings);
  const { id, title, details, places } = props.finding;
  const untold = places
    .map(placeText)
    .filter((place) => !details.some((detail) => detail.startsWith(`${place}:`)));
  const rest = Math.max(0, untold.length - MOST_LINES) + Math.max(0, details.length - MOST_LINES);
  return (
    <li class="reins-scanned" data-finding={id}>
      <div class="reins-stack">
        <p class="reins-scanned-title">
          <Message text={title} />
        </p>
        {details.slice(0, MOST_LINES).map((detail) => (
          <p class="reins-muted">
            <Message text={detail} />
          </p>
        ))}
        {untold.length + rest > 0 && (
          <p class="reins-code reins-muted">
            {[...untold.slice(0, MOST_LINES), ...(rest > 0 ? [`+${rest}`] : [])].join('\n')}
          </p>
        )}
      </div>
      <div class="reins-row">
        <Remedy {...props} />
        <Button
          kind="icon"
          icon="eye-off"
          label={text.dismiss}
          onClick={() => props.act((engine) => engine.dismissFinding(id))}
        />
      </div>
    </li>
  );
}
