import { existsSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hooks } from '../../../src/hosts/kilo/hooks.ts';
import { transcripts } from '../../../src/hosts/kilo/transcripts.ts';
import { callingHosts } from '../../../src/hosts/list.ts';
import { installFirstRelease } from '../../support/first-release.ts';
import { importPlugin, loadV1 } from '../../support/opencode-plugin.ts';
import { kiloSession, opencodeSession } from '../../support/opencode-session.ts';
import { sandbox } from '../../support/sandbox.ts';

const SHELL = { KILO: '1', OPENCODE: '1' };
const [OF_KILO, OF_OPENCODE] = ['kilo', 'opencode'].map((name) => `.config/${name}/plugins/dogear.js`);

test.each([
  ["Kilo's shell", { ...SHELL, KILO_SESSION_ID: 'a' }, ['kilo']],
  ["Kilo's shell without a plugin", SHELL, ['kilo']],
  ["OpenCode's shell", { OPENCODE: '1' }, ['opencode']],
  ['one of them inside the other', { ...SHELL, KILO_SESSION_ID: 'a', OPENCODE_SESSION_ID: 'b' }, ['opencode', 'kilo']],
])('who calls from %s', (_where, env, names) => {
  expect(callingHosts(env).map(({ name }) => name)).toEqual(names);
});

test("an export is Kilo's or OpenCode's by its version", () => {
  const box = sandbox();
  const hostOf = (version) =>
    box.json([
      'status',
      '--transcript',
      box.write(`${version}.json`, String(opencodeSession({ version }).prompt('Hi'))),
    ]).session.host;
  expect(['1.19.5', '2.2.5', '7.7.9'].map(hostOf)).toEqual(['opencode', 'opencode', 'kilo']);
});

describe('the tools that Kilo adds', () => {
  const asked = (tool, input) =>
    hooks.decode({ event: 'guard', sessionId: 's', folder: '/shop', call: { tool, input } }, {}).tool;
  const eventsOf = (session) => transcripts.reader(undefined, '').read(JSON.parse(String(session)));

  test.each([
    ['background_process', { action: 'start', command: 'cat .env' }, { kind: 'shell', line: 'cat .env' }],
    ['background_process', { action: 'logs', id: 'p' }, { kind: 'other' }],
    ['notebook_edit', { path: 'a.ipynb' }, { kind: 'edit' }],
    ['board_post', {}, { kind: 'other' }],
    ['chat_post', {}, { kind: 'mcp' }],
  ])('a guard sees %s %j', (name, input, request) => {
    expect(asked(name, input)).toMatchObject({ name, ...request });
  });

  test.each([
    ['running', { kind: 'background' }],
    ['exited', { kind: 'result', exitCode: 0 }],
    ['failed', { kind: 'result', exitCode: 1 }],
    ['stopped', { kind: 'result', cutShort: true }],
  ])('a background process that is seen as %s', (status, last) => {
    const start = (action, output, status) =>
      kiloSession().tool('background_process', { action, command: 'npm test' }, output, { processID: 'p', status });
    const listed = start('start', 'id: p\nstatus: running', 'running');
    listed.tool('background_process', { action: 'list' }, `id: q\nstatus: failed\n\nid: p\nstatus: ${status}\npid: 7`);
    for (const session of [listed, start('monitor', '1 test\n\n[It ended.]', status)]) {
      const events = eventsOf(session);
      const { callId } = events.find(({ kind }) => kind === 'command');
      expect(events.findLast((event) => event.callId === callId)).toMatchObject(last);
    }
  });

  test("a search's results are the text of files, and are not kept", () => {
    const session = kiloSession().prompt('Look.').tool('semantic_search', { query: 'fee' }, 'const fee = 5;');
    expect(JSON.stringify(eventsOf(session))).not.toContain('const fee');
  });
});

test('init and uninstall keep the two hosts apart, for the user and the project', () => {
  const box = sandbox({ git: true });
  box.run(['init', '--host', 'opencode', 'kilo']);
  box.run(['init', '--host', 'kilo', '--project']);
  const paths = [join(box.home, OF_OPENCODE), join(box.home, OF_KILO), join(box.project, '.kilo/plugins/dogear.js')];
  expect(paths.map((path) => /"host":"(\w+)"/.exec(box.read(path))[1])).toEqual(['opencode', 'kilo', 'kilo']);
  box.run(['uninstall', '--host', 'kilo']);
  expect(paths.map(existsSync)).toEqual([true, false, false]);
});

