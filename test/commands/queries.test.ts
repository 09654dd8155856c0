import { existsSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { sandbox } from '../support/sandbox.ts';
import { scene } from '../support/scene.ts';

function story() {
  const it = scene();
  it.session
    .prompt('Add refunds.')
    .todos({ Model: 'completed', Export: 'in_progress' })
    .write('a.ts', it.put('a.ts', 'const roundHalfEven = 1;'));
  it.session
    .bash('npm test', 'FAIL rounding: ошибка округления\n退款金额不正确', 1)
    .bash('git commit -am Refunds', '[main 4be91c2] Refunds');
  it.save();
  return it;
}

describe('with no hook having run', () => {
  test('status shows the request, progress, checks and actions, aligned and plain when piped', () => {
    const { stdout } = story().box.run(['status'], { env: { CI: 'true' } });
    expect(stdout).toMatch(/^Claude Code session \w+ in /);
    for (const line of [
      'Request     Add refunds.',
      'Tasks       ██████████░░░░░░░░░░ 1 of 2',
      '            [>] Export',
      'Checks      ✗ `npm test` failed',
      'Actions     ✓ 2 Mar 2026 10:00 commit 4be91c2',
      'Last error  none',
    ]) {
      expect(stdout).toContain(`\n${line}`);
    }
  });

  test('log gives each check and action with its call and outcome', () => {
    const entries = story()
      .box.json(['log'])
      .filter(({ outcome }) => outcome);
    expect(entries).toMatchObject([
      { kind: 'check', outcome: 'failed', callId: expect.stringMatching(/^toolu_/) },
      { kind: 'action', outcome: 'ok', receipt: '4be91c2' },
    ]);
  });

  test('the most recent session is chosen and named, unless the agent or an option names one', () => {
    const old = story();
    utimesSync(old.transcript, 1e9, 1e9);
    const recent = scene({ box: old.box });
    recent.session.prompt('Write the guide.');
    recent.save();
    expect(old.box.run(['brief'])).toMatchObject({
      stdout: expect.stringContaining('guide'),
      stderr: expect.stringMatching(/^From Claude Code session \w+, the most recent here\.\n$/),
    });
    expect(old.asAgent(['brief']).stdout).toContain('Add refunds.');
    expect(old.box.json(['brief', '--session', old.session.sessionId.slice(-8)]).text).toContain('Add refunds.');
    expect(old.box.json(['sessions'])).toMatchObject([
      { id: recent.session.sessionId, live: true },
      { id: old.session.sessionId, live: false },
    ]);
    expect(old.box.json(['sessions'], { cwd: old.box.home })).toEqual([]);
    expect(old.box.json(['sessions', '--all'], { cwd: old.box.home })).toHaveLength(2);
  });

  test('a transcript named by hand leaves nothing in the store', () => {
    const it = story();
    expect(it.box.json(['brief', '--transcript', it.transcript, '--budget', '1000']).bytes).toBeLessThanOrEqual(1000);
    expect(existsSync(it.box.store)).toBe(false);
  });
});

describe('search', () => {
  test.each([
    ['ОКРУГЛЕНИЯ', 'ошибка округления'],
    ['金额', '退款金额不正确'],
    ['roundHalfEven', 'const roundHalfEven'],
    ['half even', 'const roundHalfEven'],
  ])('finds %s in tool output', (query, found) => {
    expect(story().box.json(['log', query])[0].excerpts[0]).toContain(found);
  });

  test('ranks what holds every word first, and bounds its output', () => {
    const it = story();
    it.session.bash('make report', `${'noise\n'.repeat(5000)}ledger balance mismatch`);
    for (let index = 0; index < 100; index++) it.session.bash(`echo ${index}`, `ledger ${index} ${'x'.repeat(5000)}`);
    it.save();
    const { stdout } = it.box.run(['log', 'ledger', 'mismatch']);
    expect(stdout).toMatch(
      /^2 Mar (2026 )?10:00 output +make report\n +\| ledger balance mismatch\n[\s\S]*91 weaker matches are left out/,
    );
    expect(stdout.length).toBeLessThan(4000);
  });

  test('never shows a secret file, an undone turn or its own earlier results', () => {
    const it = story();
    it.session
      .read('.env', 'COLOUR=teal')
      .tool('Grep', { pattern: 'COLOUR', path: '.env' }, '3:COLOUR=teal')
      .bash('cat .env', 'COLOUR=teal')
      .bash('dogear log teal', 'teal')
      .reply('Done.');
    it.session.prompt('Paint it teal.').reply('OK.').rewind().prompt('Paint it red.');
    it.save();
    expect(it.box.json(['log', 'teal'])).toEqual([]);
  });
});

test('terminal escapes in a transcript stay text', () => {
  const it = scene();
  const hostile = 'evil\u001b]0;title\u0007\u001b[2J\u009b';
  it.session
    .prompt(hostile)
    .todos({ [hostile]: 'pending' })
    .edit(hostile)
    .bash(`npm test ${hostile}`, `Error: ${hostile}`, 1)
    .reply(hostile);
  it.save();
  for (const args of [['status'], ['log'], ['log', 'evil'], ['sessions'], ['brief']]) {
    const { stdout } = it.box.run(args);
    expect(stdout).toContain('evil');
    expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  }
});

test('plan shows a file, or the plans of the project without choosing one', () => {
  const box = sandbox();
  box.write('docs/plans/a.md', '- [x] One\n  - [ ] Two\n');
  box.write('docs/plans/b.md', '- [ ] Three\n');
  expect(box.json(['plan', 'docs/plans/a.md']).items).toMatchObject([
    { title: 'One', status: 'done' },
    { title: 'Two', status: 'open' },
  ]);
  expect(box.run(['plan']).stdout).toMatch(
    /^No session is using a plan[\s\S]*0 of 1 done {2}docs.plans.b\.md\n.*1 of 2 done {2}docs.plans.a\.md\n$/,
  );
});

test.each([
  [['brief'], 'No agent session was found'],
  [['brief', '--session', 'nope'], 'No session has the id'],
  [['brief', '--transcript', 'nope.jsonl'], 'There is no file'],
  [['log', '--transcript', 'notes.txt'], 'is not a transcript of a known host'],
  [['brief', '--budget', '999'], 'from 1000 to 9500'],
  [['plan', 'nope.md'], 'is not a file that can be read'],
  [['stauts'], 'Did you mean status?'],
])('%j fails with its cause', (args, cause) => {
  const box = sandbox();
  box.write('notes.txt', 'hello');
  expect(box.run(args)).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining(cause) });
});
