import type { VNode } from 'preact';
import { shortCommit } from '../../domain/change';
import type { Why } from '../../jobs/memory/why';
import { useStrings } from '../hooks';
import { Badge } from '../parts/badge';
import { NoteLink } from '../parts/note-link';
import { common } from '../strings';
import { strings } from './strings';

interface Entry {
  title: string;
  path?: string;
  label?: string;
  detail?: string;
}

function Section({ title, entries }: { title: string; entries: Entry[] }): VNode | null {
  return entries.length === 0 ? null : (
    <section class="reins-stack">
      <strong>{title}</strong>
      {entries.map(({ title, path, label, detail }) => (
        <div>
          <p class="reins-row">
            {path ? <NoteLink path={path}>{title}</NoteLink> : title}
            {label && <Badge>{label}</Badge>}
          </p>
          {detail && <p class="reins-muted">{detail}</p>}
        </div>
      ))}
    </section>
  );
}

export function WhyList({ why }: { why: Why }): VNode {
  const words = useStrings(common);
  const text = useStrings(strings);
  const tasks = why.tasks.map(({ title, path, knowledge, relation, date, commit, summary }) => ({
    title,
    path: path ?? knowledge,
    label: text.relation[relation],
    detail: [date, commit && shortCommit(commit), summary].filter(Boolean).join(' · '),
  }));
  const decisions = why.decisions.map((note) => ({ ...note, label: words.decisionStatus[note.status] }));
  return (
    <div class="reins-why">
      {tasks.length + decisions.length + why.contracts.length === 0 && (
        <p class="reins-muted">{text.nothing}</p>
      )}
      <Section title={text.tasks} entries={tasks} />
      <Section title={text.decisions} entries={decisions} />
      <Section title={text.contracts} entries={why.contracts} />
    </div>
  );
}
