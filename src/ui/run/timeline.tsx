import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { partsOf } from '../../domain/question';
import type { RunEvent } from '../../domain/run-events';
import type { RunState } from '../../domain/run-state';
import { tokensOfOrder } from '../../domain/work-order';
import { isUnderWay } from '../../state/run-phases';
import { formatTokens } from '../format';
import { useStrings } from '../hooks';
import { Fold } from '../parts/fold';
import { Message } from '../parts/message';
import { NoteLink } from '../parts/note-link';
import { common } from '../strings';
import { entriesOf, type Entry, type RoundEntry } from './entries';
import { Findings, Gates } from './gates';
import { strings } from './strings';
import { ModelTurn, Moment, Output, StreamingTurn } from './turn';

function Round({ round, gates, passed }: RoundEntry): VNode {
  const words = useStrings(common);
  const text = useStrings(strings);
  const name = round === 0 ? text.recheck : words.round(round);
  const [icon, tone, verdict] = passed
    ? ['shield-check', 'success', words.verdict.pass]
    : ['shield-x', 'danger', words.verdict.fail];
  return (
    <Moment {...(passed === undefined ? { icon: 'shield', tone: 'info' } : { icon, tone })}>
      <h3>{passed === undefined ? name : `${name} · ${verdict}`}</h3>
      <Gates gates={gates} />
    </Moment>
  );
}

function EntryView({ entry }: { entry: Entry }): VNode {
  const text = useStrings(strings);
  switch (entry.type) {
    case 'turn':
      return <ModelTurn {...entry} />;
    case 'round':
      return <Round {...entry} />;
    case 'baseline':
      return (
        <Moment icon="flask-conical">
          <p>
            <span class="reins-muted">{text.baseline} · </span>
            <Message text={entry.result.evidence} />
          </p>
        </Moment>
      );
    case 'step-started':
      return (
        <Moment icon="footprints">
          <h3>{text.step(entry.step, entry.attempt)}</h3>
        </Moment>
      );
    case 'step-refused':
      return (
        <Moment icon="x" tone="danger">
          <p>{text.stepRefused}</p>
          <Findings findings={entry.findings} />
        </Moment>
      );
    case 'step-finished':
      return (
        <Moment icon="check" tone="success">
          <Output text={entry.output} />
        </Moment>
      );
    case 'order':
      return (
        <Moment icon="send">
          <Fold summary={text.sent(formatTokens(tokensOfOrder(entry.order)), entry.model)}>
            {() => [<p class="reins-muted">{entry.reason}</p>, <Output text={entry.order.opening} />]}
          </Fold>
        </Moment>
      );
    case 'told':
      return (
        <Moment icon="send">
          <Fold summary={text.told}>{() => <Output text={entry.text} />}</Fold>
        </Moment>
      );
    case 'cure-sent':
      return (
        <Moment icon="lightbulb">
          <NoteLink path={entry.note}>{text.cure}</NoteLink>
        </Moment>
      );
    case 'model-failed':
      return (
        <Moment icon="triangle-alert" tone="warning">
          <p>
            <Message text={entry.message} />
          </p>
        </Moment>
      );
    case 'comment':
      return (
        <Moment icon="user" tone="info">
          <p class="reins-speech is-yours">
            <span class="reins-unseen">{text.you}: </span>
            {partsOf(entry.text).words}
          </p>
          {!entry.sent && <p class="reins-muted">{text.unsent}</p>}
        </Moment>
      );
  }
}

export function Timeline({ run, events }: { run: RunState; events: RunEvent[] }): VNode {
  const underWay = isUnderWay(run);
  const drawn = useMemo(
    () =>
      entriesOf(events, run.comments)
        .filter((entry) => entry.type !== 'comment' || entry.sent || underWay)
        .map((entry) => <EntryView entry={entry} />),
    [events, run.comments, underWay],
  );
  return (
    <ol>
      {drawn}
      {underWay && <StreamingTurn run={run.id} />}
    </ol>
  );
}
