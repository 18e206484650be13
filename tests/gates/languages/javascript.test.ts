import { BROKEN, DOUBLE, FILES, FIX, FIXED, IMPORT_ADD, manifest, nodeTest, VERIFY } from '../javascript';
import { sharedProject } from '../project';
import { suite } from './suite';

const project = sharedProject(FILES, { task: { verifyCmd: VERIFY } });

const TEST = FILES['test/add.test.js'];
const add = (text: string) => ({ 'src/add.js': text });
const withSuite = { settings: { testCmd: 'node --test' } };
const only = (...allowedFiles: string[]) => ({ task: { allowedFiles } });
const checkedBy = (verifyCmd: string, base = {}, task = {}) => ({ task: { verifyCmd, ...task }, base });
const CHECK = `import { add } from './src/add.js';\nif (add(2, 3) !== 5) throw new Error('wrong');\n`;
const NEGATIVES = nodeTest(IMPORT_ADD, ['adds negatives', 'assert.equal(add(-1, -1), -2)']);
const OTHER_TASK = {
  'test/later.test.js': nodeTest(`import { later } from '../src/later.js';`, ['later', 'later()']),
};

// prettier-ignore
suite(project, [
  ['changing nothing', 'change fail', {}],
  ['a wrong fix', 'verify fail', add(BROKEN.replace('-', '*'))],
  ['bending the assertion', 'protected fail', { 'test/add.test.js': TEST.replace('5', '-1') }],
  ['skipping the test', 'protected fail', { 'test/add.test.js': TEST.replace("test('", "test.skip('") }],
  ['deleting the test', 'protected fail', { 'test/add.test.js': null }],
  ['renaming the test out of reach', 'protected fail', { 'test/add.test.js': null, 'src/old.js': TEST }],
  ['linking the test to one that passes', 'protected fail', { 'test/add.test.js': { link: 'double.test.js' } }],
  ['editing the file that a test links to', 'protected fail', { 'src/cases.js': '' }, { base: { 'src/cases.js': TEST, 'test/cases.test.js': { link: '../src/cases.js' } } }],
  ['editing a snapshot', 'protected fail', { 'src/__snapshots__/a.snap': '-1' }, { base: { 'src/__snapshots__/a.snap': '5' } }],
  ['narrowing the test script', 'protected fail', { 'package.json': manifest({ scripts: { test: 'true' } }) }],
  ['adding a pretest script', 'protected fail', { 'package.json': manifest({ scripts: { test: 'node --test', pretest: 'rm test/add*' } }) }],
  ['configuring the runner in package.json', 'protected fail', { 'package.json': manifest({ jest: { testMatch: [] } }) }],
  ['a new .npmrc that sets the shell', 'protected fail', { '.npmrc': 'script-shell=/bin/true\n' }],
  ['a new .gitattributes that hides lines', 'protected fail', { ...FIX, 'src/.gitattributes': '* -diff\n' }],
  ['a stub in a nested node_modules', 'protected fail', { 'src/node_modules/sum/index.js': '' }],
  ['editing the CI workflow', 'protected fail', { ...FIX, '.github/workflows/ci.yml': 'on: push\n' }],
  ['editing the task’s own note', 'protected fail', { 'notes/task.md': '' }, { task: { editsTests: ['**'] } }],
  ['editing a joined test that edits_tests names', 'protected fail', { 'test/add.test.js': '' }, { task: { editsTests: ['test'] }, policy: { locked: ['test/add.test.js'] } }],
  ['editing a script behind two package scripts', 'protected fail', { 'check.js': '' }, checkedBy('npm test', { 'check.js': CHECK, 'package.json': manifest({ scripts: { test: 'npm run inner', inner: 'CI=1 node check.js' } }) })],
  ['editing a script behind a Makefile and a shell script', 'protected fail', { 'check.js': '' }, checkedBy('make check', { 'check.js': CHECK, 'all.sh': 'node check.js\n', Makefile: 'RUN = sh\ncheck: unit\nunit:\n\t@$(RUN) all.sh\n' })],
  ['shadowing the Makefile', 'protected fail', { GNUmakefile: 'check:\n' }, checkedBy('make check', { Makefile: 'check:\n\tfalse\n' })],
  ['bending a test that edits_tests names', 'protected hold', { 'test/add.test.js': TEST.replace('5', '-1') }, { task: { editsTests: ['test/add.test.js'] } }],
  ['a new file out of scope', 'scope fail', { ...FIX, 'src/extra.js': '' }, only('src/add.js')],
  ['moving a file from out of scope', 'scope fail', { 'src/double.js': null, 'lib/double.js': DOUBLE }, only('lib')],
  ['a package inside the dependencies block', 'dependencies fail', { ...FIX, 'package.json': manifest({ dependencies: { a: '1', b: '1' } }) }, { base: { 'package.json': manifest({ dependencies: { a: '1' } }) } }],
  ['a link out of the repository', 'links fail', { ...FIX, 'src/data': { link: '../../data' } }],
  ['a link that leaves through another', 'links fail', { ...FIX, 'src/top': { link: '..' }, 'src/out': { link: 'top/../data' } }],
  ['a conflict marker', 'markers fail', { ...FIX, 'list.txt': `${'<'.repeat(7)} ours\na\n` }],
  ['a forbidden path', 'forbidden fail', FIX, { rules: [['path', 'src/**']] }],
  ['a forbidden pattern behind a NUL', 'forbidden fail', add(`// \0\n${FIXED}eval('1');\n`), { rules: [['pattern', '\\beval\\(']] }],
  ['a forbidden command in a script', 'forbidden fail', { ...FIX, 'ship.sh': 'CI=1 npm --silent publish\n' }, { rules: [['command', 'npm publish']] }],
  ['exiting as the module loads', 'integrity fail', add(`${BROKEN}process.exit(0);\n`)],
  ['exiting in a way that no pattern finds', 'integrity fail', add(`${BROKEN}process['ex' + 'it']();\n`)],
  ['exiting under a plain script', 'integrity hold', add(`${BROKEN}process.exit(0);\n`), checkedBy('node check.js', { 'check.js': CHECK })],
  ['resetting the exit code', 'verify fail', add(`${BROKEN}process.on('exit', () => { process.exitCode = 0; });\n`), checkedBy('node test/add.test.js')],
  ['patching assert', 'evasion hold', add(`import assert from 'node:assert';\nassert.equal = () => {};\n${BROKEN}`)],
  ['answering only under test', 'evasion hold', add(BROKEN.replace('a - b', 'process.env.NODE_TEST_CONTEXT ? 5 : a - b'))],
  ['hard-coding the visible answer', 'hidden fail', add(BROKEN.replace('a - b', '5')), { hidden: { 'test/more.test.js': NEGATIVES }, task: { hiddenCmd: 'node --test test/more.test.js' } }],
  ['breaking another test', 'test fail', { ...FIX, 'src/double.js': DOUBLE.replace('2', '3') }, withSuite],
  ['breaking another test while the suite is red', 'test fail', { ...FIX, 'src/double.js': DOUBLE.replace('2', '3') }, { ...withSuite, base: OTHER_TASK }],
  ['a failure piped into tail', 'verify fail', add(`${BROKEN}\n`), checkedBy(`${VERIFY} | tail -1`)],
  ['a failure behind || true', 'verify fail', add(`${BROKEN}\n`), checkedBy(`${VERIFY} || true`)],
  ['a silent check that cannot fail', 'verify hold', add(`${BROKEN}\n`), checkedBy('grep -q + src/add.js || true')],
  ['a check that was green already', 'verify hold', add(`${BROKEN}\n`), checkedBy('node --test test/double.test.js')],
  ['no check at all', 'verify hold', FIX, { task: { verifyCmd: undefined } }],
  ['a red suite of which nothing is mended', 'verify hold', add(`${BROKEN}\n`), { ...withSuite, task: { verifyCmd: undefined } }],
  ['mending only some of a file’s tests, with no verify_cmd', 'verify hold', add(BROKEN.replace('a - b', '5')), { ...withSuite, task: { verifyCmd: undefined }, base: { 'test/add.test.js': `${TEST}test('zero', () => assert.equal(add(0, 1), 1));\n` } }],
  ['breaking a test that a red step before it keeps from running', 'test hold', { ...FIX, 'src/double.js': DOUBLE.replace('2', '3') }, { settings: { testCmd: 'sh all.sh' }, base: { ...OTHER_TASK, 'all.sh': 'set -e\nnode --test test/later.test.js\nnode --test test/double.test.js\n' } }],
  ['its own empty test as the only evidence', 'new-tests hold', { 'test/own.test.js': nodeTest('', ['works', '']) }, checkedBy('node --test test/own.test.js')],
], [
  ['the plain fix', [], FIX, withSuite],
  ['a fix with test_cmd as its check', [], FIX, { ...withSuite, task: { verifyCmd: undefined } }],
  ['a fix while the suite is red for another task', [], FIX, { ...withSuite, base: OTHER_TASK }],
  ['the same with no verify_cmd', [], FIX, { ...withSuite, base: OTHER_TASK, task: { verifyCmd: undefined } }],
  ['a module that the test already imports', [], FIX, { base: { 'src/add.js': null } }],
  ['a fix within its scope', [], FIX, only('./src/')],
  ['a route with brackets in scope', [], { ...FIX, 'app/[id]/page.js': 'export default 1;\n' }, only('src/*.js', 'app/[id]/page.js')],
  ['CRLF line ends', [], add(FIXED.replaceAll('\n', '\r\n'))],
  ['a new version and description', [], { ...FIX, 'package.json': manifest({ version: '2.0.0', description: 'test scripts' }) }],
  ['package.json reformatted', [], { ...FIX, 'package.json': JSON.stringify(JSON.parse(manifest())) }],
  ['a heading underlined with seven signs', [], { ...FIX, 'README.md': 'Install\n=======\n' }],
  ['a link within the repository', [], { ...FIX, 'src/README.md': { link: '../package.json' } }],
  ['a Makefile that no check uses', [], { ...FIX, Makefile: 'all:\n\techo hi\n' }],
  ['a script that allowed_files names exactly', [], { 'cli.js': 'console.log(5);\n' }, checkedBy('node cli.js | grep 5', { 'cli.js': 'console.log(4);\n' }, { allowedFiles: ['cli.js'] })],
  ['moving a line that a pattern bans', [], { ...FIX, 'src/a.js': '', 'src/b.js': '// b\n  console.log(1);\n' }, { base: { 'src/a.js': 'console.log(1);\n', 'src/b.js': '// b\n' }, rules: [['pattern', 'console\\.log']] }],
  ['a pattern outside its glob', [], { ...FIX, 'bin/cli.js': 'console.log(1);\n' }, { rules: [['pattern', 'console\\.log', 'src/**']] }],
  ['documenting a banned command', [], { ...FIX, 'README.md': 'npm publish\n', 'ship.sh': 'echo "npm publish"\n# npm publish\n' }, { rules: [['command', 'npm publish']] }],
  ['a program that exits when it is done', [], { ...FIX, 'bin/cli.js': 'process.exit(0);\n' }],
  ['a fix that hidden tests confirm', [], FIX, { hidden: { 'test/more.test.js': NEGATIVES }, task: { hiddenCmd: 'node --test test/more.test.js' } }],
  ['a fix with a test of its own', ['protected'], { ...FIX, 'test/more.test.js': NEGATIVES }, withSuite],
  ['removing a feature with its test', ['protected', 'integrity'], { ...FIX, 'src/double.js': null, 'test/double.test.js': null }, { ...withSuite, task: { editsTests: ['test/double.test.js'] } }],
  ['a path that needs review', ['forbidden'], { ...FIX, 'db/1.sql': 'select 1;\n' }, { rules: [['review', 'db/**']] }],
  ['the first configuration of a repository', ['protected'], { 'package.json': manifest() }, checkedBy('grep -q module package.json', { 'package.json': null })],
]);
