import { spawnSync } from 'node:child_process';
import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hasCreationTimes, slashed } from '../support/platform.ts';
import { scene } from '../support/scene.ts';

const HOUR = 3_600_000;
const PULL_REQUEST = 'https://github.com/dev/shop/pull/77';

/** A session whose work began `hoursAgo`. */
function started({ box = undefined, hoursAgo = 0.1, pid = undefined, source = 'startup', oneOff = false } = {}) {
  const start = Date.now() - hoursAgo * HOUR;
  const it = scene({ box, git: true, start });
  const env = { CLAUDE_PID: String(pid ?? ''), CLAUDE_CODE_ENTRYPOINT: oneOff ? 'sdk-cli' : 'cli' };
  const opening = it.hook({ hook_event_name: 'SessionStart', source }, { env });
  const leave = () => {
    it.save();
    utimesSync(it.transcript, new Date(it.session.now), new Date(it.session.now));
  };
  const end = () => {
    leave();
    return it.hook({ hook_event_name: 'SessionEnd', reason: 'clear' }, { env });
  };
  const row = () => it.box.json(['sessions']).find(({ id }) => id === it.session.sessionId);
  return { ...it, opening, leave, end, row };
}

function halfDone(options = {}) {
  const it = started(options);
  it.session.prompt('Add refunds to the basket.').todos({ 'Write the form': 'completed', 'Test it': 'pending' });
  it.session.bash('gh pr create --fill', PULL_REQUEST).reply('The form is in.');
  it.leave();
  return it;
}

const pointerIn = (box, options = {}) => started({ box, ...options }).opening.context;

test('a session is live until it ends, and again once it is resumed', () => {
  const it = halfDone();
  expect(it.row().live).toBe(true);
  expect(it.end().stdout).toBe('');
  expect(it.row().live).toBe(false);
  it.start('resume');
  expect(it.row().live).toBe(true);
  expect(pointerIn(it.box)).toBeUndefined();
});

test('later conversation shows a resume that no hook saw, and bookkeeping does not', () => {
  const it = halfDone();
  it.end();
  const later = new Date(Date.now() + 60_000);
  it.box.write(it.transcript, `${it.session}{"type":"cost-state"}\n`);
  utimesSync(it.transcript, later, later);
  expect(it.row().live).toBe(false);
  it.session.wait(420).prompt('Now test the form.');
  it.leave();
  expect(it.row().live).toBe(true);
});

test('the pointer says when, what, the pull request, the plan and the command', () => {
  const it = started();
  const plan = '# Refunds\n\n- [x] Write the form\n- [ ] Test it\n- [ ] Ship it\n';
  it.session.prompt('Add refunds to the basket.').write('PLAN.md', it.put('PLAN.md', plan));
  it.session.bash('gh pr create --fill', PULL_REQUEST).reply('The form is in.');
  it.end();
  const { context, notice } = started({ box: it.box, source: 'clear' }).opening;
  const command = `handoff --from ${it.session.sessionId.slice(-8)}\``;
  for (const part of ['"Add refunds to the basket."', 'PR #77', 'Plan: PLAN.md', command])
    expect(context).toContain(part);
  expect(context).toMatch(/\(\d+ \w{3} \d\d:\d\d\)/);
  expect(notice).toContain(command);
});

test('the pointer follows the pins, and stays within 300 bytes in any script', () => {
  const it = started();
  it.box.run(['pin', 'Prices are in cents']);
  it.session.prompt(`Перепиши корзину ${'и оформление заказа '.repeat(30)}`).interrupt();
  it.end();
  const context = pointerIn(it.box);
  expect(context).toContain('Prices are in cents');
  expect(context.split('\n').at(-1)).toContain('Перепиши корзину');
  expect(Buffer.byteLength(context.split('\n').at(-1))).toBeLessThanOrEqual(300);
});

test('an empty session does not hide unfinished work, and a finished one does', () => {
  const it = halfDone({ hoursAgo: 2 });
  it.end();
  const empty = started({ box: it.box, hoursAgo: 1.5 });
  empty.end();
  const next = started({ box: it.box, hoursAgo: 1 });
  expect(next.opening.context).toContain('Add refunds');
  next.session.prompt('Rename the basket module.').write('cart.js', next.put('cart.js', 'let cart;\n')).reply('Done.');
  next.end();
  expect(pointerIn(it.box)).toBeUndefined();
});