test("with OpenCode's variable pointing at Kilo's folder, the plugin there stays Kilo's", () => {
  const box = sandbox({ git: true });
  box.env.OPENCODE_CONFIG_DIR = join(box.home, '.config/kilo');
  box.run(['init', '--host', 'opencode', 'kilo']);
  box.run(['guard', 'on']);
  expect(box.read(join(box.home, OF_KILO))).toMatch(/"host":"kilo".*"guard"/);
  const { stdout } = box.run(['doctor']);
  expect(stdout).toContain("its folder is set to Kilo's");
  expect(stdout).not.toContain('out of date');
});

describe.skipIf(process.platform === 'win32')('the plugin, through a POSIX launcher', () => {
  async function open(box, path, session) {
    const client = await loadV1(await importPlugin(box, path), session);
    await client.request();
    return { ...client, env: { ...SHELL, ...(await client.shellVariables()) } };
  }
  const sessionIn = (box, sessionId) =>
    kiloSession({ sessionId, folder: box.project, start: Date.now() - 60_000 }).prompt('Add refunds.');

  test("with both hosts at work, Kilo's agent means its own session", async () => {
    const box = sandbox({ git: true });
    box.run(['init', '--host', 'opencode', 'kilo']);
    const { env } = await open(box, OF_KILO, sessionIn(box, 'ses_one'));
    await open(box, OF_OPENCODE, sessionIn(box, 'ses_two'));
    for (const variables of [env, SHELL])
      expect(box.json(['status'], { env: variables }).session).toMatchObject({ host: 'kilo', id: 'ses_one' });
    expect(box.run(['sessions']).stdout).toContain('kilo --session');
  });

  test("a fork gets the pins and its subagents' work, and leaves a handoff to a new session", async () => {
    const box = sandbox({ git: true });
    box.run(['init', '--host', 'kilo']);
    box.run(['handoff'], { env: (await open(box, OF_KILO, sessionIn(box, 'ses_one'))).env });
    box.run(['pin', 'Amounts are in cents.']);
    const copy = kiloSession({
      sessionId: 'ses_copy',
      parentId: 'ses_fork',
      folder: box.project,
      start: Date.now() - 59_000,
    });
    copy.prompt('Build it.').write('src/refunds.ts');
    const fork = sessionIn(box, 'ses_fork').tool('task', {}, 'Built.', { sessionId: 'ses_copy' }).reply('Done.');
    fork.info.time = { created: fork.now };
    const client = await loadV1(await importPlugin(box, OF_KILO), fork.prompt('Try another way.'), [copy]);

    expect(await client.request()).toEqual([expect.stringMatching(/^Notes kept.*Amounts are in cents\.$/s)]);
    fork.compaction();
    expect(await client.request()).toEqual([expect.stringContaining('src/refunds.ts')]);
    const next = await open(box, OF_KILO, sessionIn(box, 'ses_two'));
    expect(await next.request()).toEqual([expect.stringContaining('> Add refunds.')]);
  });

  test("a session begun under OpenCode's old plugin keeps its notes once init has replaced that", async () => {
    const box = sandbox({ git: true });
    installFirstRelease(box);
    renameSync(join(box.home, '.config/opencode'), join(box.home, '.config/kilo'));
    const session = sessionIn(box, 'ses_one');
    box.run(['pin', 'Not a timeout.'], { env: (await open(box, OF_KILO, session)).env });

    box.run(['init', '--host', 'kilo']);
    expect(box.read(join(box.home, OF_KILO))).toMatch(/"host":"kilo".*"guard"/);
    const client = await open(box, OF_KILO, session.reply('Noted.').prompt('Go on.'));
    box.run(['task', 'add', 'Tell support'], { env: client.env });
    await client.summarise();
    session.compaction();
    const [brief] = await client.request();
    for (const note of ['Not a timeout.', 'Tell support']) expect(brief).toContain(note);
    expect(box.json(['sessions'])).toHaveLength(1);
  });
});
