import type { VNode } from 'preact';
import type { Card } from '../../domain/board';
import { showCardMenu } from '../board/card-controls';
import { classes } from '../format';
import { useCard, useProject, useStrings } from '../hooks';
import { STATUS_LOOKS, type Tone } from '../parts/badge';
import { Icon } from '../parts/icon';
import { common } from '../strings';
import { NODE, type Point } from './layout';
import type { Node } from './relations';
import { strings } from './strings';

interface NodeLook {
  card?: Card;
  icon: string;
  tone: Tone;
  /** What it is and where it stands. */
  caption: string;
  state?: string;
}

/** Follows its task's card, so that a change of status repaints one node. */
export function useLook(node: Node): NodeLook {
  const text = useStrings(strings);
  const words = useStrings(common);
  const card = useCard(node.kind === 'task' ? node.id : undefined);
  if (node.kind === 'contract') return { icon: 'file-code', tone: 'neutral', caption: text.contract };
  if (node.kind === 'decision') {
    const caption = `${text.decision} · ${words.decisionStatus[node.status]}`;
    return { icon: 'scale', tone: 'neutral', caption, state: node.status };
  }
  const { status = 'todo', activity, stale = [] } = card ?? {};
  const now = activity ? [words.round(activity.round), words.doing[activity.doing]] : [words.status[status]];
  const look = stale.length > 0 ? { icon: 'history', tone: 'warning' as const } : STATUS_LOOKS[status];
  return {
    ...look,
    card,
    state: status,
    caption: [...now, ...(stale.length > 0 ? [text.stale] : [])].join(' · '),
  };
}

interface NodeProps {
  node: Node;
  place: Point;
  /** How many of its edges lead out of the picture. */
  hidden: number;
  selected: boolean;
  /** Tab stops at one node, and the arrows reach the rest. */
  tabStop: boolean;
  select: (path: string) => void;
}

export function NodeBox({ node, place, hidden, selected, tabStop, select }: NodeProps): VNode {
  const text = useStrings(strings);
  const project = useProject();
  const { card, icon, tone, caption, state } = useLook(node);
  const { path } = node;
  return (
    <div
      class={classes('reins-node', `is-${node.kind}`)}
      role="button"
      aria-pressed={selected}
      tabIndex={tabStop ? 0 : -1}
      data-path={path}
      data-tone={tone}
      data-state={state}
      style={{
        left: `${place.x}px`,
        top: `${place.y}px`,
        width: `${NODE.width}px`,
        height: `${NODE.height}px`,
      }}
      onFocus={() => select(path)}
      onClick={() => select(path)}
      onDblClick={(event) => project.host.openNote(path, { event })}
      onMouseOver={(event) => project.host.previewNote(path, event)}
      onContextMenu={(event) => {
        event.preventDefault();
        if (card) showCardMenu(project, card, event);
      }}
    >
      <span class="reins-clip reins-node-title">{node.title}</span>
      <span class="reins-item-title reins-muted">
        <Icon name={card?.activity ? 'loader-circle' : icon} spin={Boolean(card?.activity)} />
        <span class="reins-clip">{caption}</span>
        {hidden > 0 && <span aria-hidden="true">+{hidden}</span>}
        {hidden > 0 && <span class="reins-unseen">{text.hidden(hidden)}</span>}
      </span>
    </div>
  );
}
