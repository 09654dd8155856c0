import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isSecretFile } from '../../src/secrets/files.ts';
import { createRedactor } from '../../src/secrets/redact.ts';
import { PLANTED_SECRETS } from '../support/secrets.ts';

const redact = createRedactor([]);

const HARMLESS = [
  'Never log the password or the token. The password is required, and the API key is missing.',
  'The password is wrong.',
  'Hash the password to argon2id, and keep the token in auth.ts',
  'Add a --password flag and a --token option',
  'Use Bearer authentication. Authorization: Bearer <token>',
  'revert 4be91c2f0a7d3e5b8c1f6a9d2e4b7c0f3a5d8e1b in 123e4567-e89b-42d3-a456-426614174000',
  'cd /srv/task-runner/sk-learn-compatible-estimators && echo $npm_package_config_port',
  'curl -H "Authorization: Bearer $API_TOKEN" -u "$USER:$PASS" http://localhost:3000/users/@me',
  'GH_TOKEN=$(gh auth token) PASSWORD="$DB_PASSWORD" PWD=/srv/shop/app make',
  'const token = await getToken(); const password = req.body.password; apiKey: process.env.API_KEY,',
  'interface Login {\n  password: string;\n  apiKey?: string\n}',
  'sign(privateKey: Uint8Array, private_key: &[u8]) with {"pwd": "osc7"}',
  'run(API_KEY=settings.api_key) with PASSWORD=<your password>',
  'connect(password=password, api_key=settings.api_key, max_tokens=4096)',
  'mysql -u root -p shop; mkdir -p out; docker run -u 1000:1000 -p 80:80 app',
  'git clone ssh://git@example.com:22/shop.git',
  '--- PASS: TestRefund2Cents (0.01s)',
  'permissions:\n  id-token: write',
  'Files start with -----BEGIN PRIVATE KEY----- and must not be committed.',
];

test.each(PLANTED_SECRETS)('removes a $name', ({ text, secret }) => {
  const redacted = redact(`Before.\n${text}\nThen go on.`);
  expect(redacted).not.toContain(secret.slice(-8));
  expect(redacted).not.toContain(secret.slice(0, 8));
  expect(redacted).toMatch(/^Before\.\n.*\[redacted\].*\nThen go on\.$/s);
});

test.each(HARMLESS)('leaves %j alone', (text) => expect(redact(text)).toBe(text));

test('keeps the text around a secret', () => {
  expect(redact('psql postgres://app:abc123@db/shop')).toBe('psql postgres://app:[redacted]@db/shop');
  expect(redact('{"password": "a b\\"c", "user": "dev"}')).toBe('{"password": "[redacted]", "user": "dev"}');
});

test('applies extra patterns, even ones that match nothing or the mark itself', () => {
  const custom = createRedactor(['ACME-\\d+', 'z*', 'dact']);
  expect(custom(custom('badge ACME-42 ok'))).toBe('badge [redacted] ok');
});

test('is idempotent and keeps the number of lines', () => {
  const piece = fc.constantFrom(...PLANTED_SECRETS.map(({ text }) => text), ...HARMLESS);
  const texts = fc.array(fc.tuple(piece, fc.constantFrom(' ', '\n', '\r\n', ', ')), { maxLength: 8 });
  fc.assert(
    fc.property(texts, (pieces) => {
      const text = pieces.flat().join('');
      const once = redact(text);
      expect(redact(once)).toBe(once);
      expect(once.split('\n')).toHaveLength(text.split('\n').length);
    }),
    { numRuns: 1000 },
  );
});

test.each([
  '.env',
  'api/.env.production',
  'prod.env',
  'C:\\Users\\dev\\.ssh\\deploy',
  'id_ed25519',
  'tls/server.key',
  '.aws/credentials',
  'config/secrets.yml',
  'service-account-prod.json',
  '.npmrc',
])('%s is a secret file', (path) => expect(isSecretFile(path)).toBe(true));

test.each([
  '.env.example',
  '.env.local.template',
  '.ssh/id_rsa.pub',
  'tls/public.pem',
  'src/secrets.ts',
  'src/credentials.py',
  'docs/secrets.md',
  'src/env.d.ts',
])('%s is not a secret file', (path) => expect(isSecretFile(path)).toBe(false));
