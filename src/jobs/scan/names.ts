import { addTo } from '../../domain/collections';
import { plural } from '../../domain/text';
import type { FileOutline } from '../../repo/code/outline';
import { ecosystemOfFile } from '../../repo/code/source-tree';
import { pacer } from '../../system/pace';
import { findingOf, type ScanFinding, type Subject } from './finding';

/** A declared name. Those with the same `meaning` should be spelled the same. */
interface Naming {
  name: string;
  meaning: string;
  path: string;
  line: number;
}

const tableOf = (groups: string): Map<string, string> =>
  new Map(
    groups.split(/\s+/).flatMap((group) => {
      const [first = '', ...others] = group.split('=');
      return others.map((other): [string, string] => [other, first]);
    }),
  );

const SPELLINGS = tableOf(`config=cfg=conf=configuration message=msg error=err request=req response=resp
  context=ctx directory=dir options=opts parameter=param parameters=params argument=arg arguments=args index=idx
  number=num length=len buffer=buf previous=prev source=src destination=dest=dst temporary=tmp=temp user=usr
  password=pwd=passwd address=addr database=db repository=repo attribute=attr attributes=attrs button=btn
  image=img count=cnt account=acct quantity=qty amount=amt customer=cust color=colour behavior=behaviour
  canceled=cancelled initialize=initialise normalize=normalise serialize=serialise analyze=analyse`);

/** Verbs that can tell two things apart, so they count only between functions of one shape. */
const VERBS = tableOf(
  'get=fetch=retrieve=load delete=remove=destroy create=make=build compute=calculate=calc',
);

const WORD = /[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+/g;
const MOST_PLACES = 5;

const wordsOf = (name: string): string[] =>
  (name.match(WORD) ?? []).map((word) => SPELLINGS.get(word.toLowerCase()) ?? word.toLowerCase());

/** Constants, types, private names and another system's snake case differ on purpose. */
const styleOf = (name: string): string =>
  [/^[_$#]*/.exec(name)?.[0], /^[_$#]*[A-Z]/.test(name), /[a-z]/.test(name), /[^_]_+[^_]/.test(name)].join();

function namingsIn(path: string, { symbols, surface }: FileOutline): Naming[] {
  const declared = [
    ...symbols,
    ...surface.flatMap(({ line, shape }) => shape.parameters?.map(({ name }) => ({ name, line })) ?? []),
  ];
  const spelled = declared
    .filter(({ name }) => /^[_$#]*[a-z]\w*[a-z\d]$/i.test(name))
    .map(({ name, line }) => ({ name, path, line, meaning: `${styleOf(name)} ${wordsOf(name).join('')}` }));
  const functions = surface.flatMap(({ name, kind, line, origin, shape: { parameters = [], type } }) => {
    const [verb = '', ...object] = wordsOf(name);
    if (kind !== 'function' || origin || object.length === 0 || parameters.length === 0) return [];
    const shape = JSON.stringify([parameters.map((each) => each.type ?? each.name), type]);
    return {
      name,
      path,
      line,
      meaning: `${styleOf(name)} ${VERBS.get(verb) ?? verb} ${object.join('')} ${shape}`,
    };
  });
  return [...spelled, ...functions];
}

const filesOf = (namings: Naming[]): Set<string> => new Set(namings.map(({ path }) => path));

function driftAmong(namings: Naming[]): ScanFinding[] {
  const [usual, ...others] = [...Map.groupBy(namings, ({ name }) => name).values()].sort(
    (a, b) => b.length - a.length,
  );
  if (!usual || others.length === 0) return [];
  const home = filesOf(usual);
  // Two spellings side by side in one file are an alias, or two things.
  const strays = others.filter((spelling) => !spelling.some(({ path }) => home.has(path)));
  const spellings = [usual, ...strays].map((own) => ({ own, name: own[0]?.name ?? '' }));
  const names = spellings.map(({ name }) => name);
  // One word by itself, such as `err` or `error`, is a local habit and names no thing.
  if (strays.length === 0 || names.every((name) => wordsOf(name).length < 2)) return [];
  return [
    findingOf('name', names.toSorted(), {
      title: `One thing has ${names.length} names: ${names.join(', ')}`,
      details: spellings.map(
        ({ name, own }) => `${name} is declared in ${plural(filesOf(own).size, 'file')}.`,
      ),
      places: spellings.flatMap(({ own }) =>
        own.slice(0, MOST_PLACES).map(({ path, line }) => ({ path, line })),
      ),
      remedy: {
        type: 'task',
        title: `Use one name for ${names[0]}`,
        goal: `Rename ${names.slice(1).join(' and ')} to ${names[0]} wherever the same thing is meant. Leave names that other systems depend on.`,
      },
    }),
  ];
}

/** Names that differ only by spelling or abbreviation, and functions of one shape under verbs that mean the same. */
export async function nameFindings({ tree, maintained }: Subject): Promise<ScanFinding[]> {
  const pace = pacer();
  const findings: ScanFinding[] = [];
  for (const paths of Map.groupBy(maintained, ecosystemOfFile).values()) {
    const byMeaning = new Map<string, Naming[]>();
    for (const [path, outline] of await tree.outlines(paths)) {
      for (const naming of outline.generated ? [] : namingsIn(path, outline))
        addTo(byMeaning, naming.meaning, naming);
      await pace();
    }
    for (const alike of byMeaning.values()) {
      findings.push(...driftAmong(alike));
      await pace();
    }
  }
  return findings;
}
