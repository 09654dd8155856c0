// The file that `init` writes, loaded as pi loads it.
import { chmodSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { piSession } from '../../support/pi-session.ts';
import { sandbox } from '../../support/sandbox.ts';

const FILE = '.pi/agent/extensions/dogear.js';
const SECRET_READ = { toolName: 'read', toolCallId: 'c', input: { path: '.env' } };
const SUMMARY = { role: 'compactionSummary', timestamp: 5 };

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllEnvs();
});

async function loaded(storeName = 'store') {
  const box = sandbox();
  box.env.DOGEAR_HOME = join(box.folder, storeName);
  for (const args of [
    ['init', '--host', 'pi'],
    ['guard', 'on'],
  ])
    expect(box.run(args).status).toBe(0);
  vi.stubEnv('HOME', box.home);
  const source = Buffer.from(box.read(join(box.home, FILE))).toString('base64');
  const handlers = {};
  const sent = [];
  await (await import(`data:text/javascript;base64,${source}`)).default({
    on: (name, run) => (handlers[name] = run),
    sendMessage: (message, options) => sent.push({ ...message, ...options }),
  });
  const session = piSession({ folder: box.project });
  const branchTo = (id) =>
    session.records.flatMap((entry) => (entry.id === id ? [...branchTo(entry.parentId), entry] : []));
  const notices = [];
  const context = {
    cwd: box.project,
    mode: 'tui',
    ui: { notify: (notice) => notices.push(notice) },
    sessionManager: {
      getSessionId: () => session.sessionId,
      getSessionFile: () => box.write(join(box.home, session.path), session.toString()),
      getEntries: () => session.records.slice(1),
      getBranch: () => branchTo(session.leaf),
    },
  };
  const launcher = join(box.env.DOGEAR_HOME, 'bin/dogear');
  return {
    box,
    session,
    notices,
    sent,
    context,
    handlers,
    launcher,
    fire: (name, event = {}) => handlers[name](event, context),
    replaceLauncher: (script) => chmodSync(box.write(launcher, `#!/bin/sh\n${script}\n`), 0o755),
  };
}

const posix = test.skipIf(process.platform === 'win32');

posix('it loads and guards, whatever its paths hold', async () => {
  const { fire, box } = await loaded('a "b" \'c\' `d` $& */ \u2028 ё');
  expect(await fire('tool_call', SECRET_READ)).toEqual({ block: true, reason: expect.stringContaining('.env') });
  expect(box.run(['uninstall']).status).toBe(0);
  expect(existsSync(join(box.home, FILE))).toBe(false);
});

posix.each([
  ['is gone', undefined],
  ['fails', 'exit 3'],
  ['prints rubbish', 'echo "{not json"'],
  ['prints without end', 'exec yes'],
])('when the launcher %s, pi goes on and the user is told once', async (_how, script) => {
  const { fire, session, notices, launcher, replaceLauncher } = await loaded();
  if (script) replaceLauncher(script);
  else rmSync(launcher);
  expect(await fire('before_agent_start')).toBeUndefined();
  expect(await fire('tool_call', SECRET_READ)).toBeUndefined();
  session.prompt('Go.').reply('Done.').compaction();
  expect(await fire('context', { messages: [SUMMARY] })).toBeUndefined();
  expect(notices).toEqual([expect.stringContaining('dogear doctor')]);
});

posix('a launcher that hangs is waited for once in a turn', async () => {
  const { fire, replaceLauncher } = await loaded();
  replaceLauncher('exec sleep 30');
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
  const first = fire('tool_call', SECRET_READ);
  await vi.advanceTimersByTimeAsync(20_000);
  expect(await first).toBeUndefined();
  replaceLauncher('echo \'{"refusal":"No."}\'');
  expect(await fire('tool_call', SECRET_READ)).toBeUndefined();
  await fire('before_agent_start');
  expect(await fire('tool_call', SECRET_READ)).toEqual({ block: true, reason: 'No.' });
});

