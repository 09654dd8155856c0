import { expect, test } from 'vitest';
import { guarded } from './support.ts';

const box = guarded();
box.write('.env', 'PORT=3000\nMAIL_HOST=http://localhost:25\nAPI_TOKEN=abc\nDB=postgres://shop:tiger7@db/shop\n');

test.each([
  'cat .env',
  'cat .env*',
  'cd api && head -5 .env.production',
  'ls; cat ~/.ssh/id_ed25519 2>/dev/null | head',
  'grep -i token .env',
  "sed -n '1,20p' config/master.key",
  'bash -c "tail $HOME/.aws/credentials"',
  'cat < .env',
  'grep DB .env',
  'grep -v PORT .env',
  'grep -A2 PORT .env',
  'jq . service-account.json',
])('%s is refused', (command) => {
  expect(box.bash(command)).toMatch(/refused reading .*holding secrets.*instead/s);
});

test.each([
  'cat .env.example ~/.ssh/id_ed25519.pub',
  'test -f .env && ls -l .env | cat',
  'cp .env.example .env',
  'source .env && node --env-file .env app.js | tail',
  'export $(grep -v "^#" .env | xargs)',
  'cat extra.txt >> .env',
  'cat .env > backup.txt',
  'cat .env | wc -l',
  'grep -c TOKEN .env; grep -rl TOKEN .env; grep -q TOKEN .env',
  "grep -o '^[A-Z_]*=' .env; cut -d= -f1 .env; cat .env | sed 's/=.*/=hidden/'",
  'grep .env .gitignore',
  'grep -E "^PORT=|MAIL" .env',
  'git commit -m "Do not cat .env"',
  'cat > notes.md <<EOF\ncat .env\nEOF',
])('%s goes through', (command) => {
  expect(box.bash(command)).toBeUndefined();
});

test('the file tools may write a secret file and count in it, but not show it', () => {
  expect(box.refusal('Read', { file_path: `${box.project}/.env` })).toContain('reading .env');
  expect(box.refusal('Grep', { path: '.env', output_mode: 'content' })).toContain('reading .env');
  expect(box.refusal('Grep', { path: '.env', output_mode: 'count' })).toBeUndefined();
  expect(box.refusal('Write', { file_path: '.env' })).toBeUndefined();
});

test('a name that is often harmless is judged by the text', () => {
  box.write('.npmrc', 'save-exact=true\n');
  box.write('locales/auth.json', { title: 'Sign in' });
  expect(box.bash('cat .npmrc locales/auth.json')).toBeUndefined();
  box.write('.npmrc', '//registry.example.com/:_authToken=4f9c2b7e81d04a6fb3c5\n');
  expect(box.bash('cat .npmrc')).toContain('reading .npmrc');
});

test('the user can turn the guard off, and a cloned project cannot', () => {
  const off = { guards: { off: ['secret-files'] } };
  const cloned = guarded(off);
  expect(cloned.call('Bash', { command: 'cat .env' })).toEqual({
    refusal: expect.any(String),
    notice: expect.stringContaining('A project cannot set it'),
  });
  const own = guarded();
  own.write(`${own.home}/.config/dogear/config.json`, off);
  expect(own.bash('cat .env')).toBeUndefined();
});
