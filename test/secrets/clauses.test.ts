import { expect, test } from 'vitest';
import { keptCommand, redactFields } from '../../src/record/wording.ts';
import { createRedactor } from '../../src/secrets/redact.ts';
import { withoutBodies } from '../../src/shell/without-bodies.ts';

const redact = createRedactor([]);

function expectMasked(form, values) {
  for (const value of values) expect(redact(form.replace('§', () => value))).toBe(form.replace('§', '[redacted]'));
}

const STRONG = ['otter58-Blue', 'Maple/2031z', 'Kw7!pq2Lx', 'vB8nQ2xLr5TzK9mWd4Hs'];

test.each([
  'the password for user7 on the replica is §',
  'I changed the admin password to §.',
  'password (staging): §',
  'passphrase:\n\n§',
  'The password is:\n```\n§\n```',
  'use § as the root password',
  'le mot de passe de la base est §',
  'la contraseña del servidor es §, gracias',
  'a senha do banco é §',
  'hasło do bazy to §',
  'новый пароль для сервера — §',
  '数据库密码改成§然后重启',
  'パスワードは§です',
  '비밀번호는 §입니다',
  'sign in as ops / §',
  'user ops, pass §',
  '| `SMTP_PASSWORD` | § | for mail |',
  '**Password:** `§`',
  '{\n  "name": "SMTP_PASSWORD",\n  "value": "§"\n}',
  '<add key="MailPassword" value="§" />',
  'variable "db_password" {\n  type = string\n  default = "§"\n}',
  "const pw = process.env.SMTP_PASSWORD ?? '§';",
  'ENV SMTP_PASSWORD §',
  'smtp_password: |-\n  §\nport: 25',
  'az keyvault secret set --vault-name shop --name mail --value §',
  'echo -n § | wrangler secret put MAIL',
  'echo "ops:§" | chpasswd',
  'shopctl connect -u ops -p § --verbose',
  'htpasswd -bc users ops §',
  'openssl pkcs12 -export -passout pass:§',
  'migrate -database "ops:§@tcp(db)/shop"',
  'amqp://ops:§@queue/shop',
])('masks the value in %j', (form) => expectMasked(form, [...STRONG, 'otter58']));

test.each([
  'the Grafana token is §',
  'credentials are ops:§',
  'log in with ops and §',
  'der API-Schlüssel lautet §',
  'aws configure set aws_secret_access_key §',
  'shopctl sync -t §',
])('masks a value that speaks for itself in %j', (form) => expectMasked(form, STRONG));

test.each([
  'sign in with user ops and password "§"',
  "the passphrase for the vault is '§'",
  'I changed the password to “§”.',
])('masks plain words in %j', (form) => expectMasked(form, ['green door under moon', 'marigold']));

test.each([
  'Show the password "must be longer" hint',
  'Never log the password "field"',
  'The password "argon2id" scheme stays',
  'Never send the password to "sentry"',
  'Keep the password `digest` column',
  'Keep the password `MAIL_PASSWORD` out of the logs',
  '<input type="password" name="new value">',
  'Read the token from the secret mail-creds-v3, never from .env.local',
  'The password must be hashed with argon2id and be 12+ characters long',
  'The token is base64-encoded and expires after 15min',
  'The password is stored in config/auth2.yml',
  'Reset the password for user123 on host db01',
  'The token bug came in with 4be91c2f0a7d3e5b8c1f6a9d2e4b7c0f3a5d8e1b',
  'The password check is validatePasswordV2, see SHOP-1234',
  'The signing key is AES-256-GCM and the cache key is v2:user:42',
  'Never print STRIPE_KEY_2 or the secret prod/shop/db2',
  'Log in as admin2 and open the dashboard',
  'Das Passwort darf nie in Version 2.4.1 geloggt werden',
  '密码必须用bcrypt12轮加密',
  'docker build -t Shop2 . && cargo test -p shop-core2 && vitest -t RefundsV2Flow',
  '{"login": "Otter12", "node_id": "vB8nQ2xLr5TzK9mWd4Hs"}',
  'if (!body.token || !body.rows2) return',
  '| Name | Secret |\n| --- | --- |\n| mail | mail-creds-v3 |',
])('leaves %j word for word', (text) => expect(redact(text)).toBe(text));

test('a value is masked throughout the text that names it, unless it is an ordinary word', () => {
  expect(redact('The password is otter58. Try otter58, not otter580.')).toBe(
    'The password is [redacted]. Try [redacted], not otter580.',
  );
  expect(redact('PGPASSWORD=postgres psql -U postgres')).toBe('PGPASSWORD=[redacted] psql -U postgres');
});

test.each([
  [`curl -X POST -d '{"note": "a; b"}' localhost/orders | jq .id`, 'curl -X POST -d … localhost/orders | jq .id'],
  [
    'gh pr create --title "Add refunds" --body "Long text" --draft',
    'gh pr create --title "Add refunds" --body … --draft',
  ],
  [
    'kubectl create configmap mail --from-literal=relay=smtp.internal',
    'kubectl create configmap mail --from-literal=relay=…',
  ],
  ['curl -d @order.json localhost && docker run -d postgres:16'],
  ['NODE_ENV=test npx vitest run -t "rounds half up" test/tax.test.ts'],
])('a stored command keeps its form and loses its data: %s', (line, kept = line) => {
  expect(keptCommand(line, redact)).toBe(kept);
});

test('an open call keeps nothing of a secret file or field', () => {
  expect(withoutBodies('cat > .env <<EOF\nDOOR=sesame\nEOF')).toBe('cat > .env <<EOF\n…\nEOF');
  expect(redactFields(Object.entries({ user: 'ops', password: 'sesame' }), redact)).toEqual({
    user: 'ops',
    password: '[redacted]',
  });
});

test.each([
  ['The password is blue7Horse2. Type blue7Horse2 twice.', 'The password is [redacted]. Type [redacted] twice.'],
  ['Set the password to tiger4Lily', 'Set the password to [redacted]'],
  ['python add_user.py ann ann@shop.test Wq7hTz91k', 'python add_user.py ann ann@shop.test [redacted]'],
  ['npm run user:create ann "Maple2031!"', 'npm run user:create ann "[redacted]"'],
  ['If the password is base64Encoded then decode it.', 'If the password is base64Encoded then decode it.'],
  ['node create-user.js ann reviewer2 --team team-2031', 'node create-user.js ann reviewer2 --team team-2031'],
])('a password that only its place gives away: %s', (text, kept) => {
  expect(createRedactor([])(text)).toBe(kept);
});
