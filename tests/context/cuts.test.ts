import { expect, it } from 'vitest';
import { failing, filler, ordering, times } from './order';

const cases = times(60, (n) => `test('case ${n}', () => {\n  check(run(${n}), 'case-${n}-body');\n});`).join(
  '\n',
);
const FILES = {
  'src/big.js': `${filler(60)}
/*
  Moves a point, and does not grow it.
*/
export function shift(point, grow) {
${times(12, (n) => `  point.part${n} += 1;`).join('\n')}
  return point;
}

${filler(10, 'later')}
export function grow(point) {
  return point * 2;
}
`,
  'test/big.test.js': `import { run } from '../src/big.js';\n${cases}\n`,
  'test/table.test.js': `${cases}
describe('rows', () => {
  const unused = [
    'a row that no failing test reads',
    'another row that no failing test reads',
  ];
  const rows = [
    { input: 'the first row of the table', output: 1 },
    { input: 'the second row of the table', output: 2 },
  ];
  for (const row of rows) {
    test(row.input, () => {
      check(run(row.input), row.output);
    });
  }
});
`,
};
const BIG = { allowed_files: ['src/big.js'] };

it('shows no loose end of a comment, and says what each gap hides', async () => {
  const { order } = await ordering({ files: FILES });
  const { opening } = await order(BIG, 'Rename `grow`.');
  expect(opening).toContain('export function shift(point, grow) {');
  expect(opening).not.toMatch(/\*\/|Moves a point/);
  expect(opening).toMatch(/\[… lines \d+-\d+: later0; later1; later2; 7 more\]/);
});

it('shows a comment that matches the task with its function', async () => {
  const { order } = await ordering({ files: FILES });
  const { opening } = await order(BIG, 'Have `other3` moves do as with a point.');
  expect(opening).toMatch(/\/\*\n {2}Moves a point[^…]*point\.part11/);
});

it('shows a test that fails inside the code, and the table that a failing test loops over', async () => {
  const { order } = await ordering({ files: FILES });
  const { baseline } = failing('src/big.js:2', 'test/table.test.js:192');
  baseline.findings[0].actual = 'case 41: TypeError: no value';
  const { opening } = await order({ ...BIG, verify_cmd: 'node test/big.test.js' }, 'Mend it.', { baseline });
  expect(opening).toMatch(
    /"test\/big.test.js">[^<]*: "case 0"; "case 1"; "case 2"; 38 more\]\ntest\('case 41'/,
  );
  expect(opening).toContain('the second row of the table');
  expect(opening).not.toMatch(/case-4-body|no failing test reads/);
});

