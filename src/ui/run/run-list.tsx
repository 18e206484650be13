import type { VNode } from 'preact';
import type { Card } from '../../domain/board';
import { CardFacts } from '../board/card-facts';
import { useBoard, useHost, useStrings } from '../hooks';
import { StatusBadge } from '../parts/badge';
import { Button } from '../parts/button';
import { Empty } from '../parts/states';
import { common } from '../strings';
import { strings } from './strings';

const MOST_RUNS = 50;

const urgencyOf = ({ status, needsUser }: Card): number => (status === 'running' ? 2 : Number(needsUser));

export function RunList({ select }: { select: (task: string) => void }): VNode {
  const words = useStrings(common);
  const text = useStrings(strings);
  const host = useHost();
  const cards = useBoard()
    .cards.filter(({ run }) => run)
    .sort((a, b) => urgencyOf(b) - urgencyOf(a) || (b.run?.changedAt ?? 0) - (a.run?.changedAt ?? 0));
  if (cards.length === 0) {
    return (
      <Empty icon="activity" title={text.noRuns} hint={text.noRunsHint}>
        <Button label={words.openBoard} onClick={() => host.showView('board')} />
      </Empty>
    );
  }
  return (
    <div class="reins-page">
      <h2>{text.latest}</h2>
      <ul>
        {cards.slice(0, MOST_RUNS).map((card) => (
          <li key={card.task.id}>
            <button type="button" class="reins-item" onClick={() => select(card.task.id)}>
              <span class="reins-item-title">
                <span class="reins-clip">{card.task.title}</span>
                <StatusBadge status={card.status} />
              </span>
              <CardFacts card={card} />
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
