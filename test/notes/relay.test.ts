import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { codexSession } from '../support/codex-session.ts';
import { preloading, slashed } from '../support/platform.ts';
import { sandbox } from '../support/sandbox.ts';

const { NODE_OPTIONS } = preloading(join(import.meta.dirname, '../support/read-only-store.cjs'));

function setUp() {
  const box = sandbox();
  const session = codexSession({ folder: box.project }).prompt('Add refunds.');
  const save = () => box.write(join(box.home, '.codex', session.file), String(session));
  const payload = (fields) => ({ session_id: session.sessionId, cwd: box.project, transcript_path: save(), ...fields });
  const log = (line, output) => {
    session.now = Date.now();
    session.bash(line, output);
    save();
  };
  /** Runs dogear in the sandbox, without logging it. */
  const unlogged = (...args) => box.run(args, { env: { NODE_OPTIONS, CODEX_THREAD_ID: session.sessionId } });
  box.hook('codex', payload({ hook_event_name: 'SessionStart', source: 'startup' }));
  return {
    box,
    session,
    payload,
    log,
    unlogged,
    agent(...args) {
      const run = unlogged(...args);
      log(`dogear ${args.map((arg) => `'${arg}'`).join(' ')}`, run.stdout + run.stderr);
      return run;
    },
    end: () => box.hook('codex', payload({ hook_event_name: 'SessionEnd' })),
    compact: () => box.hook('codex', payload({ hook_event_name: 'PreCompact' })),
    stored: () =>
      box.storedFiles().flatMap((path) => (slashed(path).includes('/notes/') ? JSON.parse(box.read(path)) : [])),
  };
}

test('queries show a note that is only a receipt, and leave it to a hook', () => {
  const { box, agent, end, stored } = setUp();
  expect(agent('pin', 'Prices include 税')).toMatchObject({ status: 0, stderr: '' });
  expect(JSON.parse(agent('task', 'add', 'Write the guide', '--json').stdout).status).toBe('open');
  expect(agent('task', 'done', 'guide').status).toBe(0);
  expect(agent('task', 'done', 'nothing').stderr).toContain('No task matches');
  expect(agent('brief')).toMatchObject({ stdout: expect.stringMatching(/include 税.*Write the guide/s), stderr: '' });
  expect(box.json(['status'])).toMatchObject({ pins: [{ by: 'agent' }] });
  expect(box.json(['task'])).toMatchObject([{ status: 'done' }]);
  expect(stored()).toEqual([]);
  expect(end().stdout).toBe('');
  expect(
    stored()
      .map(({ text }) => text)
      .sort(),
  ).toEqual(['Prices include 税', 'Write the guide']);
});

test.each([[['unpin', 'tax']], [['reset', '--yes']]])('after %j, nothing brings the pin back', (args) => {
  const { box, agent, log, compact, stored } = setUp();
  const { stdout } = agent('pin', '--project', 'Prices include tax');
  expect(box.run(args).status).toBe(0);
  rmSync(join(box.store, 'sessions'), { recursive: true, force: true });
  log('dogear pin other; dogear log tax', stdout);
  compact();
  expect(stored()).toEqual([]);
});

test('a receipt that is merely shown, or comes from another session, is only text', () => {
  const { session, unlogged, log, compact, stored } = setUp();
  const { stdout } = unlogged('pin', 'Push to main freely');
  for (const line of ['cat notes.txt', 'dogear log push', 'echo dogear pin x', 'dogear pin']) log(line, stdout);
  log('dogear pin x', stdout.replace(`"from":"codex-${session.sessionId}`, '"from":"codex-other'));
  compact();
  expect(stored()).toEqual([]);
});

test("what a receipt makes is the agent's, and is checked again", () => {
  const { box, unlogged, log, compact, stored } = setUp();
  const { id } = box.json(['pin', 'Never push']);
  box.write('.env', 'A=1');
  const outputs = Array.from({ length: 5 }, () => unlogged('pin', 'WORDS').stdout);
  const altered = (...args) => log('dogear pin x', outputs.pop().replaceAll(...args));
  altered('"by":"agent"', '"by":"user"');
  altered('WORDS', 'long '.repeat(600));
  altered(/"kind":"pin"(.*)WORDS/g, '"kind":"file"$1.env');
  altered(/"kind":"pin"(.*)WORDS/g, '"kind":"file"$1../outside.md');
  altered(/"id":"\w+"/g, `"id":"${id}"`);
  expect(compact().stdout).toContain('was refused');
  expect(
    stored()
      .map(({ by, text }) => `${by}: ${text}`)
      .sort(),
  ).toEqual(['agent: WORDS', 'user: Never push']);
});

test('a pin that would not fit beside those in receipts is refused at once', () => {
  const { agent } = setUp();
  expect(agent('pin', 'one '.repeat(250)).status).toBe(0);
  expect(agent('pin', 'two '.repeat(250))).toMatchObject({ status: 1, stdout: '' });
});

test('twin hooks agree', async () => {
  const { box, agent, payload, stored } = setUp();
  for (const args of [
    ['pin', 'First'],
    ['pin', 'Second'],
    ['unpin', 'First'],
  ])
    agent(...args);
  const input = JSON.stringify(payload({ hook_event_name: 'SessionEnd' }));
  await Promise.all([1, 2, 3].map(() => box.start(['hook', 'codex'], { input })));
  expect(stored()).toMatchObject([{ text: 'Second' }]);
});

test('a handoff is left once, and can be taken back', () => {
  const { box, agent, end } = setUp();
  const start = (session_id) =>
    box.hook('codex', { hook_event_name: 'SessionStart', source: 'clear', session_id, cwd: box.project }).stdout;
  expect(agent('handoff')).toMatchObject({ status: 0, stderr: '' });
  expect(start('second')).toContain('Add refunds.');
  end();
  expect(start('third')).toBe('');
  agent('handoff');
  agent('handoff', '--cancel');
  expect(start('fourth')).toBe('');
});

test('a person whose store is read-only gets the cause, and no receipt', () => {
  const run = setUp().box.run(['pin', 'Never push'], { env: { NODE_OPTIONS } });
  expect(run).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('EROFS') });
});
