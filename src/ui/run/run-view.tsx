import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Action, Card } from '../../domain/board';
import type { RunState } from '../../domain/run-state';
import { MenuButton } from '../board/card-controls';
import { CardFacts, Spending } from '../board/card-facts';
import { formatTime } from '../format';
import type { ViewProps } from '../frame';
import { useCard, useEngine, useHost, useLoaded, useStrings } from '../hooks';
import { StatusBadge } from '../parts/badge';
import { ActionButton, Button } from '../parts/button';
import { Message } from '../parts/message';
import { NoteLink } from '../parts/note-link';
import { Region } from '../parts/region';
import { Select } from '../parts/select';
import { Banner, Empty, WhenLoaded } from '../parts/states';
import { common } from '../strings';
import { Composer } from './composer';
import { RunList } from './run-list';
import { strings } from './strings';
import { Timeline } from './timeline';
import { useEvents } from './use-events';

/** A question wants an answer and a verified change a review, so neither offers a bare Retry. */
function shownActions({ actions, status, run }: Card): Action[] {
  const isStuck = status === 'needs_human' && run?.halt?.cause !== 'question';
  const wanted: Action[] = ['open', 'run', isStuck ? 'retry' : 'stop'];
  return wanted.filter((action) => actions.includes(action));
}

export function HaltBanner({ run: { halt, phase } }: { run: RunState }): VNode | null {
  return halt && phase === 'halted' ? (
    <Banner tone="warning" icon={halt.cause === 'question' ? 'message-circle-question' : 'hand'}>
      <p class="reins-speech">
        <Message text={halt.message} />
      </p>
      {halt.cause !== 'question' && (
        <p class="reins-muted">
          <Message text={halt.next} />
        </p>
      )}
    </Banner>
  ) : null;
}

function Story({ run }: { run: RunState }): VNode {
  const loaded = useEvents(run);
  return (
    <Region class="reins-run-scroller" label={useStrings(strings).timeline}>
      <div class="reins-page">
        <WhenLoaded loaded={loaded}>{(events) => <Timeline run={run} events={events} />}</WhenLoaded>
      </div>
    </Region>
  );
}

function Actions({ card, run }: { card: Card; run?: RunState }): VNode {
  const text = useStrings(common);
  const host = useHost();
  const log = run?.log;
  const change = card.run?.change;
  const review = (): void => host.showView('review', card.task.id);
  return (
    <div class="reins-row">
      {shownActions(card).map((action) => (
        <ActionButton key={action} action={action} card={card} />
      ))}
      {change?.commit !== change?.start && card.status !== 'running' && (
        <Button
          label={text.review}
          icon="file-diff"
          kind={card.status === 'needs_review' ? 'primary' : undefined}
          onClick={review}
        />
      )}
      {log && (
        <Button kind="icon" label={text.openLog} icon="scroll-text" onClick={() => host.openNote(log)} />
      )}
      <MenuButton card={card} />
    </div>
  );
}

function TaskRuns({ card, back }: { card: Card; back: () => void }): VNode {
  const text = useStrings(strings);
  const { language } = useHost();
  const engine = useEngine();
  const { task } = card;
  const runs = useLoaded(() => engine.runs(task.id), [card.run?.id]).value ?? [];
  const [chosen, choose] = useState<string>();
  const run = runs.find(({ id }) => id === chosen && id !== card.run?.id) ?? card.run;
  const options = runs.map(({ id, queuedAt }, index): [string | undefined, string] => [
    id === card.run?.id ? undefined : id,
    `#${index + 1} · ${formatTime(queuedAt, language)}`,
  ]);
  return (
    <>
      <div class="reins-toolbar">
        <Button kind="icon" label={text.latest} icon="arrow-left" onClick={back} />
        <h2 class="reins-heading reins-clip">
          <NoteLink path={task.path}>{task.title}</NoteLink>
        </h2>
        <StatusBadge status={card.status} />
        <span class="reins-spacer" />
        {runs.length > 1 && (
          <Select label={text.whichRun} options={options.toReversed()} value={chosen} onChange={choose} />
        )}
        <Actions card={card} run={run} />
      </div>
      {run ? <Story key={run.id} run={run} /> : <Empty icon="activity" title={text.notRun} />}
      <div class="reins-run-foot">
        <div class="reins-page">
          <div class="reins-run-state">
            <div class="reins-stack" role="status">
              {card.run?.phase === 'halted' ? <HaltBanner run={card.run} /> : <CardFacts card={card} />}
            </div>
            <Spending card={card} />
          </div>
          <Composer card={card} />
        </div>
      </div>
    </>
  );
}

export function RunView({ task, selectTask }: ViewProps): VNode {
  const card = useCard(task);
  return card ? (
    <TaskRuns key={task} card={card} back={() => selectTask(undefined)} />
  ) : (
    <RunList select={selectTask} />
  );
}
