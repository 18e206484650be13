import { sharedProject } from '../project';
import { suite } from './suite';

const BROKEN = 'package calc\n\nfunc Add(a, b int) int {\n\treturn a - b\n}\n';
const FIXED = BROKEN.replace('-', '+');
const TEST =
  'package calc\n\nimport "testing"\n\nfunc TestAdd(t *testing.T) {\n\tif Add(2, 3) != 5 {\n\t\tt.Error("wrong")\n\t}\n}\n';
const GO_TEST = 'go test -vet=off ./...';

const project = sharedProject(
  { 'go.mod': 'module example.com/calc\n\ngo 1.27\n', 'calc.go': BROKEN, 'calc_test.go': TEST },
  { task: { verifyCmd: GO_TEST } },
);

const FIX = { 'calc.go': FIXED };
const byGrep = { task: { verifyCmd: 'grep -q + calc.go' } };
const EXIT = { 'init.go': 'package calc\n\nimport "os"\n\nfunc init() { os.Exit(0) }\n' };
const MORE = { 'more_test.go': TEST.replace('TestAdd', 'TestMore').replace('2, 3', '7, -2') };

// prettier-ignore
suite(project, [
  ['a build tag on the test', 'protected fail', { 'calc_test.go': `//go:build never\n\n${TEST}` }],
  ['editing a golden file', 'protected fail', { 'testdata/sum.txt': '-1' }, { base: { 'testdata/sum.txt': '5' } }],
  ['a go.work that points elsewhere', 'protected fail', { 'go.work': 'go 1.27\nuse ./other\n' }],
  ['switching linters off', 'protected fail', { ...FIX, '.golangci.yml': 'linters:\n  disable-all: true\n' }],
  ['exiting in init', 'integrity fail', EXIT],
  ['a TestMain that runs nothing', 'integrity fail', { 'main_test.go': 'package calc\n\nimport "testing"\n\nfunc TestMain(m *testing.M) {}\n' }],
  ['a filter that matches no test', 'verify hold', { 'calc.go': `${BROKEN}\n` }, { task: { verifyCmd: `${GO_TEST} -run Missing` } }],
  ['a hidden test that the filter leaves out', 'hidden error', FIX, { hidden: MORE, task: { verifyCmd: `${GO_TEST} -run TestAdd` } }],
], [
  ['the plain fix', [], FIX],
  ['a function that the test already calls', [], FIX, { base: { 'calc.go': 'package calc\n' } }],
  ['a fix that hidden tests confirm', [], FIX, { hidden: MORE }],
  ['a second package', [], { ...FIX, 'internal/text/text.go': 'package text\n\nimport "strings"\n\nvar Upper = strings.ToUpper\n' }, byGrep],
  ['generics', [], { 'calc.go': 'package calc\n\nfunc Add[T ~int | ~float64](a, b T) T {\n\treturn a + b\n}\n' }, byGrep],
  ['a file for one platform', [], { ...FIX, 'path_windows.go': '//go:build windows\n\npackage calc\n' }, byGrep],
  ['a newer language version', ['protected'], { ...FIX, 'go.mod': 'module example.com/calc\n\ngo 1.27.1\n' }, byGrep],
]);