posix('a warning during a compaction is shown after it, when pi has cleared the screen', async () => {
  const { fire, session, notices, launcher } = await loaded();
  await fire('before_agent_start');
  rmSync(launcher);
  session.prompt('Go.').reply('Done.');
  await fire('session_before_compact');
  // This waits for the hooks so far.
  await fire('before_agent_start');
  expect(notices).toEqual([]);
  session.compaction();
  await fire('context', { messages: [SUMMARY] });
  expect(notices).toEqual([expect.stringContaining('dogear doctor')]);
});

posix.each([
  ['tool_call', SECRET_READ],
  ['context', { messages: [SUMMARY] }],
])('Esc ends the wait for a slow hook in %s', async (name, event) => {
  const { fire, session, context, replaceLauncher } = await loaded();
  replaceLauncher('sleep 1; echo \'{"refusal":"Late.","context":"Late."}\'');
  session.prompt('Go.').reply('Done.').compaction();
  const esc = new AbortController();
  context.signal = esc.signal;
  const answer = fire(name, event);
  esc.abort();
  expect(await answer).toBeUndefined();
  expect(await fire(name, event), 'aborted before the call').toBeUndefined();
});

test('the opening is sent ahead of the prompt, and starts no turn', async () => {
  const { fire, box, sent } = await loaded();
  box.run(['pin', 'Use cents.']);
  expect(await fire('before_agent_start')).toBeUndefined();
  expect(sent).toEqual([
    { customType: 'dogear', content: expect.stringContaining('Use cents.'), display: false, triggerTurn: false },
  ]);
});

test('a second copy of the extension adds nothing to the opening that the first has just sent', async () => {
  const { fire, box, session, sent } = await loaded();
  box.run(['pin', 'Use cents.']);
  session.add('custom_message', { customType: 'dogear', content: 'Use cents.' });
  await fire('before_agent_start');
  expect(sent).toEqual([]);
});

test("the user's shell is told the session until that is left", async () => {
  const { fire, session } = await loaded();
  vi.stubEnv('DOGEAR_PI_SESSION', 'outer');
  expect(await fire('user_bash'), 'anything else would replace the command').toBeUndefined();
  expect(process.env.DOGEAR_PI_SESSION).toBe(session.sessionId);
  await fire('session_shutdown', { reason: 'reload' });
  expect(process.env.DOGEAR_PI_SESSION).toBeUndefined();
});

test('no handler throws at an event or a context of another shape', async () => {
  const { handlers, fire } = await loaded();
  for (const handler of Object.values(handlers)) expect(await handler(null, {})).toBeUndefined();
  expect(await fire('tool_call', { ...SECRET_READ, input: { size: 1n } })).toBeUndefined();
});

test('the brief stays the same until the user moves in the tree, and replaces an opening in the tail', async () => {
  const { fire, session } = await loaded();
  const request = async (...more) => (await fire('context', { messages: [SUMMARY, ...more] }))?.messages;
  const fork = session.prompt('Add refunds.').reply('How?').compaction().leaf;
  session.prompt('As vouchers.');
  const first = await request({ customType: 'dogear', timestamp: 4 });
  expect(first).toEqual([SUMMARY, expect.objectContaining({ content: expect.stringContaining('As vouchers.') })]);
  session.edit('a.js');
  expect(await request()).toEqual(first);
  expect(await request(first[1]), 'a second copy of the extension').toBeUndefined();
  session.goTo(fork).prompt('As cash.');
  const [, { content }] = await request();
  expect(content).toContain('As cash.');
  expect(content).not.toContain('vouchers');
});

test("doctor says when pi would skip a project's extension", () => {
  const box = sandbox({ git: true });
  box.run(['init', '--host', 'pi', '--project']);
  expect(box.run(['doctor']).stdout).toContain('/trust');
  box.write(join(box.home, '.pi/agent/trust.json'), { [box.home]: true });
  expect(box.run(['doctor']).stdout).not.toContain('/trust');
});
