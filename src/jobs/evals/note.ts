import { tokensOf } from '../../domain/model';
import { tokensAndCost } from '../../reports/figures';
import { list, section, table } from '../../reports/markup/blocks';
import { code, text } from '../../reports/markup/inline';
import { link, noteOf } from '../../reports/note';
import { dayOf } from '../../system/clock';
import type { NoteStore } from '../../vault/store';
import type { EvalResult } from './result';
import type { Summary } from './summary';
import { conclusions, describeTrials, letterOf, measureRows } from './wording';

/** By default the bars are too pale to see, and fill a whole screen. */
const LOOK = `---
config:
  xyChart: { height: 280 }
  themeVariables: { xyChart: { plotColorPalette: "#7c6fe0" } }
---`;

/** Variants go by letter, so that no text of a user's stands in the chart's code. */
function chartOf({ variants }: Summary): string {
  const bars = (['pass', 'firstRound'] as const).flatMap((measure) =>
    variants.map((variant, index) => ({
      name: `"${letterOf(index)}: ${measure === 'pass' ? 'pass' : 'first round'}"`,
      height: Math.round(variant[measure].value * 100),
    })),
  );
  return [
    '```mermaid',
    LOOK,
    'xychart-beta',
    `  x-axis [${bars.map(({ name }) => name).join(', ')}]`,
    '  y-axis "% of tasks" 0 --> 100',
    `  bar [${bars.map(({ height }) => height).join(', ')}]`,
    '```',
  ].join('\n');
}

export function evalNote(store: NoteStore, result: EvalResult, summary: Summary): string {
  const { variants, tasks, repeats, step } = result;
  const heads = variants.map(({ label }, index) => `${letterOf(index)}: ${text(label)}`);
  const versions = variants.map((variant, index) => {
    const used = Object.entries(variant.versions).map(([name, version]) => `${text(name)} ${code(version)}`);
    return `${letterOf(index)}: ${used.join(', ')}`;
  });
  const rows = tasks.map(({ id, path, trials }) => [
    link(store, path, id),
    ...trials.map((each) => text(describeTrials(each, repeats))),
  ]);
  return noteOf(
    {
      date: dayOf(result.at),
      step,
      repeats,
      tasks: summary.counted,
      passed: summary.variants.at(-1)?.passed,
      verdict: summary.difference?.verdict,
      ...(!summary.spend.unknown && {
        tokens: tokensOf(summary.spend),
        cost_usd: Number(summary.spend.cost.toFixed(4)),
      }),
    },
    `# Eval of ${dayOf(result.at)}`,
    list(conclusions(result, summary).map(text)),
    summary.counted > 0 &&
      section(
        '## Figures',
        chartOf(summary),
        table(
          ['Per task', ...heads],
          measureRows(summary).map((row) => row.map(text)),
        ),
        'Ranges are 95% intervals over the tasks.',
      ),
    section('## Tasks', table(['Task', ...heads], rows)),
    section('## Prompt versions', list(versions)),
    `In all: ${text(tokensAndCost(summary.spend, ', '))}.`,
  );
}
