import type { VNode } from 'preact';
import type { Card } from '../../domain/board';
import { explain } from '../../domain/errors';
import type { Problem } from '../../domain/problem';
import { tokensOfOrder } from '../../domain/work-order';
import { CardActions, MenuButton, RunButton } from '../board/card-controls';
import { CardFacts, Spending } from '../board/card-facts';
import { formatTokens } from '../format';
import { InProject } from '../frame';
import { Rules } from '../guardrails/rules';
import { useBoard, useEngine, useHost, useLoaded, useProject, useSelected, useStrings } from '../hooks';
import type { LiveProject } from '../live-project';
import { StatusBadge } from '../parts/badge';
import { Fact } from '../parts/fact';
import { Message } from '../parts/message';
import { NoteLink } from '../parts/note-link';
import { common } from '../strings';
import { strings } from './strings';

interface Note {
  path: string;
  /** As it stands in the editor, saved or not. */
  text: string;
}

function Estimate({ card: { task } }: { card: Card }): VNode {
  const words = useStrings(common);
  const text = useStrings(strings);
  const [host, engine] = [useHost(), useEngine()];
  const { project } = useBoard();
  // It fails before trust and on a broken note, and the preview then says why.
  const { value } = useLoaded(() => engine.context(task.id, { estimate: true }), [project]);
  return (
    <button
      type="button"
      class="reins-estimate clickable-icon"
      onClick={() => host.showView('context', task.id)}
    >
      {value && `≈${words.tokens(formatTokens(tokensOfOrder(value)))} · `}
      {text.preview}
    </button>
  );
}

export function TaskSummary({ card }: { card: Card }): VNode {
  return (
    <>
      <div class="reins-row">
        <StatusBadge status={card.status} />
        <CardActions card={card} />
        <RunButton card={card} />
        <span class="reins-spacer" />

        {(card.status === 'todo' || card.status === 'draft') && <Estimate card={card} />}
        <MenuButton card={card} />
      </div>
      <CardFacts card={card} />
      <Spending card={card} />
      {card.status === 'needs_human' && card.run?.halt && (
        <Fact icon="arrow-right">
          <Message text={card.run.halt.next} />
        </Fact>
      )}
    </>
  );
}

function Problems({ problems }: { problems: Problem[] }): VNode {
  const text = useStrings(strings);
  return (
    <div class="reins-problems" role="status">
      {problems.map(({ path, line, message, severity }) => (
        <Fact icon="triangle-alert" tone={severity === 'warning' ? 'warning' : 'danger'}>
          <NoteLink path={path} line={line}>
            {text.line(line)}
          </NoteLink>{' '}
          <Message text={message} />
        </Fact>
      ))}
    </div>
  );
}

function Header({ path, text }: Note): VNode | null {
  const project = useProject();
  const { vault } = useEngine();
  const card = useSelected(project, () => project.cardAt(path));
  const known = useSelected(project, (state) => state.phase === 'ready' && state.board.project);
  const { value: problems = [] } = useLoaded(() => vault.problemsIn(path, text), [path, text, known]);
  const hasRules = path === 'FORBIDDEN.md';
  if (!card && !hasRules && problems.length === 0) return null;
  return (
    <div class="reins-header-body">
      {card && <TaskSummary card={card} />}
      <Problems problems={problems} />
      {hasRules && <Rules path={path} text={text} />}
    </div>
  );
}

/** Draws nothing on a note that Reins has nothing to say about. */
export function NoteHeader({ project, ...note }: Note & { project: LiveProject }): VNode | null {
  const { path } = note;
  const failure = useSelected(project, (state) => state.phase === 'failed' && explain(state.error));
  const read = useSelected(project, (state) => state.phase === 'ready' && project.reads(path));
  if (failure && project.reads(path)) {
    return (
      <div class="reins-header-body">
        <Fact icon="triangle-alert" tone="danger">
          <Message text={failure} />
        </Fact>
      </div>
    );
  }
  return read ? (
    <InProject project={project}>
      <Header {...note} />
    </InProject>
  ) : null;
}
