import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { commit, read, writeFiles } from '../support/scratch';

const tally = (
  name: string,
  item: string,
) => `export function ${name}(${item}s: Row[], rate: number): number {
  let total = 0;
  for (const ${item} of ${item}s) {
    if (${item}.refunded || ${item}.amount <= 0) continue;
    total += Math.round(${item}.amount * ${item}.count * (1 + rate));
  }
  return Math.min(total, Number.MAX_SAFE_INTEGER);
}
`;

const reader = (name: string, async: string, wait: string) => `${async}def ${name}(stream, limit):
    chunks = []
    while len(chunks) < limit and not stream.closed:
        chunks.append(${wait}stream.next_chunk(size=limit - len(chunks)))
    stream.log.debug("read", len(chunks), stream.name, stream.position)
    return b"".join(chunk.strip() for chunk in chunks if chunk is not None)
`;

/** One fault of each kind that needs no model, each beside something that only looks like one. */
export const PLANTED = {
  'src/orders.ts': tally('orderTotal', 'order'),
  'src/invoices.ts': tally('invoiceTotal', 'invoice'),
  'examples/totals.ts': tally('sampleTotal', 'sample'),
  'test/totals.test.ts': tally('expectedTotal', 'row'),
  'src/client.py': reader('read', '', ''),
  'src/async_client.py': reader('aread', 'async ', 'await '),

  'src/a.ts': "import { b } from './b';\nexport const a = () => b;\n",
  'src/b.ts': "import { a } from './a';\nexport const b = () => a;\n",
  'src/c.ts': "import type { D } from './d';\nexport const c = (d: D) => d;\n",
  'src/d.ts': "import { c } from './c';\nexport type D = string;\nexport const d = c;\n",

  'src/users.ts':
    'export function find(userId: string) {}\nexport function deleteUser(user: User): void {}\n',
  'src/audit.ts': 'export function log(usrID: string) {}\nexport function removeUser(old: User): void {}\n',
  'src/alias.ts':
    'export const parseUrl = 1;\nexport const parseURL = parseUrl;\nexport const USER_ID = 1;\n',

  'src/slug.ts': 'export function slug(title: number): string {}\n',
  'src/loose.ts': "import _ from 'lodash';\r\nexport let loose: any\r\n",
  'docs/types.md': 'Never write x: any\n',
  'release.sh': 'npm test\nnpm publish\n',
  'src/old.ts': 'export const old = 1;\n',
};

export const NOTES = {
  'FORBIDDEN.md': [
    '- pattern: `:\\s*any$` in `**/*.ts` Use unknown.',
    '- import: `lodash`',
    '- command: `npm publish`',
    '- path: `src/a.ts`',
    '- pattern: `debugger`',
    '- Never log to the console.',
  ].join('\n'),
  'contracts/slug.md':
    '---\nfiles: [src/slug.ts]\n---\n```ts\nexport function slug(title: string): string;\n```\n',
  'contracts/later.md': '---\nfiles: [src/later.ts]\n---\n```ts\nexport function later(): void;\n```\n',
  'manual/old.md': 'See `src/old.ts`.\n',
};

/** Deletes the file that a note names. */
export function outdateNote(repo: string) {
  rmSync(join(repo, 'src/old.ts'));
  commit(repo);
}

/** Two landings, each mended by hand in the same way. */
export function correctTwice(repo: string) {
  for (const name of ['e', 'f']) {
    const path = `src/${name}.js`;
    commit(repo, { [path]: `throw new Error('${name}');\n` }, `Add ${name}\n\nReins-Task: ${name}`);
    commit(repo, { [path]: `throw new AppError('${name}');\n`, 'README.md': `Unrelated to ${name}.\n` });
  }
}

/** Adds to `PLANTED` and `NOTES` the faults that need a history, or a convention. */
export function plantTheRest({ repo, vault }) {
  outdateNote(repo);
  correctTwice(repo);
  writeFiles(vault, { 'REINS.md': `${read(vault, 'REINS.md')}\n- Every export has a doc comment.\n` });
}

/** The light model's two answers in a scan of that. */
export const SCAN_REPLIES = [
  { text: '1 src/a.ts:2 no comment' },
  { text: '1,2 convention: Throw AppError.' },
];

/** Each heading of the scan, with what is found under it. */
const FOUND = {
  'Breaches of FORBIDDEN.md': ['src/loose.ts:2', 'src/loose.ts:1', 'release.sh:2'],
  'Code that has left its contract': ['src/slug.ts:1'],
  'Import cycles': ['src/a.ts → src/b.ts → src/a.ts'],
  'Duplicate functions': ['invoiceTotal, orderTotal'],
  'Drifting names': ['usrID, userId', 'removeUser, deleteUser'],
  'Stale notes': ['manual/old.md'],
  'Conventions not followed': ['Every export has a doc comment.'],
  'Proposed from your corrections': ['Throw AppError.'],
};

/** Matches a text that has all of them, in that order. */
export const ALL_FOUND = new RegExp(Object.entries(FOUND).flat(2).join('.*'), 's');
