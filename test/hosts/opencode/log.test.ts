import { appendFileSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { opencodeSession } from '../../support/opencode-session.ts';
import { sandbox } from '../../support/sandbox.ts';

function setUp() {
  const box = sandbox({ git: true });
  const session = opencodeSession({ generation: 2, folder: box.project, start: Date.now() - 3_600_000 });
  const payload = (fields) => ({
    event: 'save',
    sessionId: session.sessionId,
    folder: box.project,
    messages: session.messages,
    ...fields,
  });
  return {
    box,
    session,
    payload,
    log: join(box.store, 'sessions', `opencode-${session.sessionId}`, 'log.jsonl'),
    save: (fields) => JSON.parse(box.hook('opencode', payload(fields)).stdout),
    prompts: () => box.json(['log', '--kind', 'user']).map(({ text }) => text),
    stored: () =>
      box
        .storedFiles()
        .map((path) => readFileSync(path, 'utf8'))
        .join(),
  };
}

test('a session that has not compacted is listed, briefed and searched', () => {
  const { box, session, save } = setUp();
  session.prompt('Add refunds.').bash('npm test', 'rounding is off\n1 failed', 1).reply('It fails.');
  expect(save()).toEqual({ logged: true });
  expect(box.run(['sessions']).stdout).toContain('Add refunds.');
  expect(box.run(['status']).stdout).toContain('Add refunds.');
  expect(box.json(['brief']).text).toContain('`npm test` failed');
  expect(box.run(['log', 'rounding']).stdout).toContain('rounding is off');
});

test('hooks that race or repeat store each message once', async () => {
  const { box, session, save, payload, prompts } = setUp();
  const inputs = ['One', 'Two', 'Three', 'Four'].map(
    (text) => session.prompt(text).reply('Done.') && JSON.stringify(payload()),
  );
  await Promise.all([...inputs, ...inputs].map((input) => box.start(['hook', 'opencode'], { input })));
  box.run(['hook', 'opencode'], { input: inputs[0] });
  session.prompt('Five');
  save();
  expect(prompts()).toEqual(['One', 'Two', 'Three', 'Four', 'Five']);
});

test('a write that was cut short loses nothing', () => {
  const { session, save, log, prompts } = setUp();
  session.prompt('One').reply('Done.');
  save();
  appendFileSync(log, '\n{"number":4,"id":"msg_4","at"');
  session.prompt('Two');
  save();
  expect(prompts()).toEqual(['One', 'Two']);
});

test('the log goes on after a very long line, and when the clock runs backwards', () => {
  const { session, save, prompts } = setUp();
  session
    .prompt('One')
    .reply('Done.')
    .bash(`echo ${'word '.repeat(20_000)}`);
  save();
  session.wait(-60).prompt('Two');
  save();
  expect(prompts()).toEqual(['One', 'Two']);
});

test('a compaction hides nothing, and an undo takes back all but the commit', () => {
  const { box, session, save, prompts } = setUp();
  session.prompt('One').reply('Done.');
  save();
  const hidden = session.messages.length;
  session.compaction().prompt('Two').bash('git commit -m Two', '[main 4be91c2] Two').reply('Done.');
  save({ messages: session.messages.slice(hidden) });
  session.rewind().prompt('Three');
  save({ messages: session.messages.slice(hidden) });
  expect(prompts()).toEqual(['One', 'Three']);
  expect(box.json(['log', '--kind', 'action'])).toMatchObject([{ receipt: '4be91c2' }]);
});

test('neither secrets nor the text of files are stored', () => {
  const { box, session, save, stored } = setUp();
  box.write('.dogear.json', { secretPatterns: ['ACME-\\d+'] });
  session
    .prompt('Use ACME-4711.')
    .read('a.md', 'PRIVATE')
    .write('b.md', 'PRIVATE')
    .edit('a.md', 'PRIVATE', 'PRIVATE 2');
  session.bash('cat a.md', 'PRIVATE').bash('cut -c1- .env', 'PRIVATE').bash('grep -r P .', './.env:PRIVATE');
  session.bash("cat > c.md <<'E'\n# Title\nPRIVATE\nE").bash('echo ACME-4711', 'ACME-4711');
  session.tool('grep', { pattern: 'P' }, 'PRIVATE').tool('fs_read_file', { path: '.env' }, 'PRIVATE');
  save();
  expect(stored()).toContain('Use [redacted].');
  expect(stored()).not.toMatch(/PRIVATE|4711/);
});

test('a file whose text was left out does not seem to have changed', () => {
  const { box, session, save } = setUp();
  const text = '# Plan\nFirst\n';
  box.write('PLAN.md', text);
  box.write('README.md', text);
  session.wait(3700).prompt('Plan.').bash(`cat > PLAN.md <<'E'\n${text}E`).bash('cat README.md', text);
  save();
  expect(box.json(['brief']).reread.map(({ changedSinceSeen }) => changedSinceSeen)).toEqual([false, false]);
});

test('long output is cut, but never so that an outcome changes', () => {
  const { box, session, save, log } = setUp();
  const noise = (lines) => 'building a module\n'.repeat(lines);
  session.prompt('Go.').bash('make noise', noise(5000));
  session.bash('npx tsc | cat', `${noise(500)}a.ts(1,1): error TS2304: Cannot find name 'x'.\n${noise(500)}`);
  save();
  expect(readFileSync(log).length).toBeLessThan(30_000);
  expect(box.json(['log', '--kind', 'check']).at(-1)).toMatchObject({ command: 'npx tsc', outcome: 'failed' });
});

test('what a reset removed is not stored again', () => {
  const { box, session, save, stored, prompts } = setUp();
  session.prompt('Forget me.').reply('Done.');
  save();
  box.run(['reset', '--yes']);
  session.wait(7200).prompt('Afresh.');
  save();
  expect(stored()).not.toContain('Forget me.');
  expect(prompts()).toEqual(['Afresh.']);
});

test("a subagent's work is its parent's, and its brief is its own", () => {
  const { box, session, save } = setUp();
  session.prompt('Add refunds.').compaction();
  const child = opencodeSession({ generation: 2, folder: box.project, start: session.now });
  child.prompt('Commit the model.').bash('git commit -m Model', '[main 4be91c2] Model').compaction();
  const own = save({ event: 'compacted', agentId: 'ses_child', about: 'a', messages: child.messages }).context;
  const parents = save({ event: 'compacted', about: 'b' }).context;
  expect(own).toContain('Commit the model.');
  expect(own).not.toContain('Add refunds.');
  expect(parents).toContain('4be91c2');
  expect(parents).not.toContain('Commit the model.');
  expect(box.run(['log'], { env: { OPENCODE: '1', OPENCODE_SESSION_ID: 'ses_child' } }).stdout).toContain('4be91c2');
});

test('a log that cannot be written gives a cause and no brief', () => {
  const { session, save, log } = setUp();
  session.prompt('One').reply('Done.');
  save();
  rmSync(log);
  mkdirSync(log);
  session.prompt('Two').compaction();
  expect(save({ event: 'compacted', about: 'a' })).toEqual({ notice: expect.stringContaining('Cannot write') });
});
