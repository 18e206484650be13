import type { VNode } from 'preact';
import { useBoard, useProject, useStrings } from '../hooks';
import { Button } from '../parts/button';
import { Message } from '../parts/message';
import { NoteLink } from '../parts/note-link';
import { Banner } from '../parts/states';
import { common } from '../strings';
import { strings } from './strings';

const PROBLEMS_SHOWN = 3;

/** What holds up the whole project, and the errors that no card shows. */
export function Banners(): VNode {
  const words = useStrings(common);
  const text = useStrings(strings);
  const live = useProject();
  const { project, cards, paused } = useBoard();
  const errors = project.problems.filter(({ severity }) => severity !== 'warning');
  const homeless = new Set(errors.map(({ path }) => path));
  if (homeless.size > 0) for (const { task } of cards) homeless.delete(task.path);
  const problems = errors.filter(({ path }) => homeless.has(path));
  return (
    <div class="reins-banners reins-stack" role="status">
      {paused && (
        <Banner
          tone="warning"
          icon="pause"
          action={<Button label={text.resume} icon="play" onClick={() => live.setPaused(false)} />}
        >
          {live.pausedHere ? text.paused : <Message text={`${paused.reason} ${paused.next}`} />}
        </Banner>
      )}
      {!project.settings.model && problems.length === 0 && (
        <Banner
          tone="info"
          icon="info"
          action={<Button label={words.chooseModel} onClick={() => live.host.showView('setup')} />}
        >
          {text.noModel}
        </Banner>
      )}
      {problems.length > 0 && (
        <Banner tone="danger" icon="triangle-alert">
          {problems.slice(0, PROBLEMS_SHOWN).map(({ path, line, message }) => (
            <p>
              <NoteLink path={path} line={line}>{`${path}:${line}`}</NoteLink> <Message text={message} />
            </p>
          ))}
          {problems.length > PROBLEMS_SHOWN && <p>{text.moreProblems(problems.length - PROBLEMS_SHOWN)}</p>}
        </Banner>
      )}
    </div>
  );
}
