import type { VNode } from 'preact';
import type { GateResult } from '../../domain/finding';
import type { RunState } from '../../domain/run-state';
import { foldRun, type RunRecord } from '../../state/run-record';
import { useBoard, useEngine, useLoaded, useStrings } from '../hooks';
import { Badge, VERDICT_LOOKS } from '../parts/badge';
import { Fact } from '../parts/fact';
import { Message } from '../parts/message';
import { Section } from '../parts/region';
import { Banner, WhenLoaded } from '../parts/states';
import { Gates } from '../run/gates';
import { HaltBanner } from '../run/run-view';
import { common } from '../strings';
import { strings } from './strings';

function Holds({ run }: { run: RunState }): VNode | null {
  const text = useStrings(strings);
  const holds = [
    ...(run.held ? [run.held] : []),
    ...(run.phase === 'verified' ? (run.proof?.holds ?? []) : []),
  ];
  if (holds.length === 0 && run.phase !== 'verified') return null;
  return (
    <Section title={text.why}>
      {holds.map((hold) => (
        <Banner tone="warning" icon="pause">
          <Message text={hold} />
        </Banner>
      ))}
      {holds.length === 0 && (
        <Banner tone="success" icon="shield-check">
          {text.onlyApproval}
        </Banner>
      )}
    </Section>
  );
}

function Side({ name, result }: { name: string; result: GateResult }): VNode {
  const look = VERDICT_LOOKS[result.verdict];
  return (
    <div class="reins-proof-side" data-tone={look.tone}>
      <p class="reins-row">
        <strong>{name}</strong>
        <Badge {...look}>{useStrings(common).verdict[result.verdict]}</Badge>
      </p>
      <p>
        <Message text={result.evidence} />
      </p>
    </div>
  );
}

function Checks({ record }: { record: RunRecord }): VNode {
  const text = useStrings(strings);
  const { baseline, rounds, joined, stackedOn, began } = record;
  const { cards } = useBoard();
  const unlanded = stackedOn.filter(
    ({ task }) => !cards.some((card) => card.task.id === task && card.status === 'done'),
  );
  const gates = rounds.at(-1)?.gates ?? [];
  const after = baseline?.verdict === 'skipped' ? undefined : gates.find(({ gate }) => gate === 'verify');
  return (
    <>
      {baseline && after && (
        <Section title={text.evidence}>
          <div>
            <Side name={text.before} result={baseline} />
            <Side name={text.after} result={after} />
          </div>
        </Section>
      )}
      <Section title={text.gates}>
        <Gates gates={gates} />
        {joined.length > 0 && <Fact icon="flask-conical">{text.joined(joined.join(', '))}</Fact>}
        {unlanded.length > 0 && (
          <Fact icon="layers">{text.stacked(unlanded.map(({ task }) => task).join(', '))}</Fact>
        )}
        {began?.sandboxed === false && (
          <Fact icon="shield-off" tone="warning">
            {text.unconfined}
          </Fact>
        )}
      </Section>
    </>
  );
}

/** What Reins saw for itself comes before what the model says. */
export function Evidence({ run }: { run: RunState }): VNode {
  const text = useStrings(strings);
  const engine = useEngine();
  const loaded = useLoaded(async () => foldRun(await engine.events(run.id)), [run.id, run.change?.commit]);
  return (
    <>
      <HaltBanner run={run} />
      <Holds run={run} />
      {run.notices.map((notice) => (
        <Banner tone="info" icon="info">
          <Message text={notice} />
        </Banner>
      ))}
      <WhenLoaded loaded={loaded}>{(record) => <Checks record={record} />}</WhenLoaded>
      {run.proof?.summary && (
        <Section title={text.summary}>
          <p class="reins-speech">{run.proof.summary}</p>
        </Section>
      )}
    </>
  );
}
