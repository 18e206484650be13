import type { ComponentChildren, VNode } from 'preact';
import { asKnown } from '../../domain/model';
import { percent } from '../../reports/figures';
import type { UsageReport, UsageRow } from '../../reports/usage';
import { formatCost, formatTokens } from '../format';
import { useCard, useStrings } from '../hooks';
import { NoteLink } from '../parts/note-link';
import { common } from '../strings';
import { type Bar, Bars } from './bars';
import { type Measure, MEASURES } from './series';
import { strings } from './strings';

const MOST_BARS = 8;

const shareText = (share: number | undefined): string => (share === undefined ? '–' : percent(share));

export const largestFirst = (rows: UsageRow[], { amountOf }: Measure): UsageRow[] =>
  rows.toSorted((a, b) => amountOf(b) - amountOf(a));

export function Panel(props: { title: string; control?: VNode; children: ComponentChildren }): VNode {
  return (
    <section class="reins-panel">
      <div class="reins-row">
        <h2 class="reins-spacer">{props.title}</h2>
        {props.control}
      </div>
      {props.children}
    </section>
  );
}

export function Totals({ report }: { report: UsageReport }): VNode {
  const text = useStrings(strings);
  const { total, firstRoundRate, costPerLanded: cost, landed } = report;
  const known = (tokens: number): string => asKnown(total, tokens, formatTokens);
  const tiles = [
    [text.cost, formatCost(total), text.requests(total.requests)],
    [text.tokens, MEASURES.tokens.figureOf(total), text.inAndOut(known(total.input), known(total.output))],
    [text.cacheShare, shareText(total.input > 0 ? total.cacheShare : undefined), text.cacheShareOf],
    [text.firstRound, shareText(firstRoundRate), text.firstRoundOf],
    [text.perLanded, cost === undefined ? '–' : formatCost({ ...total, cost }), text.landed(landed)],
  ];
  return (
    <dl class="reins-tiles">
      {tiles.map(([name, figure, detail]) => (
        <div>
          <dt class="reins-muted">{name}</dt>
          <dd class="reins-tile-figure">{figure}</dd>
          <dd class="reins-muted">{detail}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Links to `note` if there is one, or else to the task's own. */
function TaskName({ id, note }: { id: string; note?: string }): VNode {
  const { noTask } = useStrings(strings);
  const task = useCard(id)?.task;
  const [path, name] = [note ?? task?.path, task?.title ?? (id || noTask)];
  return path ? <NoteLink path={path}>{name}</NoteLink> : <>{name}</>;
}

export function Breakdowns({ report, measure }: { report: UsageReport; measure: Measure }): VNode {
  const words = useStrings(common);
  const text = useStrings(strings);
  const barsOf = (rows: UsageRow[], nameOf = (name: string): ComponentChildren => name): Bar[] =>
    largestFirst(rows, measure)
      .slice(0, MOST_BARS)
      .map((row) => ({
        name: nameOf(row.name),
        amount: measure.amountOf(row),
        figure: measure.figureOf(row),
      }));
  const rounds = report.rounds.map(({ rounds, runs }) => ({
    name: words.rounds(rounds),
    amount: runs,
    figure: text.runs(runs),
  }));
  const costly = report.costly.slice(0, MOST_BARS);
  const outliers = costly.map(({ task, log, spend, ratio }) => ({
    name: <TaskName id={task} note={log} />,
    amount: ratio,
    figure: `${measure.figureOf(spend)} · ${text.times(ratio.toFixed(1))}`,
  }));
  return (
    <div class="reins-panels">
      <Panel title={text.by.model}>
        <Bars bars={barsOf(report.byModel)} />
      </Panel>
      <Panel title={text.by.purpose}>
        <Bars bars={barsOf(report.byPurpose)} />
      </Panel>
      <Panel title={text.rounds}>
        {rounds.length > 0 ? (
          <Bars tone="success" bars={rounds} />
        ) : (
          <p class="reins-muted">{text.nonePassed}</p>
        )}
      </Panel>
      <Panel title={text.outliers}>
        {outliers.length > 0 ? (
          <Bars tone="warning" bars={outliers} />
        ) : (
          <p class="reins-muted">{text.noOutliers}</p>
        )}
        {costly.some(({ spend }) => spend.estimated) && <p class="reins-muted">{text.worstCase}</p>}
      </Panel>
      <Panel title={text.byTask}>
        <Bars
          bars={barsOf(report.byTask, (id) => (
            <TaskName id={id} />
          ))}
        />
      </Panel>
    </div>
  );
}
