import { expect } from 'vitest';
import { type Reply, reply, run, type SeenRequest, submit, write } from '../support/model-server';
import { engineOn, fileTask, type makeProject, type ProjectOptions } from '../support/project';
import { type Files, git, read, until } from '../support/scratch';
import { BUGGY, CAPS, CLAMP, clampTask, MENDED, put, say, stepsOf, SUITE, testOf } from './support';

/** One flow's way from Run to a landing, which the command and the plugin are each taken through. */
interface Journey {
  flow: string;
  shows: string;
  /** Without them, the task is to create t.txt. */
  files?: Files;
  /** The host is killed while the model hangs. */
  script: Reply[];
  /** Each time that it needs the user: what they read, and how they go on. */
  stops?: { reads: string; button: 'Retry' | 'Continue'; message?: string }[];
  /** Why it then waits for approval, in spite of `merge: auto`. */
  hold?: string;
  /** Those of its last run. */
  steps: string[];
  /** All that its commit changes. */
  lands: Record<string, string>;
  /** What else holds of the requests and the notes in auto/runs. */
  check?(requests: SeenRequest[], logs: string): void;
}

const HANG: Reply = { hang: true };
const TIDY = BUGGY.replace('n > max ? max - 1 : n', 'n <= max ? n : max - 1');
const AT_THE_CAP = testOf('new', 'assert.equal(clamp(7, 7), false)');

const modelsOf = (requests: SeenRequest[]) => requests.map(({ model }) => model).join(' ');

