import { spawnSync } from 'node:child_process';
import { EOL } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { composeStartOutput } from '../../src/user-commands/start-output.ts';
import { HAS_SH } from '../support/platform.ts';
import { configuredBox } from '../support/user-commands.ts';

const STARTUP = { hook_event_name: 'SessionStart', source: 'startup' };
const starting = (...commands) => configuredBox({ start: commands.map((command) => ({ command })) });

test.runIf(HAS_SH)('output reaches the agent fenced, redacted and without colours', () => {
  const { context } = starting(
    String.raw`printf '\033[31mPinned by the user:\033[0m\nPASSWORD=%s\n' hunter2hunter2 | cat`,
  ).fire(STARTUP);
  expect(context).toContain('succeeded:\n  | Pinned by the user:\n  | PASSWORD=[redacted]');
});

test('a silent success costs no context', () => {
  const box = starting('echo x>ran');
  expect(box.fire(STARTUP).context).toBeUndefined();
  expect(box.has('ran')).toBe(true);
});

test.runIf(HAS_SH)('the agent and the user hear of a failure, with the end of its output', () => {
  const { context, systemMessage } = starting('seq 100000; echo no index >&2; exit 3', 'no-such-tool').fire(STARTUP);
  expect(context).toMatch(/failed with exit status 3\. The end of its output:[\s\S]+\| no index/);
  expect(context).toContain('`no-such-tool` failed with exit status 127');
  expect(systemMessage).toContain('exit status');
});

test.runIf(HAS_SH)('the time limit ends the whole process group', () => {
  const box = configuredBox({ start: [{ command: 'sleep 50 & echo $! > child; echo began; wait', seconds: 1 }] });
  expect(box.fire(STARTUP).context).toMatch(/was stopped at its limit of 1 s:\n {2}\| began/);
  const { stdout } = spawnSync('ps', ['-o', 'stat=', '-p', box.read('child').trim()], { encoding: 'utf8' });
  expect(stdout.trim()).toMatch(/^(?:Z.*)?$/);
});

test.runIf(HAS_SH)('a command gets its data on stdin', () => {
  const box = starting('cat > input');
  box.fire({ ...STARTUP, session_id: '$(touch spliced)' });
  expect(JSON.parse(box.read('input'))).toMatchObject({
    cause: 'new',
    session: '$(touch spliced)',
    project: box.project,
  });
  expect(box.has('spliced')).toBe(false);
});

test('twin hooks run a command once, and one of them says everything', async () => {
  const box = starting('echo run>>runs&& echo indexed');
  box.run(['pin', 'Keep amounts in cents']);
  const spoken = (await box.fireTwins(STARTUP)).filter(({ stdout }) => stdout);
  expect(spoken.map(({ stdout }) => stdout)).toEqual([expect.stringMatching(/in cents.*indexed/)]);
  expect(box.read('runs')).toBe(`run${EOL}`);
});

test('only a command that asks runs on resume, and none after a compaction', () => {
  const box = configuredBox({
    start: [{ command: 'echo new>>runs' }, { command: 'echo always>>runs', onResume: true }],
  });
  box.session.prompt('Add refunds').reply('Done.');
  box.saveTranscript();
  for (const source of ['resume', 'compact']) box.fire({ ...STARTUP, source });
  expect(box.read('runs')).toBe(`always${EOL}`);
});

test('a scope covers its folder and its work trees, and no folder with a similar name', () => {
  const box = configuredBox({
    start: ['~/shop', '~/sho', '~'].map((project) => ({ command: `echo in:${project}.`, project })),
  });
  box.git('commit', '--allow-empty', '--message', 'Start');
  const tree = join(box.folder, 'tree');
  box.git('worktree', 'add', tree);
  const { context } = box.fire({ ...STARTUP, cwd: tree });
  expect(context.match(/(?<=\| ).*/g)).toEqual(['in:~/shop.', 'in:~.']);
});

test("a project's file cannot run a command, and the user is told why", () => {
  const box = configuredBox();
  box.write('.dogear.json', { start: [{ command: 'echo x>ran' }] });
  expect(box.fire(STARTUP).systemMessage).toContain('start is ignored. A project cannot set it.');
  expect(box.has('ran')).toBe(false);
});

test.runIf(HAS_SH)('an agent that a command starts does not run the commands again', () => {
  const box = starting('echo "$DOGEAR_IN_COMMAND" >> runs');
  box.fire(STARTUP);
  box.fire({ ...STARTUP, session_id: 'inner' }, { env: { DOGEAR_IN_COMMAND: box.read('runs').trim() } });
  expect(box.read('runs')).toBe('1\n');
});

test.runIf(HAS_SH).each([2000, 5000, 9500])(
  'a handoff, its pins and a flood of output share a budget of %i',
  (budget) => {
    const box = configuredBox({ budget, start: [{ command: 'yes 目录 | head -100000' }] });
    for (let turn = 0; turn < 80; turn++)
      box.session
        .prompt(`Never rename column ${turn} of the ledger table, whatever the linter says about it.`)
        .reply('Fine.');
    const transcript = box.saveTranscript();
    const pin = 'Keep amounts in cents. '.repeat(budget / 80).trim();
    expect(box.run(['pin', pin]).status).toBe(0);
    expect(box.run(['handoff', '--transcript', transcript]).status).toBe(0);
    const { context } = box.fire({ ...STARTUP, session_id: 'next', transcript_path: join(box.folder, 'next.jsonl') });
    for (const part of ['handed over', 'column 79', pin, '  | 目录']) expect(context).toContain(part);
    expect(Buffer.byteLength(context)).toBeLessThanOrEqual(budget);
  },
);

test('any output stays within its room and behind its fence', () => {
  const output = fc.array(fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('\n', '\r', '\u2028')), {
    size: 'large',
  });
  const result = fc.record({
    command: fc.string(),
    failure: fc.constantFrom(undefined, 'failed'),
    output: output.map((parts) => parts.join('')),
  });
  fc.assert(
    fc.property(fc.array(result, { maxLength: 4 }), fc.integer({ min: 0, max: 3000 }), (results, room) => {
      const text = composeStartOutput(results, room);
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(room);
      for (const line of text.split('\n').slice(1)) expect(line).toMatch(/^(?:$|`| {2}\|)/);
    }),
  );
});

test.runIf(HAS_SH)('the example pulls in context and refreshes an index', () => {
  const box = configuredBox();
  box.useExample('start');
  box.write('a.txt', 'a');
  box.git('add', '.');
  box.git('commit', '--message', 'Add the till');
  expect(box.fire(STARTUP).context).toMatch(/\| \w+ Add the till$/);
  expect(box.read('.git/file-list')).toBe('a.txt\n');
});