it('does not repeat the heading of a note', async () => {
  const { order } = await ordering({ notes: { 'REINS.md': '# Conventions\n\nUse tabs.\n' } });
  expect((await order({}, 'Go.')).system.match(/# Conventions/g)).toHaveLength(1);
});

it('prefers the code to its benchmarks and to what is generated from it', async () => {
  const code = 'export const renderInvoice = (invoice) => invoice.total;\n';
  const others = Object.fromEntries(times(5, (n) => [`src/part${n}.js`, filler(1)]));
  const { order } = await ordering({
    files: {
      ...others,
      'src/bill.js': code,
      'benchmarks/bill.js': code,
      'src/made.js': `// Do not edit.\n${code}`,
    },
  });
  expect((await order({}, '# An invoice has the wrong total')).files).toEqual(['src/bill.js']);
  expect((await order({}, '# Add an invoice total to the benchmarks')).files).toContain('benchmarks/bill.js');
});

const goFunctions = (count: number, name: string) =>
  times(count, (n) => `func ${name}${n}(t *testing.T) {\n\tcheck(t, "${name}-${n}-body", ${n})\n}\n`).join(
    '\n',
  );
const SHOP = {
  'cart.go': `package shop\n\nvar Limit = 3\n\ntype Till struct {\n\tsum int\n}\n\nfunc (t Till) Open() {}\n\nfunc (t Till) Shut() {}\n\nfunc Pay() {}\n\n// Totals adds the prices up.\nfunc Totals(sum int) int {\n\treturn sum\n}\n\n${goFunctions(30, 'other')}`,
  'cart_test.go': `package shop\n\nimport "testing"\n\n${goFunctions(80, 'TestCase')}`,
  'prices.go': 'package shop\n\n// Totals of the prices add up wrongly in a cart.\nfunc Price() {}\n',
  'bill.go': 'package shop\n\nfunc Bill() int { return Totals(1) }\n',
};
const BUG = '`Totals` adds the prices of a cart up wrongly.';

it('names methods with their owner, values apart, and no fields', async () => {
  const { opening } = await (
    await ordering({ files: SHOP })
  ).order({ allowed_files: ['cart.go'] }, 'Fix `Totals`.');
  expect(opening).toMatch(/: Pay; Till \{ Open; Shut \}; values: Limit\]/);
});

it('gives a step that writes a test one example, and only the code that the bug is about', async () => {
  const { order } = await ordering({ files: SHOP });
  const step = { prompt: '', output: 'a test', inputs: [] };
  const { opening, files } = await order({}, BUG, { step: { ...step, edits: 'tests' } });
  expect(opening).toContain('package shop\n\nimport "testing"\n');
  expect(opening.match(/TestCase-\d+-body/g)).toHaveLength(1);
  expect(files.toSorted()).toEqual(['bill.go', 'cart.go', 'cart_test.go']);
  expect((await order({}, BUG, { step })).files).toContain('prices.go');
});

it('does not take the names in a diff for what was asked about', async () => {
  const { order } = await ordering({ files: SHOP });
  const after = async (name: string) => {
    const step = { prompt: '', output: '', inputs: [{ name, text: '+ other7(t)' }] };
    return (await order({ allowed_files: ['cart.go'] }, 'Fix `Totals`.', { step })).opening;
  };
  expect(await after('diff')).not.toContain('other-7-body');
  expect(await after('cause')).toContain('other-7-body');
});

it('does not cut the long function that a task is about', async () => {
  const steps = (name: string) => times(60, (n) => `  state.${name}${n} = ${n};`).join('\n');
  const long = `export function settle(state) {\n  refund(voucher);\n${steps('a')}\n  expire(voucher);\n${steps('b')}\n${steps('c')}\n}\n`;
  const files = { 'src/big.js': `${filler(300)}\n${long}`, 'src/a.js': filler(1), 'src/b.js': filler(1) };
  const { order } = await ordering({ files });
  for (const extra of [{}, failing('src/big.js:2')])
    expect((await order({}, 'A refunded voucher expires.', extra)).opening).toContain(long);
});

it('shows every test in which a finding recurs', async () => {
  const { baseline } = failing('cart_test.go:6');
  baseline.findings[0].actual = 'undefined: check (also on line 46, 86)';
  const { opening } = await (await ordering({ files: SHOP })).order({}, 'Mend it.', { baseline });
  expect(opening.match(/(?<=TestCase-)\d+/g)).toEqual(['0', '10', '20']);
});

it("finds a method by its class and a failing test's name", async () => {
  const owner = (name: string) =>
    `class ${name}:\n${times(150, (n) => `    def part${n}(self):\n        return self.usage + ${n}\n`).join('\n')}\n    def make_metavar(self):\n        return "${name}-body"\n\n`;
  const files = { 'core.py': ['Option', 'Group', 'Flag', 'Argument'].map(owner).join('') };
  const { baseline } = failing('tests/test_a.py:1');
  baseline.findings[0].actual = 'test_argument_metavar: assert False';
  const { order } = await ordering({ files });
  const { opening } = await order({}, '# Double brackets in the usage', { baseline, window: 6000 });
  expect(opening).toContain('Argument-body');
});

it('says how many branches a crowded function may still get', async () => {
  const branching = (count: number) =>
    `export function pick${count}(a) {\n${times(count, (n) => `  if (a === ${n}) return;\n`).join('')}}\n`;
  const { order } = await ordering({ files: { 'src/big.js': [12, 13, 14, 16].map(branching).join('') } });
  expect((await order(BIG, 'Tidy up.')).opening).toMatch(/be added: pick13 1, pick14 0$/m);
});

it('shows one record of a folder that the task may add to', async () => {
  const records = times(5, (n) => [`.changeset/c${n}.md`, `shop: patch ${n}\n`]);
  const files = { ...FILES, ...Object.fromEntries(records), '.changeset/config.json': '{}' };
  const { order } = await ordering({ files });
  const built = await order({ allowed_files: ['src/big.js', '.changeset'] }, 'Rename `grow`.');
  expect(built.files).toEqual(['src/big.js', '.changeset/c4.md']);
});
