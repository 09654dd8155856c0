import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { example, guarded } from './support.ts';

test('the hook is there only between `guard on` and `guard off`', () => {
  const box = guarded();
  expect(box.run(['guard', 'on'])).toMatchObject({ status: 1, stderr: expect.stringContaining('dogear init') });
  box.run(['init', '--host', 'claude']);
  const settings = () => box.read(`${box.home}/.claude/settings.json`);
  const before = settings();
  expect(box.run(['guard', 'list']).stdout).toContain('No host enforces these yet');
  box.run(['guard', 'on']);
  box.run(['guard', 'on']);
  expect(JSON.parse(settings()).hooks.PreToolUse).toHaveLength(1);
  expect(box.json(['guard', 'list']).hosts).toMatchObject([{ host: 'claude', on: true }]);
  box.run(['guard', 'off']);
  expect(settings()).toBe(before);
});

test('`guard test` explains a path and a command, and stores nothing', () => {
  const box = guarded(example('frozen-code'));
  expect(box.run(['guard', 'test', 'src/legacy/tax.js']).stdout).toMatch(
    /Reading it would be allowed.*Editing it would be refused.*frozen/s,
  );
  expect(box.run(['guard', 'test', 'cat', '.env']).stdout).toMatch(/refused.*holding secrets/s);
  expect(existsSync(box.store)).toBe(false);
});

test('a call that concerns no guard leaves no trace', () => {
  const box = guarded(example('frozen-code'));
  expect(box.bash('npm test')).toBeUndefined();
  expect(existsSync(box.store)).toBe(false);
});

test('refusals are counted until a reset', () => {
  const box = guarded();
  box.bash('cat .env');
  box.bash('cat .env');
  expect(box.run(['guard', 'list']).stdout).toContain('Fired 2 times');
  box.run(['reset', '--yes']);
  expect(box.run(['guard', 'list']).stdout).not.toContain('Fired');
});

test.each([
  ['no reason', { guards: { rules: [{ name: 'a', commands: ['ls'] }] } }, '"reason"'],
  ['nothing to refuse', { guards: { rules: [{ name: 'a', reason: 'No.' }] } }, 'Say what it refuses'],
  [
    'a bad pattern',
    { guards: { rules: [{ name: 'a', reason: 'No.', commands: ['ls'], added: ['('] }] } },
    'close each bracket',
  ],
  ['broken JSON', '{ "guards": [[', 'Fix the JSON'],
])('a configuration with %s lets the call through, and tells the user once', (_, config, fix) => {
  const box = guarded(config);
  expect(box.call('Bash', { command: 'ls' })).toEqual({ notice: expect.stringContaining(fix) });
  expect(box.call('Bash', { command: 'ls' })).toEqual({});
  expect(box.bash('cat .env')).toContain('secret-files');
});

test('with a store that cannot be written, a repeat goes through, since its second try could not', () => {
  const box = guarded();
  box.write(box.store, 'a file in the way');
  box.session.bash('gh issue create -t Bug', 'https://github.com/acme/shop/issues/7').compaction();
  expect(box.call('Bash', { command: 'gh issue create -t Bug' })).toEqual({
    notice: expect.stringContaining('Cannot write'),
  });
  expect(box.call('Bash', { command: 'cat .env' }).refusal).toContain('secret-files');
});

test('a payload of the wrong shape goes through', () => {
  const box = guarded(example('frozen-code'));
  expect(box.refusal('Bash', { command: 7 })).toBeUndefined();
  expect(box.refusal('Edit', null)).toBeUndefined();
  expect(box.bash(`cat .env ${'$('.repeat(5000)}`)).toBeUndefined();
});

test('a configuration with comments, a trailing comma and Windows line ends works as a clean one does', () => {
  const rule = '{ "name": "a", "reason": "See https://example.com/*, ]", "commands": ["ls",], }';
  const box = guarded(`\ufeff{ // ours\r\n"guards": { /* all */ "rules": [${rule}] } }\r\n`);
  expect(box.bash('ls')).toContain('https://example.com/*, ]');
  expect(box.bash('pwd')).toBeUndefined();
});
