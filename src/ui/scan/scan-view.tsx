import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { Engine } from '../../engine/engine';
import type { Kind, ScanFinding } from '../../jobs/scan/finding';
import type { OpenScan } from '../../jobs/scan/last-scan';
import { formatTime } from '../format';
import { useBoard, useEngine, useLoaded, useProject, useStrings } from '../hooks';
import { Button } from '../parts/button';
import { Message } from '../parts/message';
import { NoteLink } from '../parts/note-link';
import { Banner, Empty, WhenLoaded } from '../parts/states';
import { FindingRow } from './finding';
import { Scanning } from './scanning';
import { strings } from './strings';

const PAGE = 20;

interface Shown {
  scan: OpenScan;
  act: (command: (engine: Engine) => Promise<unknown>) => Promise<void>;
}

function Section({ kind, findings, scan, act }: Shown & { kind: Kind; findings: ScanFinding[] }): VNode {
  const text = useStrings(strings);
  const [shown, setShown] = useState(PAGE);
  return (
    <section>
      <h2>
        {text.kinds[kind]} <span class="reins-muted">{findings.length}</span>
      </h2>
      <ul>
        {findings.slice(0, shown).map((finding) => (
          <FindingRow key={finding.id} finding={finding} task={scan.tasks[finding.id]?.path} act={act} />
        ))}
      </ul>
      {findings.length > shown && (
        <Button label={text.more(findings.length - shown)} onClick={() => setShown(shown + PAGE)} />
      )}
    </section>
  );
}

function Findings({ scan, act }: Shown): VNode {
  const text = useStrings(strings);
  return (
    <div class="reins-page reins-scan">
      {scan.skipped.map((reason) => (
        <Banner tone="warning" icon="triangle-alert">
          <Message text={`${text.skipped} ${reason}`} />
        </Banner>
      ))}
      {scan.findings.length === 0 && <Empty icon="circle-check" title={text.clean} />}
      {[...Map.groupBy(scan.findings, ({ kind }) => kind)].map(([kind, findings]) => (
        <Section key={kind} {...{ kind, findings, scan, act }} />
      ))}
    </div>
  );
}

export function ScanView(): VNode {
  const text = useStrings(strings);
  const [project, engine, board] = [useProject(), useEngine(), useBoard()];
  const scanning = Scanning.of(project);
  const loaded = useLoaded(async () => ({ scan: await engine.lastScan() }), [board.project]);
  useLayoutEffect(() => {
    scanning.listeners.add(loaded.reload);
    return () => void scanning.listeners.delete(loaded.reload);
  }, [scanning]);
  const act: Shown['act'] = (command) => project.attempt(command).then(loaded.reload);
  const start = (model: boolean) => (): Promise<void> => scanning.run((own) => own.scan({ model }));
  const last = loaded.value?.scan;
  const summary =
    last &&
    `${text.summary(last.findings.length, last.dismissed)} · ${formatTime(last.at, project.host.language)}`;
  return (
    <>
      <div class="reins-toolbar">
        <Button
          kind="primary"
          icon="radar"
          label={text.scanNow}
          disabled={scanning.isBusy}
          onClick={start(true)}
        />
        <Button label={text.free} disabled={scanning.isBusy} onClick={start(false)} />
        <span class="reins-spacer" />
        <span class="reins-muted" role="status">
          {scanning.isBusy ? text.scanning : summary}
        </span>
        {last && <NoteLink path={last.report}>{text.report}</NoteLink>}
      </div>
      <WhenLoaded loaded={loaded}>
        {({ scan }) =>
          scan ? (
            <Findings scan={scan} act={act} />
          ) : (
            <Empty icon="radar" title={text.never} hint={text.hint} />
          )
        }
      </WhenLoaded>
    </>
  );
}
