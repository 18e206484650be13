import type { VNode } from 'preact';
import { describeFinding, type Finding, type GateResult } from '../../domain/finding';
import { formatDuration } from '../format';
import { useStrings } from '../hooks';
import { Badge, GateBadge } from '../parts/badge';
import { Fold } from '../parts/fold';
import { Message } from '../parts/message';
import { strings } from './strings';

export function Findings({ findings }: { findings: Finding[] }): VNode[] {
  return findings.map((finding) => <p class="reins-code reins-finding">{describeFinding(finding)}</p>);
}

export function GateRow({ result }: { result: GateResult }): VNode {
  const text = useStrings(strings);
  const { evidence, before, flaky, ms, outputFile, findings } = result;
  return (
    <div class="reins-gate">
      <div class="reins-row">
        <GateBadge result={result} />
        {flaky && <Badge tone="warning">{text.flaky}</Badge>}
        {outputFile && ms !== undefined && <span class="reins-muted">{formatDuration(ms)}</span>}
      </div>
      <p>
        <Message text={evidence} />
      </p>
      {before && <p class="reins-muted">{text.before(before)}</p>}
      <Findings findings={findings} />
    </div>
  );
}

const isQuiet = ({ verdict, before, outputFile, flaky }: GateResult): boolean =>
  verdict === 'pass' && !(before ?? outputFile ?? flaky);

/** Gates that ran a command or object get a row. The rest are a click away. */
export function Gates({ gates }: { gates: GateResult[] }): VNode {
  const text = useStrings(strings);
  const quiet = gates.filter(isQuiet);
  const skipped = gates.filter(({ verdict }) => verdict === 'skipped');
  const rows = (results: GateResult[]): VNode[] => results.map((result) => <GateRow result={result} />);
  const badges = quiet.map((result) => <GateBadge result={result} />);
  return (
    <div class="reins-stack">
      {rows(gates.filter((result) => !isQuiet(result) && result.verdict !== 'skipped'))}
      {quiet.length > 0 && (
        <Fold summary={<span class="reins-badges">{badges}</span>}>{() => rows(quiet)}</Fold>
      )}
      {skipped.length > 0 && <Fold summary={text.skipped(skipped.length)}>{() => rows(skipped)}</Fold>}
    </div>
  );
}
