import { plural } from '../../domain/text';
import { blocks, callout, list, section } from '../../reports/markup/blocks';
import { code, text } from '../../reports/markup/inline';
import { sentence } from '../../reports/markup/prose';
import { link, noteOf } from '../../reports/note';
import { dayOf } from '../../system/clock';
import type { NoteStore } from '../../vault/store';
import { firstLines, placeText } from '../guardrails/place';
import type { Scan, ScanFinding } from './finding';
import { HEADINGS } from './headings';

const MOST_FINDINGS = 100;
const MOST_LINES = 10;

function findingText(store: NoteStore, { id, title, details, places, note }: ScanFinding): string {
  const where = firstLines(places, MOST_LINES, (place) => code(placeText(place))).join(', ');
  return blocks(
    `### ${sentence(title)}`,
    list([...firstLines(details, MOST_LINES, text), where, note && link(store, note), `Finding ${code(id)}`]),
  );
}

export function reportOf(store: NoteStore, { at, commit, findings, skipped }: Scan): string {
  const next =
    'Act on each in the Scan view, or with `reins scan --draft ID`, `--adopt ID` or `--dismiss ID`.';
  return noteOf(
    { date: dayOf(at), commit, findings: findings.length },
    findings.length > 0 ? `${plural(findings.length, 'finding')}. ${next}` : 'Nothing was found.',
    skipped.length > 0 && callout('warning', 'Not looked for', list(skipped.map(text))),
    ...[...Map.groupBy(findings, ({ kind }) => kind)].map(([kind, own]) =>
      section(
        `## ${HEADINGS[kind]}`,
        ...firstLines(own, MOST_FINDINGS, (finding) => findingText(store, finding)),
      ),
    ),
  );
}
