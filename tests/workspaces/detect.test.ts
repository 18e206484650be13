import { expect, it } from 'vitest';
import { detectCommands } from '../../src/repo/workspaces/detect';
import { scratch } from '../support/scratch';

const node = (scripts: object, devDependencies = {}) => ({
  'package.json': JSON.stringify({ scripts, devDependencies }),
});

it.each([
  ['nothing', {}, {}],
  ['a broken manifest', { 'package.json': '{' }, {}],
  [
    'scripts that check nothing',
    node({ test: 'echo "Error: no test specified"', lint: 'eslint --fix .' }),
    {},
  ],
  [
    'an installed npm project',
    {
      ...node({ test: 'vitest', lint: 'eslint .' }, { typescript: '5' }),
      'tsconfig.json': '',
      'node_modules/x': '',
    },
    { testCmd: 'npm test', lintCmd: 'npm run lint', typecheckCmd: 'tsc --noEmit' },
  ],
  [
    'scripts that the test script calls',
    node({ test: 'npm run lint && vitest && npm run types:old', lint: 'eslint .', types: 'tsc' }),
    { testCmd: 'npm test', typecheckCmd: 'npm run types' },
  ],
  [
    'a fresh pnpm project',
    { ...node({ test: 'vitest', types: 'tsc' }, { vitest: '4' }), 'pnpm-lock.yaml': '' },
    { testCmd: 'pnpm test', typecheckCmd: 'pnpm run types', setupCmd: 'pnpm install' },
  ],
  [
    'a fresh Python project',
    { 'pyproject.toml': '[project]\nname = "a"\n[project.optional-dependencies]\ntests = ["freezegun"]' },
    {
      testCmd: 'python3 -m pytest --continue-on-collection-errors',
      setupCmd: "python3 -m venv .venv && .venv/bin/pip install -e '.[tests]' pytest",
    },
  ],
  [
    'Python with its tools installed',
    { 'pyproject.toml': '[tool.ruff]\n[tool.mypy]', '.venv/pyvenv.cfg': '', '.venv/bin/ruff': 'x' },
    { testCmd: 'python3 -m pytest --continue-on-collection-errors', lintCmd: 'ruff check --no-fix .' },
  ],
  [
    'pytest’s own TOML file',
    { 'pytest.toml': '' },
    { testCmd: 'python3 -m pytest --continue-on-collection-errors' },
  ],
  [
    'Go beside Rust',
    { 'go.mod': '', 'Cargo.toml': '[dependencies]\nitoa = "1"' },
    {
      testCmd: 'go test ./... && cargo test --no-fail-fast',
      lintCmd: 'go vet ./...',
      setupCmd: 'cargo fetch',
    },
  ],
])('%s', async (_, files, expected) => {
  expect(await detectCommands(scratch(files))).toEqual(expected);
});
