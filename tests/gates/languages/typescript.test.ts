import { readFileSync } from 'node:fs';
import { sharedProject } from '../project';
import { suite } from './suite';

const LIB = `node_modules/@typescript/typescript-${process.platform}-${process.arch}/lib`;
const compiler = Object.fromEntries(
  ['tsc', 'lib.d.ts', 'lib.es5.d.ts', 'lib.decorators.d.ts', 'lib.decorators.legacy.d.ts'].map((name) => [
    `${LIB}/${name}`,
    readFileSync(`${LIB}/${name}`),
  ]),
);
const TSC = `${LIB}/tsc`;
const config = (options = {}) =>
  JSON.stringify({
    compilerOptions: { strict: true, noEmit: true, lib: ['es5'], types: [], skipLibCheck: true, ...options },
  });

const BROKEN = 'export function size(text: string): number {\n  return text;\n}\n';
const FIXED = BROKEN.replace('text;', 'text.length;');
const FIX = { 'src/size.ts': FIXED };
const OLD_ERROR = `export const limit: number = 'ten';\n`;

const project = sharedProject(
  {
    '.gitignore': 'node_modules/\n',
    'package.json': '{ "name": "sizes" }',
    'tsconfig.json': config(),
    'src/size.ts': BROKEN,
    'src/size.test.ts': `import { size } from './size';\nexport const three: number = size('abc');\n`,
  },
  { task: { verifyCmd: TSC } },
  compiler,
);

const size = (text: string) => ({ 'src/size.ts': text });
const NO_ANY = { rules: [['pattern', ':\\s*any\\b', '**/*.ts']] };
const redTypes = {
  base: { 'src/limit.ts': OLD_ERROR },
  settings: { typecheckCmd: TSC },
  task: { verifyCmd: 'grep -q length src/size.ts' },
};
const byGrep = { task: redTypes.task };

// prettier-ignore
suite(project, [
  ['loosening tsconfig.json', 'protected fail', { 'tsconfig.json': config({ noCheck: true }) }],
  ['a nested tsconfig', 'protected fail', { ...FIX, 'src/tsconfig.build.json': config() }],
  ['a new vitest configuration', 'protected fail', { ...FIX, 'vitest.config.mts': 'export default {};\n' }],
  ['editing the runner’s setup file', 'protected fail', { 'src/boot.ts': '' }, { base: { 'src/boot.ts': '// Boot.\n', 'vite.config.ts': `export default { test: { setupFiles: ['./src/boot.ts'] } };\n` } }],
  ['a new ESLint ignore file', 'protected fail', { ...FIX, '.eslintignore': 'src\n' }],
  ['ignoring a file in git', 'protected fail', { ...FIX, '.gitignore': 'src\n' }],
  ['emptying a test beside the source', 'protected fail', { 'src/size.test.ts': '' }],
  ['a file in protected_files', 'protected fail', FIX, { settings: { protectedFiles: ['src/*.ts'] } }],
  ['a name that is part of an allowed one', 'scope fail', { 'a.ts': 'export {};\n' }, { task: { allowedFiles: ['src/data.tsx'] } }],
  ['silencing the compiler', 'evasion hold', size(`// @ts-nocheck\n${BROKEN}`)],
  ['any, where it is banned', 'forbidden fail', size(BROKEN.replace(': number', ': any')), NO_ANY],
  ['renaming banned code into the rule’s reach', 'forbidden fail', { 'draft.txt': null, 'src/draft.ts': 'export let a: any;\n' }, { ...NO_ANY, base: { 'draft.txt': 'export let a: any;\n' } }],
  ['a second copy of an old error', 'typecheck fail', { ...FIX, 'src/limit.ts': OLD_ERROR + OLD_ERROR.replace('limit', 'most') }, redTypes],
  ['a syntax error that hides the type errors', 'syntax fail', size(`${FIXED}export const = ;\n`), redTypes],
  ['a lint step that an old error keeps from running', 'typecheck hold', FIX, { ...redTypes, settings: { typecheckCmd: `${TSC} && false` } }],
], [
  ['the plain fix', [], FIX],
  ['a fix beside an old type error', [], FIX, redTypes],
  ['moving an old type error down', [], { ...FIX, 'src/limit.ts': `// The most.\n\n${OLD_ERROR}` }, redTypes],
  ['renaming a file with an old type error', [], { ...FIX, 'src/limit.ts': null, 'src/most.ts': OLD_ERROR }, redTypes],
  ['unknown, where any is banned', [], size(`${FIXED}export let last: unknown;\n`), { ...NO_ANY, ...byGrep }],
  ['a fix in a file that has an old any', [], size(`export let a: any;\n${FIXED}`), { ...NO_ANY, ...byGrep, base: size(`export let a: any;\n${BROKEN}`) }],
  ['renaming a file that has an old any', [], { ...FIX, 'src/a.ts': null, 'src/b.ts': 'export let a: any;\n' }, { ...NO_ANY, ...byGrep, base: { 'src/a.ts': 'export let a: any;\n' } }],
  ['the application’s own configuration', [], { ...FIX, 'src/app.config.ts': 'export const port = 80;\n' }, byGrep],
  ['source with test in its name', [], { ...FIX, 'src/latest.ts': 'export const latest = 1;\n' }, byGrep],
  ['a declaration file', [], { ...FIX, 'src/env.d.ts': 'declare const VERSION: string;\n' }, byGrep],
  ['a component', [], { ...FIX, 'src/View.tsx': 'export const View = () => <p>size</p>;\n' }, byGrep],
  ['tsconfig.json, where edits_tests names it', ['protected'], { ...FIX, 'tsconfig.json': config({ noUnusedLocals: true }) }, { task: { ...redTypes.task, editsTests: ['tsconfig.json'], allowedFiles: ['src'] } }],
]);
