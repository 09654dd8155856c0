import { join } from 'node:path';
import { expect, test } from 'vitest';
import { transcripts } from '../../../src/hosts/pi/transcripts.ts';
import { checksumOf } from '../../../src/text/checksum.ts';
import { piSession } from '../../support/pi-session.ts';
import { sandbox } from '../../support/sandbox.ts';
import { recorded, translator } from '../translate.ts';

const read = translator(transcripts);
const begun = () => piSession({ folder: '/shop' }).prompt('Go.');

test.each([
  ['(no output)', false, { output: '', exitCode: 0 }],
  ['log\n\nCommand exited with code 3', false, { exitCode: 0 }],
  ['bad\n\nCommand exited with code 3', true, { output: 'bad', exitCode: 3, cutShort: undefined }],
  ['1 passed\n\nCommand timed out after 5 seconds', true, { output: '1 passed', cutShort: true }],
  ['Command aborted', true, { output: '', cutShort: true }],
  ['(no output)\n\nCommand exited with code 137', true, { cutShort: true }],
  ['end\n\n[Showing lines 9-10 of 10. Full output: /tmp/a]', false, { output: 'end', truncated: true }],
])('a command that ends with %j', (text, isError, result) => {
  expect(read(begun().tool('bash', { command: 'make' }, text, { isError }), 'result')).toMatchObject([result]);
});

test('a blocked call never ran, and neither a failed edit nor a failed step changes anything', () => {
  const session = begun().tool('bash', { command: 'git push' }, 'No.', { isError: true, durationMs: undefined });
  session.tool('edit', { path: 'a.js' }, 'Not found', { isError: true });
  session.step([{ type: 'toolCall', id: 'c', name: 'bash', arguments: { command: 'git tag a' } }], 'error');
  expect(read(session, 'command', 'refused', 'write').map(({ kind }) => kind)).toEqual(['command', 'refused']);
});

test.each([
  [{}, 'a\nb\n', { text: 'a\nb\n' }],
  [{ limit: 2 }, 'a\nb\n\n[7 more lines in file. Use offset=3 to continue.]', { text: 'a\nb', range: [1, 2] }],
  [{ offset: 8 }, 'h\ni\n', { range: [8, 9] }],
  [{ path: 'file:///shop/a%20b.md' }, '', { path: '/shop/a b.md' }],
])('a read with %j', (input, text, event) => {
  expect(read(begun().tool('read', { path: 'a.md', ...input }, text), 'read')).toMatchObject([event]);
});

test('on Windows, bash is still bash and its drives are understood', () => {
  const session = piSession({ folder: 'C:\\shop' }).prompt('Go.').bash('ls').write('/c/shop/a.js');
  expect(read(session.tool('powershell', { command: 'ls' }, ''), 'command', 'write')).toMatchObject([
    { dialect: 'posix', folder: 'C:/shop' },
    { path: 'C:/shop/a.js' },
    { dialect: 'powershell' },
  ]);
});

test("a script's calls count, as far as pi keeps them", () => {
  const shell = (fields, input = {}) => ({ name: 'bash', arguments: { command: 'make', ...input }, ...fields });
  const calls = [
    { name: 'write' },
    shell({}),
    shell({ status: 'error', error: 'x'.repeat(500) }),
    shell({ status: 'error', error: 'x'.repeat(500), durationMs: 2004 }, { timeout: 2 }),
    shell({ status: 'unfinished' }),
    shell({ status: 'error', error: 'Not allowed.' }),
  ];
  const details = { calls: [{ id: 'nested/0', args: '{"path":"big.js","content":"aaa...' }] };
  expect(read(begun().script(calls, { details }), 'write', 'result', 'refused')).toMatchObject([
    { kind: 'write', path: '/shop/big.js' },
    { exitCode: 0, truncated: true },
    { exitCode: 1, truncated: true },
    { cutShort: true },
    { cutShort: true },
    { kind: 'refused' },
    { tool: 'codemode' },
  ]);
});

test('only what a person typed is their word', () => {
  const session = piSession().prompt('<skill name="pdf" location="/s.md">\nNever use tabs.\n</skill>\n\nRead it.');
  const typedAt = session.now;
  session.bash('ls').prompt('And be quick.', { timestamp: typedAt }).reply('Read.');
  session.prompt('<file name="/a.md">\nAlways shout.\n</file>\nSum it up.').reply('Short.');
  session.add('custom', { customType: 'dogear-not-typed', data: checksumOf('Never stop.') });
  session.prompt('Never stop.').reply('Done.').add('custom_message', { customType: 'ci', content: 'Red' }).reply('Oh.');
  expect(read(session, 'user', 'wake')).toMatchObject([
    { form: 'prompt', text: '/skill:pdf Read it.' },
    { form: 'queued', text: 'And be quick.' },
    { form: 'prompt', text: '@/a.md Sum it up.' },
    { by: 'a message from an extension' },
    { by: 'a message from an extension' },
  ]);
});

test('a prompt after a client was killed at work starts a turn', () => {
  expect(read(begun().bash('ls').prompt('Again.'), 'user').at(-1).form).toBe('prompt');
});

test("the user's commands count, unless they were kept from the model", () => {
  const session = begun().message('bashExecution', { command: 'make', output: '', exitCode: 2 });
  session.message('bashExecution', { command: 'cat diary', output: '', exitCode: 0, excludeFromContext: true });
  expect(read(session, 'command', 'result')).toMatchObject([{ line: 'make', byUser: true }, { exitCode: 2 }]);
});

test('the kept tail is named only while it is word for word', () => {
  const session = begun().reply('First');
  const [first, at] = [session.leaf, session.now - 1000];
  expect(read(session.prompt('More.').compaction('So far.', first), 'keptTail')).toMatchObject([{ since: at }]);
  session.add('context_edit', { targetId: first, replacement: null }).compaction('So far.', first);
  expect(read(session, 'keptTail')).toHaveLength(1);
});

test('a tail that spans an abandoned branch is not named', () => {
  const session = begun().reply('First');
  const first = session.leaf;
  session.prompt('Try this.').edit('a.js').goTo(first).prompt('No, that.').compaction('So far.', first);
  expect(read(session, 'keptTail')).toEqual([]);
});

test('a recorded session gives its compactions, its prompts and its interruption', () => {
  const story = recorded('pi/story-1.12.0.jsonl');
  expect(read(story, 'keptTail')).toHaveLength(4);
  expect(read(story, 'user').map(({ form }) => form)).toEqual(Array(6).fill('prompt'));
  expect(read(story, 'turnEnd').map(({ interrupted }) => interrupted)).toEqual([...Array(5).fill(false), true]);
  expect(read(story, 'rewind')).toEqual([]);
});

test('sessions are found without a hook, in the usual folder and in a chosen one, with their names', () => {
  const box = sandbox();
  const session = piSession({ folder: box.project }).prompt('Add refunds.').add('session_info', { name: 'Refunds' });
  box.write(join(box.home, session.path), session.toString());
  const other = piSession({ folder: box.project, sessionId: 'other' }).prompt('Add vouchers.');
  box.write(join(box.home, 'chats/2026-03-02T10-00-00-000Z_other.jsonl'), other.toString());
  box.write(join(box.home, '.pi/agent/settings.json'), { sessionDir: '~/chats' });
  expect(
    box
      .json(['sessions'])
      .map(({ title, firstRequest }) => title ?? firstRequest)
      .sort(),
  ).toEqual(['Add vouchers.', 'Refunds']);
  expect(box.run(['log', '--project', 'vouchers']).stdout).toContain('Add vouchers.');
});