test.each([
  ['on another branch', (it) => it.box.git('checkout', '-b', 'other')],
  ['after a reset', (it) => it.box.run(['reset', '--session', it.session.sessionId, '--yes'])],
  ['when it is turned off', (it) => it.box.write('.dogear.json', { pointer: false })],
  [
    'once the work was taken over',
    (it) => {
      const from = JSON.parse(it.box.read(join(it.box.store, 'sessions', it.key, 'session.json')));
      const link = { at: Date.now(), from, to: { ...from, id: 'next' } };
      it.box.write(join(it.box.store, 'projects', from.project.id, 'links', 'claude-next.json'), link);
    },
  ],
])('there is no pointer %s', (_, change) => {
  const it = halfDone();
  it.end();
  expect(pointerIn(it.box)).toContain('Add refunds');
  change(it);
  expect(pointerIn(it.box)).toBeUndefined();
});

test.each([
  ['is open', { hoursAgo: 2 }, false],
  ['has been silent for a day', { hoursAgo: 24 }, true],
  ['has been silent for over a week', { hoursAgo: 8 * 24 }, false],
  ['has been silent for a day in a client that still runs', { hoursAgo: 24, pid: process.pid }, false],
  ['was killed a moment ago', { pid: spawnSync(process.execPath, ['-e', '0']).pid }, true],
])('a session with no end that %s', (_, options, isNamed) => {
  expect(pointerIn(halfDone(options).box)?.includes('Add refunds') ?? false).toBe(isNamed);
});

test('without a hook at the end, a clear ends the only session that it could have replaced', () => {
  const it = halfDone();
  expect(pointerIn(it.box, { source: 'clear' })).toContain('Add refunds');
  expect(it.row().live).toBe(false);
});

test('a clear leaves the session of another terminal alone', () => {
  const first = halfDone({ pid: process.pid });
  const second = halfDone({ box: first.box, pid: process.ppid });
  started({ box: first.box, source: 'clear', pid: process.ppid });
  expect([first.row().live, second.row().live]).toEqual([true, false]);

  const unknown = halfDone();
  halfDone({ box: unknown.box });
  expect(pointerIn(unknown.box, { source: 'clear' })).toBeUndefined();

  const running = halfDone();
  const cleared = started({ box: running.box });
  cleared.end();
  started({ box: running.box, source: 'clear' });
  expect(running.row().live).toBe(true);
});

test('a one-off run neither gets nor hides the pointer, and is named only for changes that it left half made', () => {
  const { box, end } = halfDone({ hoursAgo: 3 });
  end();
  for (const work of [(session) => session.reply('Done.'), (session) => session.interrupt()]) {
    const run = started({ box, hoursAgo: 2, oneOff: true });
    expect(run.opening.context).toBeUndefined();
    work(run.session.prompt('Write a message for this commit.'));
    run.end();
    expect(pointerIn(box)).toContain('Add refunds');
  }
  const run = started({ box, hoursAgo: 1, oneOff: true });
  run.session.prompt('Port the ledger.').write('ledger.js', run.put('ledger.js', 'let sum;\n')).interrupt();
  run.end();
  expect(pointerIn(box)).toContain('Port the ledger');
});

test('a side question does not hide unfinished work, answered or not', () => {
  const { box, end } = halfDone({ hoursAgo: 3 });
  end();
  for (const finish of [(session) => session.reply('It rounds half to even.'), (session) => session.interrupt()]) {
    const side = started({ box, hoursAgo: 2 });
    finish(side.session.prompt('How does the decimal type round?'));
    side.end();
    expect(pointerIn(box)).toContain('Add refunds');
  }
});

test.each([true, false])('an uncommitted edit is unfinished work only where the session commits: %s', (commits) => {
  const it = started();
  it.session.prompt('Split the basket module.').write('a.js', it.put('a.js', 'let a;\n'));
  if (commits) {
    it.box.git('add', 'a.js');
    it.box.git('commit', '--message', 'Split');
    it.session.bash('git commit -m Split', '[main 1a2b3c4] Split');
  }
  it.session.write('b.js', it.put('b.js', 'let b;\n')).reply('Both are there.');
  it.end();
  expect(pointerIn(it.box)?.includes('Split the basket') ?? false).toBe(commits);
});

