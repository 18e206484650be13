import { asKnown, dollars } from '../../domain/model';
import { plural } from '../../domain/text';
import { figure, percent, tokensAndCost } from '../../reports/figures';
import { excessOf, usageOf, type UsageReport, type UsageRow } from '../../reports/usage';
import type { CommandSpec } from '../command';
import { colour, plainLine, table } from '../text';

const MOST_ROWS = 14;

function breakdown(heading: string, rows: UsageRow[], all: boolean): string {
  const shown = all ? rows : rows.slice(0, MOST_ROWS);
  const cells = shown.map((row) => [
    row.name || '(no task)',
    figure(row.requests),
    ...[row.input, row.output].map((tokens) => asKnown(row, tokens, figure)),
    row.input > 0 ? percent(row.cacheShare) : '-',
    dollars(row),
  ]);
  const lines = table([[heading, 'requests', 'in', 'out', 'cached', 'cost'], ...cells], (cell, _, row) =>
    row === 0 ? colour.bold(cell) : cell,
  );
  return rows.length > shown.length ? `${lines}\nand ${rows.length - shown.length} more: add --all` : lines;
}

function summary({ total, landed, costPerLanded, firstRoundRate, costly }: UsageReport): string {
  const perLanded = costPerLanded !== undefined && dollars({ ...total, cost: costPerLanded });
  const lines = [
    `In all: ${plural(total.requests, 'request')}, ${tokensAndCost(total, ', ')}`,
    perLanded && `Per landed task: ${perLanded}, over ${plural(landed, 'task')}`,
    firstRoundRate !== undefined && `Passed in the first round: ${percent(firstRoundRate)}`,
    ...costly.map((one) => colour.yellow(`${plainLine(one.task)} (run ${one.run}) ${excessOf(one)}`)),
  ];
  return lines.filter(Boolean).join('\n');
}

export const usage: CommandSpec<{ all?: boolean }> = {
  usage: 'usage',
  description: 'show tokens and cost by day, task, model and purpose',
  options: (command) => command.option('--all', 'every row, not only the newest and the dearest'),
  async run({ engine: open }, { all = false }) {
    const engine = await open();
    const report = usageOf(await engine.expenses(), await engine.runs());
    if (report.total.requests === 0)
      return { json: report, text: 'This device has made no requests for this project.' };
    const breakdowns = {
      day: report.byDay.toReversed(),
      task: report.byTask,
      model: report.byModel,
      purpose: report.byPurpose,
    };
    const tables = Object.entries(breakdowns).map(([heading, rows]) => breakdown(heading, rows, all));
    return { json: report, text: [...tables, summary(report)].join('\n\n') };
  },
};
