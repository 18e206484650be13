import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { asKnown, NO_SPEND, tokensOf } from '../../domain/model';
import { figure } from '../../reports/figures';
import { useHost, useStrings } from '../hooks';
import { Fold } from '../parts/fold';
import { onKeys } from '../parts/keys';
import { Region } from '../parts/region';
import { type Day, type Measure, MEASURES, MOST_SERIES, ticksTo } from './series';
import { strings } from './strings';

const PLOT = { top: 10, height: 160, below: 24 };
const LABELLED_DAYS = 4;

interface ChartProps {
  days: Day[];
  series: string[];
  measure: Measure;
}

function DayTable({ days }: { days: Day[] }): VNode {
  const text = useStrings(strings);
  const spent = days.filter(({ total }) => tokensOf(total) > 0 || total.unknown);
  return (
    <table class="reins-table">
      <thead>
        <tr>
          <th>{text.day}</th>
          <th class="reins-number">{text.tokens}</th>
          <th class="reins-number">{text.cost}</th>
        </tr>
      </thead>
      <tbody>
        {spent.map(({ day, total }) => (
          <tr>
            <td>{day}</td>
            <td class="reins-number">{asKnown(total, tokensOf(total), figure)}</td>
            <td class="reins-number">{MEASURES.cost.figureOf(total)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** Stacked columns. Across, all is in percent, so that it fits any pane without being measured. */
export function DayChart({ days, series, measure }: ChartProps): VNode {
  const text = useStrings(strings);
  const { language } = useHost();
  const [pointed, point] = useState<number>();
  const { amountOf, figureOf, tickOf } = measure;
  const ticks = ticksTo(Math.max(...days.map(({ total }) => amountOf(total))));
  const heightOf = (amount: number): number => (amount / (ticks.at(-1) ?? 1)) * PLOT.height;
  const yOf = (amount: number): number => PLOT.top + PLOT.height - heightOf(amount);
  const across = (share: number): string => `${(100 * share) / days.length}%`;
  const nameOf = (day: string): string =>
    new Date(`${day}T12:00`).toLocaleDateString(language, { month: 'short', day: 'numeric' });
  const colourOf = (index: number): number => (index < series.length ? index : MOST_SERIES);
  const labelStep = Math.ceil(days.length / LABELLED_DAYS);
  const current = Math.min(pointed ?? Infinity, days.length - 1);
  const shown = days[current];
  const hasRest = days.some(({ parts }) => tokensOf(parts.at(-1) ?? NO_SPEND) > 0);

  const column = ({ day, parts }: Day, index: number): VNode => {
    let below = 0;
    return (
      <g onPointerEnter={() => point(index)}>
        <rect
          class={index === current ? 'reins-day is-current' : 'reins-day'}
          {...{ x: across(index), width: across(1), y: PLOT.top, height: PLOT.height }}
        />
        {parts.map(amountOf).map((amount, part) => {
          const box = { x: across(index + 0.15), width: across(0.7), y: yOf((below += amount)) };
          return amount > 0 && <rect data-series={colourOf(part)} {...box} height={heightOf(amount)} />;
        })}
        {(days.length - 1 - index) % labelStep === 0 && (
          <text x={across(index + 0.5)} y={yOf(0) + 18} text-anchor="middle">
            {nameOf(day)}
          </text>
        )}
      </g>
    );
  };
  return (
    <>
      <Region
        class="reins-chart"
        role="img"
        label={text.byDay}
        onKeyDown={onKeys({
          ArrowLeft: () => point(Math.max(0, current - 1)),
          ArrowRight: () => point(current + 1),
        })}
      >
        <svg width="100%" height={PLOT.top + PLOT.height + PLOT.below}>
          {ticks.map((tick) => [
            <line x2="100%" y1={yOf(tick)} y2={yOf(tick)} />,
            <text x="-8" y={yOf(tick) + 4} text-anchor="end">
              {tickOf(tick)}
            </text>,
          ])}
          {days.map(column)}
        </svg>
      </Region>
      <p class="reins-chart-legend" role="status">
        <strong>{shown && `${nameOf(shown.day)} · ${figureOf(shown.total)}`}</strong>
        {[...series, ...(hasRest ? [text.other] : [])].map((name, index) => (
          <span data-series={colourOf(index)}>
            {name} <span class="reins-muted">{shown?.parts[index] && figureOf(shown.parts[index])}</span>
          </span>
        ))}
      </p>
      <Fold summary={text.asTable}>{() => <DayTable days={days} />}</Fold>
    </>
  );
}
