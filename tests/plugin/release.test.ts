import { expect, inject, test } from 'vitest';
import { buildPlugin, checkBundle } from '../../scripts/build/plugin.mjs';
import { read, scratch } from '../support/scratch';

test('the same sources give the same release', async () => {
  const again = scratch();
  await buildPlugin(again);
  for (const name of ['main.js', 'manifest.json', 'styles.css']) {
    expect(read(again, name) === read(inject('plugin'), name), name).toBe(true);
  }
});

test.for([
  ['eval("1")', 'runs text as code'],
  ['x=new Function("return 1")', 'runs text as code'],
  ['é'.repeat(1_500_001), 'The limit is'],
])('a bundle is refused: %#', ([code, reason]) => {
  expect(() => checkBundle(code)).toThrow(reason);
});

test('names that only look like eval are allowed', () => {
  expect(() => checkBundle('retrieval(1); engine.eval(2); class A{eval(a,b=null){}}')).not.toThrow();
});
