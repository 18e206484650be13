import { UserError } from '../../domain/errors';
import { plural } from '../../domain/text';
import type { Engine } from '../../engine/engine';
import { firstLines, placeText } from '../../jobs/guardrails/place';
import type { ScanFinding } from '../../jobs/scan/finding';
import { HEADINGS } from '../../jobs/scan/headings';
import type { OpenScan } from '../../jobs/scan/last-scan';
import type { CommandSpec, Result } from '../command';
import { colour, plainLine } from '../text';

interface Options {
  model: boolean;
  weekly?: boolean;
  draft?: string;
  adopt?: string;
  dismiss?: string;
}

const MOST_FINDINGS = 10;
const MOST_LINES = 3;

function findingText({ id, title, details, places }: ScanFinding): string {
  const lines = [
    ...firstLines(details, MOST_LINES, String),
    firstLines(places, MOST_LINES, placeText).join(', '),
  ];
  const below = lines.filter(Boolean).map((line) => `\n            ${colour.dim(plainLine(line))}`);
  return `${id}  ${plainLine(title)}${below.join('')}`;
}

function scanText({ findings, skipped, dismissed, report }: OpenScan): string {
  const sections = [...Map.groupBy(findings, ({ kind }) => kind)].map(([kind, own]) =>
    [colour.bold(HEADINGS[kind]), ...firstLines(own, MOST_FINDINGS, findingText)].join('\n  '),
  );
  const summary = [
    ...skipped.map((reason) => colour.yellow(`Not looked for. ${plainLine(reason)}`)),
    `${plural(findings.length, 'finding')}${dismissed > 0 ? `, and ${dismissed} dismissed` : ''}. The report is ${report}.`,
    ...(findings.length > 0 ? ['Next: reins scan --draft ID, --adopt ID or --dismiss ID'] : []),
  ];
  return [...sections, summary.join('\n')].join('\n\n');
}

async function act(engine: Engine, { draft, adopt, dismiss }: Options): Promise<Result | undefined> {
  if (draft !== undefined) {
    const task = await engine.draftFinding(draft);
    return {
      json: task,
      text: `The task is ${plainLine(task.path)}. Read it, and accept it with \`reins accept\`.`,
    };
  }
  if (adopt !== undefined) {
    const path = await engine.adoptFinding(adopt);
    return { json: { path }, text: `Added to ${path}.` };
  }
  if (dismiss === undefined) return undefined;
  await engine.dismissFinding(dismiss);
  return { json: { dismissed: dismiss }, text: 'Dismissed. No scan will report it again.' };
}

export const scan: CommandSpec<Options> = {
  usage: 'scan',
  description: 'find duplicates, cycles, drifting names, breaches and stale notes',
  options: (command) =>
    command
      .option('--no-model', 'leave out conventions and corrections, and spend nothing')
      .option('--weekly', 'only if `weekly_scan` is on and the last report is a week old')
      .option('--draft <id>', 'turn a finding of the last scan into a draft task')
      .option('--adopt <id>', 'add a proposed convention or rule to its note')
      .option('--dismiss <id>', 'never report this finding again'),
  async run({ engine: open }, options) {
    const { model, weekly, draft, adopt, dismiss } = options;
    if ([weekly, draft, adopt, dismiss].filter((given) => given !== undefined).length > 1)
      throw new UserError(
        '--weekly, --draft, --adopt and --dismiss exclude one another.',
        'Give one at a time.',
      );
    const engine = await open();
    const acted = await act(engine, options);
    if (acted) return acted;
    const found = await (weekly ? engine.scanIfDue({ model }) : engine.scan({ model }));
    const notDue = 'No scan is due. One needs `weekly_scan: true`, trust, and a week since the last report.';
    return found ? { json: found, text: scanText(found) } : { json: { due: false }, text: notDue };
  },
};
