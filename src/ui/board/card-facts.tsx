import { basename } from 'pathe';
import type { VNode } from 'preact';
import type { Activity, Card } from '../../domain/board';
import { shortCommit } from '../../domain/change';
import { asKnown, tokensOf } from '../../domain/model';
import { scopesOverlap } from '../../jobs/queue/schedule';
import { formatCost, formatTokens } from '../format';
import { useProject, useSelected, useStrings } from '../hooks';
import { GateBadge } from '../parts/badge';
import { Fact } from '../parts/fact';
import { Message } from '../parts/message';
import { common } from '../strings';
import { strings } from './strings';

function Live({ activity }: { activity: Activity }): VNode {
  const text = useStrings(common);
  const { round, doing, detail, gates } = activity;
  const passed = gates.filter(({ verdict }) => verdict === 'pass').length;
  const troubled = gates.filter(({ verdict }) => verdict !== 'pass' && verdict !== 'skipped');
  return (
    <>
      <Fact icon="loader-circle" tone="info" spin>
        {[text.round(round), text.doing[doing], detail].filter(Boolean).join(' · ')}
      </Fact>
      <PassedGates count={passed} />
      {troubled.length > 0 && (
        <div class="reins-badges">
          {troubled.map((result) => (
            <GateBadge result={result} />
          ))}
        </div>
      )}
    </>
  );
}

function PassedGates({ count }: { count: number }): VNode | null {
  const text = useStrings(strings);
  return count === 0 ? null : (
    <Fact icon="check" tone="success">
      {text.gatesPassed(count)}
    </Fact>
  );
}

/** Says why a task waits although its dependencies are met. */
function Queued({ card: { task, blockers } }: { card: Card }): VNode {
  const text = useStrings(strings);
  const project = useProject();
  const rival = useSelected(project, () =>
    blockers.length > 0 ? undefined : project.working().find((other) => scopesOverlap(task, other))?.id,
  );
  return <Fact icon="clock">{rival === undefined ? text.queued : text.queuedBehind(rival)}</Fact>;
}

function RunFacts({ card }: { card: Card }): VNode | null {
  const words = useStrings(common);
  const text = useStrings(strings);
  const { run, status, activity } = card;
  if (card.interrupted)
    return (
      <Fact icon="circle-pause" tone="warning">
        {text.interrupted}
      </Fact>
    );
  if (activity && run?.stopAsked)
    return (
      <Fact icon="loader-circle" spin>
        {text.stopping}
      </Fact>
    );
  if (activity) return <Live activity={activity} />;
  if (run?.phase === 'queued' && run.claimedBy)
    return <Fact icon="users">{text.claimedBy(run.claimedBy)}</Fact>;
  if (run?.phase === 'verified' && run.pull)
    return <Fact icon="git-pull-request">{text.pull(basename(run.pull.url), run.pull.open)}</Fact>;
  if (run?.phase === 'queued') return <Queued card={card} />;
  if (run?.halt && status === 'needs_human')
    return (
      <Fact icon="hand" tone="warning">
        <Message text={run.halt.message} />
      </Fact>
    );
  if (card.landsAfter.length > 0)
    return (
      <Fact icon="clock" tone="info">
        {text.landsAfter(card.landsAfter.join(', '))}
      </Fact>
    );
  if (run?.held)
    return (
      <Fact icon="hand" tone="warning">
        <Message text={text.approvedBut(run.held)} />
      </Fact>
    );
  if (run?.phase === 'approved')
    return (
      <Fact icon="loader-circle" tone="info" spin>
        {text.landing}
      </Fact>
    );
  if (status === 'todo' && run?.phase === 'rejected') return <Fact icon="x">{text.rejected}</Fact>;
  if (status === 'todo' && run?.kind === 'revert') return <Fact icon="undo-2">{text.rolledBack}</Fact>;
  if (!run?.proof || (run.phase !== 'verified' && run.phase !== 'landed')) return null;
  const { size, holds } = run.proof;
  const summary = `${words.files(size.files.length)} · +${size.added} −${size.removed}`;
  if (run.landed)
    return <Fact icon="git-commit-horizontal">{`${shortCommit(run.landed.commit)} · ${summary}`}</Fact>;
  return (
    <>
      <Fact icon="shield-check" tone="success">{`${text.verified} · ${summary}`}</Fact>
      {holds[0] && (
        <Fact icon="pause" tone="warning">
          <Message text={holds[0]} />
        </Fact>
      )}
    </>
  );
}

/** Where a task stands, and what it waits for. */
export function CardFacts({ card }: { card: Card }): VNode {
  const text = useStrings(strings);
  const words = useStrings(common);
  const { blockers, stale, failedRollback } = card;
  return (
    <>
      <RunFacts card={card} />
      {failedRollback && (
        <Fact icon="undo-2" tone="warning">
          <Message text={words.notRolledBack(failedRollback)} />
        </Fact>
      )}
      {blockers.length > 0 && <Fact icon="lock">{text.waitsFor(blockers.join(', '))}</Fact>}
      {stale.length > 0 && (
        <Fact icon="history" tone="warning">
          {text.stale(stale.map((path) => basename(path, '.md')).join(', '))}
        </Fact>
      )}
    </>
  );
}

export function Spending({ card: { spend, tokenBudget } }: { card: Card }): VNode | null {
  const text = useStrings(strings);
  const tokens = spend ? tokensOf(spend) : 0;
  if (!spend || (tokens === 0 && !spend.unknown)) return null;
  return (
    <p class="reins-spending">
      <progress aria-label={text.budget} value={tokens} max={tokenBudget} />
      {`${asKnown(spend, tokens, formatTokens)} / ${formatTokens(tokenBudget)} · ${formatCost(spend)}`}
    </p>
  );
}
