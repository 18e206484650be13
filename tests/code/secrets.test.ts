import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findSecrets, hasMask, isSecretFile, maskerOf } from '../../src/domain/secrets';

// Put together here, so that no scanner takes this file for a leak.
const noise = (length: number) => 'aB3dE7gH1jK9mN5pQ2sT8vW4yZ6'.repeat(9).slice(0, length);
const PEM = `-----BEGIN RSA PRIVATE ${'KEY'}-----\n${noise(64)}\n${noise(64)}\n-----END RSA PRIVATE KEY-----`;

const SECRETS = [
  ['GitHub token', `token: ghp_${noise(36)}`],
  ['AWS access key', `id = "AKIA${noise(16).toUpperCase()}"`],
  ['model provider key', `KEY=sk-ant-api03-${noise(60)}`],
  ['model provider key', JSON.stringify(`first\nsk-proj-${noise(48)}`)],
  ['Stripe key', `sk_live_${noise(24)}`],
  ['private key', PEM],
  ['private key', JSON.stringify({ key: PEM })],
  ['password in a URL', `postgres://app:${noise(14)}@db.internal/app`],
  ['credential', `const apiKey = '${noise(24)}';`],
  ['credential', `DB_PASSWORD=${noise(20)}`],
];

test.each(SECRETS)('finds and masks a %s, and keeps the lines', (kind, text) => {
  expect(findSecrets(text).map((secret) => secret.kind)).toEqual([kind]);
  const masked = maskerOf([])(text);
  expect(masked.toLowerCase()).not.toContain(noise(8).toLowerCase());
  expect(hasMask(masked)).toBe(true);
  expect(masked.split('\n')).toHaveLength(text.split('\n').length);
});

test.each([
  'const token = readTokenFromEnvironment2();',
  'class="sk-fading-circle-with-a-very-long-class-name"',
  `AKIA${'IOSFODNN7EXAMPLE'}`,
  'postgres://user:password@db/app',
  'password: "correct-horse-battery-staple"',
  'API_KEY=your_key_goes_here_12345',
  'integrity: sha512-aB3dE7gH1jK9mN5pQ2sT8vW4yZ6aB3dE7gH1jK9mN5pQ2sT8vW4yZ6==',
  'if (text.startsWith("-----BEGIN PRIVATE KEY-----")) return parse(text);',
])('leaves ordinary text alone: %s', (text) => {
  expect(maskerOf([])(text)).toBe(text);
});

test('masks a known value in each of its spellings, but not a short one', () => {
  const value = 'p"ss/w+rd$&';
  const masked = maskerOf([value, 'true'])(
    `${value} ${JSON.stringify(value)} ${encodeURIComponent(value)} true`,
  );
  expect(masked).toMatch(/^(\[[\w ]+\]) "\1" \1 true$/);
});

test('masking twice changes nothing more', async () => {
  const mask = maskerOf(['secret', 'hidden by', 'hunter22']);
  const piece = fc.oneof(
    fc.string(),
    fc.constantFrom('secret', 'hunter22', ...SECRETS.map(([, text]) => text)),
  );
  await fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const once = mask(pieces.join(' '));
      expect(mask(once)).toBe(once);
    }),
    { seed: 1 },
  );
});

test.each(['sk-', 'eyJ', '://a:', 'token = "', '-----BEGIN PRIVATE KEY-----', 'A_KEY='])(
  'gets through a flood of %s',
  (start) => {
    expect(findSecrets(start.repeat(30_000)).length).toBeLessThan(2);
  },
);

test('tells files of secrets from their templates', () => {
  const secret = ['.env', 'app/.env.local', 'id_rsa', 'tls/server.key'];
  const plain = ['.env.example', 'example.env', 'src/env.ts', 'src/secrets.ts', 'id_rsa.pub'];
  expect([...secret, ...plain].filter(isSecretFile)).toEqual(secret);
});