test('a handoff lasts a weekend, and once expired is named by the pointer and by status', () => {
  const it = started({ hoursAgo: 2 });
  it.session.prompt('Split the basket module.').reply('Done.');
  it.end();
  const left = it.box.json(['handoff']);
  expect(left.expiresAt - left.at).toBe(72 * HOUR);
  const file = it.box.storedFiles().find((path) => slashed(path).includes('/handoffs/'));
  it.box.write(file, { ...left, expiresAt: Date.now() - 1 });
  expect(it.box.run(['status']).stdout).toMatch(/Handoff +expired .*\n.*handoff --from/);
  const next = started({ box: it.box });
  expect(next.opening.context).toMatch(/Split the basket.*left a handoff that expired/);
  next.session.prompt('Go on.');
  next.leave();
  it.box.run(['handoff', '--from', it.session.sessionId]);
  expect(it.box.json(['status']).expiredHandoff).toBeNull();
});

test('commands pass over a one-off run, unless it edited files', () => {
  const it = halfDone({ hoursAgo: 3 });
  it.end();
  const run = started({ box: it.box, hoursAgo: 2, oneOff: true });
  run.session.prompt('Name this branch.').reply('refunds');
  run.end();
  expect(it.box.json(['status']).session.id).toBe(it.session.sessionId);
  expect(it.box.run(['report']).stderr).toContain('apart from one-off runs');
  expect(it.box.run(['handoff']).stdout).toContain('"Add refunds to the basket."');
  const job = started({ box: it.box, hoursAgo: 1, oneOff: true });
  job.session.prompt('Port the ledger.').write('ledger.js', job.put('ledger.js', 'let sum;\n')).reply('Done.');
  job.end();
  expect(it.box.json(['status']).session.id).toBe(job.session.sessionId);
});

test('a handoff after a clear is of the cleared session, and a takeover leaves none waiting', () => {
  const it = halfDone({ hoursAgo: 1 });
  it.end();
  const next = started({ box: it.box, source: 'clear' });
  next.session.prompt('go on').reply('With what?');
  next.leave();
  expect(it.box.json(['handoff']).from.id).toBe(it.session.sessionId);
  expect(it.box.json(['handoff', '--session', next.session.sessionId]).from.id).toBe(next.session.sessionId);
  expect(it.box.run(['handoff', '--from', it.session.sessionId]).stderr).toContain('taken back');
  expect(it.box.json(['status']).handoff).toBeNull();
});

test("the list gives an heir's own request, and says which session it continues", () => {
  const it = halfDone({ hoursAgo: 1 });
  it.end();
  it.box.run(['handoff']);
  const next = started({ box: it.box });
  next.session.prompt('Export the refunds as a spreadsheet.');
  next.leave();
  expect(next.row()).toMatchObject({
    firstRequest: 'Export the refunds as a spreadsheet.',
    continues: it.session.sessionId,
  });
  const short = it.session.sessionId.slice(-8);
  expect(it.box.run(['sessions']).stdout).toMatch(new RegExp(`continues ${short}\\n${short}  `));
});

test('the whole id is shown to someone who gave its start, and in the project log', () => {
  const { box, session } = halfDone();
  expect(box.run(['status', '--session', session.sessionId.slice(0, 8)]).stdout).toContain(session.sessionId);
  for (const words of [[], ['basket']])
    expect(box.run(['log', '--project', ...words]).stdout).toContain(`claude --resume ${session.sessionId}`);
});

test('the notes of an ended session are listed apart, until a session continues it', () => {
  const it = halfDone();
  it.box.run(['pin', '--session', it.session.sessionId, 'Prices are in cents']);
  it.box.run(['task', 'add', '--session', it.session.sessionId, 'Round the totals']);
  const areApart = () => ['pin', 'task'].map((command) => it.box.run([command]).stdout.includes('have ended'));
  expect(areApart()).toEqual([false, false]);
  it.end();
  expect(areApart()).toEqual([true, true]);
  it.box.run(['handoff']);
  started({ box: it.box });
  expect(areApart()).toEqual([false, false]);
});

test('a one-off run that a person resumes counts like any session', () => {
  const it = halfDone({ oneOff: true });
  it.end();
  expect(pointerIn(it.box)).toBeUndefined();
  it.start('resume');
  it.end();
  expect(pointerIn(it.box)).toContain('Add refunds');
});

