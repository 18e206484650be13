import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Card } from '../../domain/board';
import { classes } from '../format';
import { useProject, useStrings, useUniqueId } from '../hooks';
import { Badge, STATUS_LOOKS } from '../parts/badge';
import { Fact } from '../parts/fact';
import { Message } from '../parts/message';
import { NoteLink } from '../parts/note-link';
import { common } from '../strings';
import { CardActions, MenuButton, RunButton, showCardMenu } from './card-controls';
import { CardFacts, Spending } from './card-facts';
import { plainTag } from './filter';
import { strings } from './strings';

interface CardProps {
  card: Card;
  /** Hears the card's id when a drag starts, and `undefined` when it ends. It must never change. */
  onDrag?: (id: string | undefined) => void;
}

/** An id that was made from the title tells nothing more. */
const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

function Labels({ card: { task } }: CardProps): VNode {
  const priority = useStrings(strings).priority(useStrings(common).priority[task.priority]);
  return (
    <div class="reins-badges">
      {lettersOf(task.id) !== lettersOf(task.title) && (
        <span class="reins-card-id reins-clip">{task.id}</span>
      )}
      {task.priority === 'high' && (
        <Badge tone="danger" icon="chevrons-up">
          {priority}
        </Badge>
      )}
      {task.priority === 'low' && <Badge icon="chevrons-down">{priority}</Badge>}
      {task.tags.map((tag) => (
        <Badge>#{plainTag(tag)}</Badge>
      ))}
    </div>
  );
}

function CardBody({ card, onDrag }: CardProps): VNode {
  const project = useProject();
  const { task } = card;
  // Obsidian would show an `aria-label` as a tooltip.
  const titleId = useUniqueId();
  const problem = card.problems.find(({ severity }) => severity !== 'warning');
  const press = (event: KeyboardEvent & { currentTarget: HTMLElement }): void => {
    if (event.target !== event.currentTarget) return;
    if (event.key === 'Enter') project.host.openNote(task.path, { event });
    if (event.key !== ' ') return;
    event.preventDefault();
    showCardMenu(project, card, event.currentTarget);
  };
  return (
    <article
      class={classes('reins-card', card.needsUser && 'needs-user')}
      data-task={task.id}
      data-tone={STATUS_LOOKS[card.status].tone}
      aria-labelledby={titleId}
      tabIndex={0}
      draggable={onDrag !== undefined}
      onDragStart={(event) => {
        event.dataTransfer?.setData('application/x-reins-task', task.id);
        onDrag?.(task.id);
      }}
      onDragEnd={() => onDrag?.(undefined)}
      onKeyDown={press}
      onContextMenu={(event) => {
        event.preventDefault();
        showCardMenu(project, card, event);
      }}
    >
      <div class="reins-card-head">
        <span id={titleId} class="reins-card-title">
          <NoteLink path={task.path}>{task.title}</NoteLink>
        </span>
        <MenuButton card={card} />
      </div>
      <Labels card={card} />
      <CardFacts card={card} />
      {problem && (
        <Fact icon="triangle-alert" tone="danger">
          <NoteLink path={problem.path} line={problem.line}>
            <Message text={problem.message} />
          </NoteLink>
        </Fact>
      )}
      <Spending card={card} />
      <div class="reins-card-actions">
        <CardActions quiet card={card} />
        <RunButton quiet card={card} />
      </div>
    </article>
  );
}

/** Preact skips an element that it has seen before, so a card is drawn again only when it has changed. */
export function TaskCard({ card, onDrag }: CardProps): VNode {
  return useMemo(() => <CardBody card={card} onDrag={onDrag} />, [card, onDrag]);
}
