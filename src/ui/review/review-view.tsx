import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Card } from '../../domain/board';
import type { RunState } from '../../domain/run-state';
import { isUnderWay } from '../../state/run-phases';
import { CardFacts } from '../board/card-facts';
import type { ViewProps } from '../frame';
import { useBoard, useCard, useEngine, useHost, useLoaded, useStrings } from '../hooks';
import { Button } from '../parts/button';
import { onKeys } from '../parts/keys';
import { Empty, WhenLoaded } from '../parts/states';
import { common } from '../strings';
import { Change, type KeySlots } from './change';
import { Inbox, shelvesOf } from './inbox';
import { strings } from './strings';
import { useShownRun } from './use-shown-run';

function LoadedChange(props: { card: Card; run: RunState; release: () => void; keys: KeySlots }): VNode {
  const engine = useEngine();
  const loaded = useLoaded(() => engine.change(props.card.task.id), [props.run.landed?.commit]);
  // A change that has left the screen must not answer to keys.
  useLayoutEffect(
    () => () => Object.values(props.keys).forEach((slot) => (slot.current = {})),
    [loaded.error],
  );
  return <WhenLoaded loaded={loaded}>{(change) => <Change {...props} change={change} />}</WhenLoaded>;
}

function TaskReview({ card, keys }: { card: Card; keys: KeySlots }): VNode {
  const words = useStrings(common);
  const text = useStrings(strings);
  const host = useHost();
  const { run, release } = useShownRun(card.run);
  if (run?.change && !isUnderWay(run)) {
    return <LoadedChange key={`${run.id} ${run.change.commit}`} {...{ card, run, release, keys }} />;
  }
  return (
    <Empty icon="file-diff" title={isUnderWay(run) ? text.working : text.noChange} hint={card.task.title}>
      <div class="reins-stack">
        <CardFacts card={card} />
        {run && (
          <Button label={words.showRun} icon="activity" onClick={() => host.showView('run', card.task.id)} />
        )}
      </div>
    </Empty>
  );
}

export function ReviewView({ task, selectTask }: ViewProps): VNode {
  const text = useStrings(strings);
  const { cards } = useBoard();
  const shelves = useMemo(() => shelvesOf(cards), [cards]);
  const card = useCard(task);
  const root = useRef<HTMLDivElement>(null);
  const keys = useMemo<KeySlots>(() => ({ change: { current: {} }, diff: { current: {} } }), []);
  const listed = [...shelves.waiting, ...shelves.landed];
  const riskiest = shelves.waiting.find(({ needsUser }) => needsUser)?.task.id;

  useEffect(() => {
    // Selecting draws the whole view again, which must not happen inside an effect.
    if (!card && riskiest !== undefined) queueMicrotask(() => selectTask(riskiest));
  }, [card, riskiest]);
  useLayoutEffect(() => root.current?.focus(), []);
  // Each time the view is asked for, it takes the focus unless something on the screen has it.
  useEffect(() => {
    const active = root.current?.ownerDocument.activeElement;
    if (active?.contains(root.current) || !active?.checkVisibility()) root.current?.focus();
  }, [selectTask]);
  const step = (by: number): void => {
    // After a verdict the task has left the queue, and the next one is the riskiest that still waits.
    const restarts = by > 0 && !(card?.status === 'needs_review' && card.needsUser) && riskiest !== undefined;
    const next = listed[restarts ? 0 : listed.findIndex((other) => other === card) + by];
    if (next) selectTask(next.task.id);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    onKeys(keys.diff.current)(event);
    if (event.defaultPrevented) return;
    onKeys({ ...keys.change.current, J: () => step(1), K: () => step(-1) })(event);
    // These keys may take away the element that has the focus, and the next key must still arrive.
    if (event.defaultPrevented && root.current?.contains(root.current.ownerDocument.activeElement)) {
      root.current.focus();
    }
  };
  return (
    <div ref={root} class="reins-review" tabIndex={-1} onKeyDown={onKeyDown}>
      {listed.length > 0 && <Inbox shelves={shelves} current={card} select={selectTask} />}
      <div class="reins-pane reins-review-main">
        {card ? (
          <TaskReview key={task} card={card} keys={keys} />
        ) : (
          <Empty icon="inbox" title={text.empty} hint={text.emptyHint} />
        )}
      </div>
    </div>
  );
}
