import type { VNode } from 'preact';
import type { Annotation, GateReport } from '../../jobs/gate/judge';
import { useEngine, useHost, useLoaded, useStrings } from '../hooks';
import { Button } from '../parts/button';
import { Message } from '../parts/message';
import { Banner, Empty, WhenLoaded } from '../parts/states';
import { common } from '../strings';
import { strings } from './strings';

function Located({ path, line, message }: Annotation): VNode {
  return (
    <>
      <strong>{line ? `${path}:${line}` : path}</strong> <Message text={message} />
    </>
  );
}

function Report({ passed, files, findings, warnings, unjudged }: GateReport): VNode {
  const text = useStrings(strings);
  if (files.length + warnings.length === 0) return <Empty icon="circle-check" title={text.clean} />;
  const summary = text.summary(files.length, findings.length);
  return (
    <div class="reins-stack" role="status">
      {passed ? (
        <Banner tone="success" icon="circle-check">
          {summary}
        </Banner>
      ) : (
        <p>{summary}</p>
      )}
      {findings.map((finding) => (
        <Banner tone="danger" icon="circle-x">
          <Located {...finding} />
        </Banner>
      ))}
      {warnings.map((warning) => (
        <Banner tone="warning" icon="triangle-alert">
          <Located {...warning} />
        </Banner>
      ))}
      {unjudged.length > 0 && <h3>{text.unjudged}</h3>}
      {unjudged.map((rule) => (
        <p class="reins-muted">
          <Message text={rule} />
        </p>
      ))}
    </div>
  );
}

export function GateView(): VNode {
  const [text, engine, host] = [useStrings(strings), useEngine(), useHost()];
  const loaded = useLoaded(() => host.saveNotes().then(() => engine.gate({})), [engine]);
  return (
    <div class="reins-page">
      <h2>{text.heading}</h2>
      <p class="reins-muted">{text.intro}</p>
      <div class="reins-row">
        <Button
          label={useStrings(common).checkAgain}
          disabled={loaded.loading}
          onClick={() => loaded.reload()}
        />
      </div>
      <WhenLoaded loaded={loaded}>{(report) => <Report {...report} />}</WhenLoaded>
    </div>
  );
}