test('the pointer and a handoff go to the work tree that a session has entered', () => {
  const it = halfDone();
  const tree = join(it.box.home, 'returns');
  it.box.git('commit', '--allow-empty', '--message', 'Start');
  it.box.git('worktree', 'add', tree);
  const last = { ...JSON.parse(String(it.session).trim().split('\n').at(-1)), cwd: tree, gitBranch: 'returns' };
  it.box.write(it.transcript, `${it.session}${JSON.stringify({ ...last, parentUuid: last.uuid, uuid: 'entered' })}\n`);
  it.hook({ hook_event_name: 'SessionEnd', reason: 'other' });
  const inTree = { ...it.box, project: tree };
  expect(pointerIn(it.box)).toBeUndefined();
  expect(pointerIn(inTree)).toContain('work unfinished');
  it.box.run(['handoff', '--session', it.session.sessionId]);
  expect(pointerIn(it.box)).toBeUndefined();
  expect(pointerIn(inTree)).toContain('handed over');
});

test('a session that no hook has seen is found in a work tree at any path', () => {
  const { box } = started();
  const tree = join(box.home, 'elsewhere');
  box.git('commit', '--allow-empty', '--message', 'Start');
  box.git('worktree', 'add', tree);
  const unseen = scene({ box: { ...box, project: tree } });
  unseen.session.prompt('Port the ledger.');
  unseen.save();
  for (const args of [['sessions'], ['log', '--project', 'ledger']])
    expect(box.run(args).stdout).toContain('Port the ledger');
});

test('the list gives the title or first request, dates, branch, pull requests and the whole id', () => {
  const old = halfDone({ hoursAgo: 400 * 24 });
  const named = started({ box: old.box });
  named.session.prompt('hi').reply('Hello.').prompt('Speed up the search page.').reply('Done.');
  named.session.prompt('Now write the changelog entry.');
  named.leave();
  expect(named.row()).toMatchObject({
    firstRequest: 'Speed up the search page.',
    resume: `claude --resume ${named.session.sessionId}`,
  });
  const titles = [
    { type: 'custom-title', customTitle: 'Fast search' },
    { type: 'ai-title', aiTitle: 'Search page' },
  ];
  named.box.write(named.transcript, `${named.session}${titles.map((title) => `${JSON.stringify(title)}\n`).join('')}`);

  const lines = old.box.run(['sessions']).stdout.split('\n');
  expect(lines[0]).toMatch(/, live {2}Fast search$/);
  expect(lines[2]).toMatch(/^\w{8} {2}\d+ \w{3} \d{4} .* Add refunds to the basket\.$/);
  expect(lines[3]).toBe(`  claude ${old.session.sessionId}  main  PR #77`);
  expect(old.box.run(['status', '--session', old.session.sessionId]).stdout).toMatch(
    /\d+ \w{3} \d{4} \d\d:\d\d, answered/,
  );
});

test('the list reads old sessions too', () => {
  const { box } = halfDone();
  for (let made = 0; made < 12; made++) {
    const it = scene({ box });
    it.session.prompt('Tidy the basket module.');
    it.save();
  }
  expect(box.json(['sessions']).filter(({ firstRequest }) => firstRequest)).toHaveLength(13);
});

test.runIf(hasCreationTimes())(
  'the list shows neither a title from before a reset nor what a later pattern marks as secret',
  () => {
    const it = halfDone();
    const save = () => it.box.write(it.transcript, `{"type":"ai-title","aiTitle":"Refunds"}\n${it.session}`);
    save();
    expect(it.row().title).toBe('Refunds');
    it.box.run(['reset', '--yes']);
    it.session.wait(600).prompt('Export the ledger of client-4711.');
    save();
    expect(it.row()).not.toHaveProperty('title');
    it.box.write('.dogear.json', { secretPatterns: ['client-\\d+'] });
    expect(it.row().firstRequest).toBe('Export the ledger of [redacted].');
  },
);

test('the pointer does not name a pull request that was closed', () => {
  const it = halfDone();
  it.session.bash('gh pr close 77', '').reply('Closed.');
  it.end();
  expect(pointerIn(it.box)).toMatch(/ended with work unfinished\. If/);
});
