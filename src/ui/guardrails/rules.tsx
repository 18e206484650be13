import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Rule } from '../../domain/project';
import type { RuleFacts } from '../../jobs/guardrails/facts';
import { parseGuardrails } from '../../vault/notes/guardrails';
import { type Loaded, useEngine, useLoaded, useProject, useSelected, useStrings } from '../hooks';
import { Badge } from '../parts/badge';
import { Button } from '../parts/button';
import { NoteLink } from '../parts/note-link';
import { Facts } from './facts';
import { Proposal } from './proposal';
import { strings } from './strings';

const keyOf = ({ kind, value, within }: Rule): string => JSON.stringify([kind, value, within]);

function RuleRow({ path, rule, facts }: { path: string; rule: Rule; facts?: RuleFacts }): VNode {
  const text = useStrings(strings);
  const project = useProject();
  const [proposal, setProposal] = useState<{ line: string | undefined }>();
  const { kind, value, within, line } = rule;
  const judged = kind === 'prose';
  const propose = (): Promise<boolean> =>
    project.attempt(async (engine) => setProposal({ line: await engine.proposeRule(value) }));
  return (
    <li class="reins-rule">
      <Badge tone={judged ? 'warning' : 'success'} icon={judged ? 'scale' : 'shield-check'}>
        {judged ? text.judged : text.exact}
      </Badge>
      <div class="reins-rule-body">
        <div>
          <NoteLink path={path} line={line}>
            {judged ? (
              value
            ) : (
              <span class="reins-code">{`${kind}: ${value}${within ? ` in ${within}` : ''}`}</span>
            )}
          </NoteLink>
          {facts && <Facts rule={rule} {...facts} />}
        </div>
        {judged && !proposal && <Button label={text.propose} icon="wand" onClick={propose} />}
      </div>
      {proposal && <Proposal line={proposal.line} close={() => setProposal(undefined)} />}
    </li>
  );
}

function useFacts(rules: Rule[], rested: number): Loaded<[string, RuleFacts | undefined][]> {
  const engine = useEngine();
  return useLoaded(async () => {
    const found = rules.length > 0 ? await engine.ruleFacts(rules) : [];
    return rules.map((rule, index) => [keyOf(rule), found[index]]);
  }, [rules.map(keyOf).join(), rested]);
}

/** How Reins reads FORBIDDEN.md as it stands in the editor. */
export function Rules({ path, text: note }: { path: string; text: string }): VNode {
  const text = useStrings(strings);
  const project = useProject();
  const rules = useLoaded(() => parseGuardrails(note), [note]).value?.guardrails.rules ?? [];
  // A run that comes to rest may have fired a rule, or moved the branch.
  const rested = useSelected(project, (state) =>
    state.phase === 'ready' ? state.board.cards.reduce((sum, { run }) => sum + (run?.noted ?? 0), 0) : 0,
  );
  // An import rule needs all the code parsed once, which the other rules should not wait for.
  const imports = rules.filter(({ kind }) => kind === 'import');
  const loads = [
    useFacts(
      rules.filter((rule) => !imports.includes(rule)),
      rested,
    ),
    useFacts(imports, rested),
  ];
  const facts = new Map(loads.flatMap(({ value }) => value ?? []));
  const judged = rules.filter(({ kind }) => kind === 'prose').length;
  const isBlind = rules.some(
    (rule) => rule.kind !== 'prose' && facts.has(keyOf(rule)) && !facts.get(keyOf(rule))?.matches,
  );
  const look = (): Promise<void> =>
    project.attempt((own) => own.files()).then(() => loads.forEach(({ reload }) => reload()));
  return (
    <details open>
      <summary>{text.summary(rules.length - judged, judged)}</summary>
      <ul class="reins-rules">
        {rules.map((rule) => (
          <RuleRow key={keyOf(rule)} path={path} rule={rule} facts={facts.get(keyOf(rule))} />
        ))}
      </ul>
      {isBlind && <Button label={text.look} icon="search" onClick={look} />}
    </details>
  );
}
