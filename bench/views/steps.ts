import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeAll } from '../support/scratch';

interface Step {
  /** Not timed. Unless a step `follows` the one before, every tab is closed first. */
  prepare?: () => Promise<unknown>;
  follows?: boolean;
  act: () => unknown;
  /** The step ends when this selector's element is laid out, with the text if there is one. */
  shown: string | [selector: string, text: string];
}

/** Every view, and what is typed into them. */
export function stepsOn(page, { vault, repo }): Record<string, Step> {
  const call = (name: string, ...args: string[]) =>
    page.evaluate(([name, args]) => window.host[name](...args), [name, args]);
  const view = (name: string, shown: Step['shown']) => ({
    act: () => call('command', `open-${name}`),
    shown,
  });
  const note = (path: string, shown: Step['shown'], mode = 'source') => ({
    act: () => call('openNote', path, mode),
    shown,
  });
  const typing = (field: string, before: string, key: string, shown: Step['shown']) => ({
    follows: true,
    prepare: () => page.locator(field).fill(before),
    act: () => page.keyboard.type(key),
    shown,
  });
  const click = (selector: string, shown: Step['shown'], prepare?: Step['prepare']) => ({
    follows: true,
    prepare,
    act: () => page.evaluate((selector) => document.querySelector(selector).click(), selector),
    shown,
  });
  const press = (label: string, shown: Step['shown'], prepare?: Step['prepare']) => ({
    follows: true,
    prepare,
    act: () =>
      page.evaluate(
        (label) =>
          [...document.querySelectorAll('button')]
            .findLast((button) => button.textContent.startsWith(label))
            .click(),
        label,
      ),
    shown,
  });
  const edit = (shown: Step['shown'], title: string) => ({
    follows: true,
    act: () =>
      writeAll(vault, { 'tasks/waiting.md': read('waiting').replace(/^# .*/m, `# ${title} waiting.txt`) }),
    shown: [shown, title],
  });
  const read = (id: string) => readFileSync(join(vault, `tasks/${id}.md`), 'utf8');
  return {
    'start, from the cache': view('board', '.reins-card'),
    board: view('board', '.reins-card'),
    'board, a note is saved': edit('[data-task="waiting"]', 'Make'),
    'board, group by tag': click('.menu-item:nth-child(2)', '.reins-group', () =>
      page.getByLabel('Group').click(),
    ),
    'board, search': typing('.reins-search', '', 'x', ['[data-status="todo"] .reins-card', 'x']),
    review: view('review', '.reins-diff-row'),
    runs: view('run', '.reins-page .reins-item'),
    run: click('.reins-page .reins-item', '.reins-moment'),
    graph: view('graph', '.reins-node'),
    'graph, a note is saved': edit('.reins-node[data-path$="waiting.md"]', 'Write'),
    'graph, search': typing('.reins-search', '', 'x', ['.reins-graph-panel h3', 'Matches']),
    usage: view('usage', '.reins-chart'),
    flows: view('flows', '[data-flow]'),
    evals: view('evals', '.reins-eval-form'),
    scan: view('scan', '.reins-scan'),
    plan: view('plan', '.reins-node'),
    'working tree': view('gate', '.reins-banner[data-tone="danger"]'),
    doctor: view('doctor', '.reins-page .mod-cta'),
    'doctor, its checks': click('.reins-page .mod-cta', ['.reins-page .mod-cta[aria-busy="false"]', 'again']),
    guardrails: note('FORBIDDEN.md', ['.reins-rules', 'Matches 1 file']),
    'embedded board': note('manual/board.md', '.reins-embed .reins-card', 'preview'),
    'embedded table': note('manual/table.md', '.reins-embed td', 'preview'),
    'why, its files': { act: () => call('command', 'why'), shown: '.suggestion-item' },
    why: click('.suggestion-item', '.reins-why', () => page.locator('.prompt-input').fill('original.txt')),
    'task header': {
      prepare: () => page.keyboard.press('Escape'),
      ...note('tasks/fresh.md', '.reins-header-body'),
    },
    'task header, its estimate': { follows: true, act() {}, shown: ['.reins-estimate', 'tokens'] },
    preview: { follows: true, ...view('context', '.reins-order') },
    'complete a task': typing('.host-editor', '---\ndepends_on: ', 'b', '.suggestion-note'),
    'complete a file': typing('.host-editor', '---\nallowed_files: ', 's', ['.suggestion-item', 'src/']),
    'a task runs': {
      prepare: async () => {
        await page.keyboard.press('Escape');
        await call('openNote', 'tasks/next.md', 'source');
        await page.locator('.reins-header-body').waitFor();
      },
      act: () => call('command', 'run-task'),
      shown: ['.reins-header-body button', 'Approve'],
    },
    'a task lands': press('Approve', ['.reins-header-body', 'Done']),
    'new task, its dialog': { act: () => call('command', 'new-task'), shown: '.modal input' },
    'new task': press('Create', '.reins-header-body', () => page.locator('.modal input').fill('One more')),
    'guardrails, an import rule': {
      prepare: () => {
        writeAll(vault, { 'FORBIDDEN.md': '- import: `lodash`\n' });
        return page.waitForTimeout(1000);
      },
      ...note('FORBIDDEN.md', ['.reins-rules', 'Matches nothing']),
    },
    settings: { act: () => call('openSettings'), shown: '.mod-settings input' },
    'set-up': {
      prepare: () => page.keyboard.press('Escape'),
      act: () => call('command', 'set-up'),
      shown: '.reins-setup input',
    },
    'set-up, a repository': typing('.reins-setup input[placeholder]', repo, '/', [
      '.reins-setup [role="status"]',
      repo,
    ]),
    'set-up, the model': press('Create the project', '.reins-setup select'),
    'set-up, the first task': press('Skip', '.reins-setup .reins-header-body'),
  };
}
