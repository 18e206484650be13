import { shortCommit } from '../../domain/change';
import { describeFinding } from '../../domain/finding';
import type { RunRecord } from '../../state/run-record';
import { findTask } from '../../vault/graph/find-task';
import type { CommandSpec } from '../command';
import { informed } from '../informed';
import { standingOf, standingText } from '../standing';
import { plainLine, table, VERDICT_PAINT } from '../text';

function evidenceText({ baseline, rounds }: RunRecord): string[] {
  const last = rounds.at(-1);
  const gates = last?.gates ?? [];
  const rows = gates.map(({ gate, verdict, evidence, before }) => [
    gate,
    verdict,
    before ? `${evidence} (before: ${before})` : evidence,
  ]);
  const paint = (cell: string, column: number, row: number): string =>
    column === 1 ? VERDICT_PAINT[gates[row]?.verdict ?? 'pass'](cell) : cell;
  return [
    baseline ? `\nBefore any change: ${plainLine(baseline.evidence)}` : '',
    last ? `\nGates on ${shortCommit(last.commit)}:\n${table(rows, paint)}` : '',
    ...(last?.judged?.findings ?? []).map((finding) => `- ${plainLine(describeFinding(finding))}`),
  ];
}

export const show: CommandSpec = {
  usage: 'show <task>',
  description: "show a task's state and evidence",
  async run({ engine: open, args: [typed = ''] }) {
    const engine = await informed(open);
    const board = await engine.refresh();
    const task = findTask(board.project.tasks, typed);
    const card = board.cards.find((candidate) => candidate.task === task);
    if (!card) throw new Error(`The board has no card for ${task.id}.`);
    const standing = standingOf(card, board);
    const { foldRun } = await import('../../state/run-record');
    const record = foldRun(card.run ? await engine.events(card.run.id) : []);
    const summary = card.run?.proof?.summary;
    const lines = [
      standingText(standing),
      `  Note: ${plainLine(task.path)}`,
      standing.log ? `  Log: ${plainLine(standing.log)}` : '',
      summary ? `  Summary: ${plainLine(summary)}` : '',
      ...evidenceText(record),
    ];
    const evidence = { baseline: record.baseline, gates: record.rounds.at(-1)?.gates ?? [] };
    return {
      json: { ...standing, title: task.title, path: task.path, summary, ...evidence },
      text: lines.filter(Boolean).join('\n'),
    };
  },
};