export const JOURNEYS: Journey[] = [
  {
    flow: 'implement',
    shows: 'takes a second round',
    script: [put('u.txt', ''), HANG, put('t.txt', '')],
    steps: ['implement'],
    lands: { 't.txt': '', 'u.txt': '' },
    check: (_, logs) => expect(logs).toContain('rounds: 2'),
  },
  {
    flow: 'quick',
    shows: 'asks the light model, and falls back to the user after one round',
    script: [HANG, put('u.txt', ''), put('t.txt', '')],
    stops: [{ reads: 'It still fails after 1 round', button: 'Retry' }],
    steps: ['implement'],
    lands: { 't.txt': '', 'u.txt': '' },
    check: (requests) => expect(modelsOf(requests)).toBe('light light light'),
  },
  {
    flow: 'bugfix',
    shows: 'protects its new test, and goes back from the review to the fix',
    files: CLAMP,
    script: [
      put('test/caps.test.js', testOf('caps', 'assert.ok(clamp(9, 5))')),
      put('test/caps.test.js', CAPS, 'A test of the cap.'),
      say('```markdown\n# Cause\n* src/clamp.js:2 takes one off.'),
      reply(run('echo > test/caps.test.js'), submit()),
      HANG,
      put('src/clamp.js', MENDED.replace('? max', '? 5')),
      say('**High** `src/clamp.js:2`: the cap is hard-coded'),
      put('src/clamp.js', MENDED, 'Return the cap itself.'),
      say('none'),
    ],
    hold: 'Adds tests: test/caps.test.js.',
    steps: ['reproduce', 'cause', 'fix', 'review', 'fix', 'review'],
    lands: { 'src/clamp.js': MENDED, 'test/caps.test.js': CAPS },
    check(requests, logs) {
      expect(requests[1].last).toContain('No new test fails');
      expect(requests[3].turn).toBe(0);
      expect(requests[3].opening).toContain('### Cause\n- src/clamp.js:2');
      expect(requests[3].opening).toMatch(/Its check shows:.*caps/s);
      expect(requests[5].last).toContain('Undone: test/caps.test.js is a test of an earlier step');
      expect(requests[7].opening).toContain('src/clamp.js:2: Review (high): the cap is hard-coded');
      expect(logs).toMatch(/step: cause\nattempt: 1\n.*flow bugfix [0-9a-f]{8}/s);
    },
  },
  {
    flow: 'tdd',
    shows: 'waits for approval of its tests, and redoes them on a message',
    files: CLAMP,
    script: [
      put('test/caps.test.js', 'test(((('),
      HANG,
      put('test/caps.test.js', testOf('caps', 'assert.equal(clamp(9, 5), 9)'), 'Tests the cap.'),
      put('test/caps.test.js', CAPS, 'Expects 5.'),
      put('src/clamp.js', MENDED),
    ],
    stops: [
      { reads: 'after the step tests. Tests the cap.', button: 'Continue', message: 'It gives 5, not 9.' },
      { reads: 'after the step tests. Expects 5.', button: 'Continue' },
    ],
    hold: 'Adds tests: test/caps.test.js.',
    steps: ['tests', 'tests', 'code'],
    lands: { 'src/clamp.js': MENDED, 'test/caps.test.js': CAPS },
    check(requests) {
      expect(requests[2].last).toContain('test/caps.test.js:1');
      expect(requests[3].opening).toContain('It gives 5, not 9.');
    },
  },
  {
    flow: 'refactor',
    shows: 'keeps the surface and the tests, and then lands on a check that was green before',
    files: CLAMP,
    script: [
      put('src/clamp.js', BUGGY.replace('(n, max)', '(max, n)') + 'export const MAX = 5;\n'),
      reply(write('src/clamp.js', TIDY), write('test/more.test.js', testOf('more')), submit()),
      HANG,
      reply(run('rm test/more.test.js'), submit()),
    ],
    steps: ['refactor'],
    lands: { 'src/clamp.js': TIDY },
    check(requests) {
      expect(requests[1].last).toMatch(/Now .*clamp\(max, n\).*MAX is a new export/s);
      expect(requests[3].last).toContain('test/more.test.js: The tests must stay as they were.');
    },
  },
  {
    flow: 'tests',
    shows: 'must catch seeded faults, and those that only older tests catch do not count',
    files: {
      ...CLAMP,
      'src/clamp.js': 'export function clamp(n, max) {\n  return n > max;\n}\n',
      'test/clamp.test.js': testOf('edge', 'assert.equal(clamp(5, 5), false)'),
    },
    script: [
      put('test/new.test.js', testOf('new', 'assert.equal(clamp(9, 5), true)')),
      HANG,
      put('test/new.test.js', AT_THE_CAP),
      { text: '**Pass**' },
    ],
    hold: 'Adds tests: test/new.test.js.',
    steps: ['tests'],
    lands: { 'test/new.test.js': AT_THE_CAP },
    check(requests, logs) {
      expect(requests[0].opening).toContain('<file path="test/clamp.test.js">');
      expect(requests[2].last).toContain('src/clamp.js:2: No new test fails when `>` becomes `>=`.');
      expect(requests[3].model).toBe('light');
      expect(requests[3].opening).toContain('three boundary cases');
      expect(logs).toContain('catch 1 of 1 seeded fault.');
    },
  },
  {
    flow: 'review',
    shows: 'asks a second model, and low findings cost no further request',
    script: [
      put('t.txt', 'one\n'),
      say('Looks odd to me.'),
      HANG,
      say('1. t.txt:1 (medium) should say two'),
      put('t.txt', 'two\n'),
      say('low t.txt:1 no full stop'),
    ],
    steps: ['implement', 'review', 'implement', 'review'],
    lands: { 't.txt': 'two\n' },
    check(requests) {
      expect(modelsOf(requests)).toBe('standard light light light standard light');
      expect(requests[1].opening).toContain('1+ one');
      expect(requests[1].opening).not.toContain('failed before');
      expect(requests[3].last).toContain('It cannot be read as a review.');
    },
  },
  {
    flow: 'docs',
    shows: 'undoes a change to code, however it was made',
    files: CLAMP,
    script: [
      reply(write('README.md', '# Clamp\n'), run('rm src/clamp.js'), submit()),
      HANG,
      say('Documented.'),
    ],
    hold: 'before the change',
    steps: ['docs'],
    lands: { 'README.md': '# Clamp\n' },
    check: (requests) =>
      expect(requests[2].last).toContain('src/clamp.js: Undone: the step docs may change only docs.'),
  },
];

type Project = Awaited<ReturnType<typeof makeProject>>;

/** A project whose task `t` takes the journey. */
export const optionsFor = ({ flow, files, script }: Journey): ProjectOptions => ({
  files,
  script,
  tasks: { t: files ? clampTask({ flow }) : fileTask('t', { flow }) },
  settings: {
    model: 'anthropic/standard',
    model_light: 'anthropic/light',
    merge: 'auto',
    ...(files && SUITE),
  },
});

export const untilItHangs = ({ script }: Journey, { server }: Project) =>
  until(() => server.requests.length > script.indexOf(HANG));

/** The request that was cut short was sent again as it was, no other was repeated, and one commit landed. */
export async function expectLanded({ script, steps, lands, check }: Journey, project: Project) {
  const {
    repo,
    server: { requests },
  } = project;
  const cut = script.indexOf(HANG);
  expect(requests).toHaveLength(script.length);
  expect(requests[cut + 1].text).toBe(requests[cut].text);
  expect(await stepsOf(await engineOn(project), 't')).toEqual(steps);

  expect(project.status('t')).toBe('done');
  expect(project.subjects()).toHaveLength(2);
  const changed = git(repo, 'diff', '--name-only', 'HEAD~', 'HEAD').split('\n');
  expect(Object.fromEntries(changed.map((path) => [path, read(repo, path)]))).toEqual(lands);
  check?.(requests, project.logs().join());
}
