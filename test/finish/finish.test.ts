import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { HAS_SH, HAS_SYMLINKS } from '../support/platform.ts';
import { configuredBox } from '../support/user-commands.ts';

const STOP = { hook_event_name: 'Stop', last_assistant_message: 'Refunds are in.' };
const RECORDING = { command: `node -e "process.stdin.pipe(fs.createWriteStream('../inputs', { flags: 'a' }))"` };

function afterWork(...finish) {
  const box = configuredBox({ finish });
  box.session.prompt('Add refunds').write('src/refunds.ts').bash('npm test', '1 failed', 1).reply('Refunds are in.');
  box.saveTranscript();
  return {
    ...box,
    inputs: () =>
      box
        .read('../inputs')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
  };
}

test('the end of a turn stores the report, tells the command, and says nothing to the host', () => {
  const box = afterWork(RECORDING);
  expect(box.fire(STOP)).toEqual({});
  const [input] = box.inputs();
  expect(input).toMatchObject({
    ending: 'finished',
    headline: 'Work remains: 1 file changed, 1 check failed.',
    lastMessage: 'Refunds are in.',
  });
  expect(input.reportPath.startsWith(box.store)).toBe(true);
  expect(box.read(input.reportPath)).toBe(`${input.markdown}\n`);
  expect(box.git('status', '--short')).toBe('');
});

test('a turn that ends in an error is reported too, redacted', () => {
  const box = afterWork(RECORDING);
  box.fire({ hook_event_name: 'StopFailure', last_assistant_message: 'API Error: 401 for api_key=sk1234567890abcdef' });
  const [{ ending, markdown }] = box.inputs();
  expect(ending).toBe('failed');
  expect(markdown).toMatch(/^\*\*Ended with an error.*\n\nThe error: API Error: 401/);
  expect(box.read('../inputs')).not.toContain('sk1234567890abcdef');
});

test('the command runs even without a transcript', () => {
  const box = afterWork(RECORDING);
  box.fire({ ...STOP, session_id: 'other', transcript_path: join(box.folder, 'missing.jsonl') });
  expect(box.inputs()[0].markdown).toContain('This report is partial.');
});

test('a transcript that lags the hook is waited for', async () => {
  const box = afterWork(RECORDING);
  box.session.prompt('Now commit');
  box.saveTranscript();
  box.session.bash('git commit -m Refunds', '[main 4be91c2] Refunds').reply('Committed.');
  const hook = box.start(['hook', 'claude'], {
    input: JSON.stringify(box.payload({ ...STOP, last_assistant_message: 'Committed.' })),
  });
  await vi.waitFor(() => expect(box.storedFiles().join()).toContain('record.json'), { timeout: 20_000, interval: 5 });
  box.saveTranscript();
  await hook;
  expect(box.inputs()[0].markdown).toContain('commit 4be91c2');
});

test('twin hooks notify once, and the next turn notifies again', async () => {
  const box = afterWork(RECORDING);
  await box.fireTwins(STOP);
  expect(box.inputs()).toHaveLength(1);
  box.session.prompt('Are you sure?').reply('Refunds are in.');
  box.saveTranscript();
  box.fire(STOP);
  expect(box.inputs()).toHaveLength(2);
});

test('a command cannot block the agent or send it on', () => {
  const box = afterWork({ command: `node -p "JSON.stringify({ decision: 'block' })" && exit 2` });
  expect(box.fire(STOP)).toEqual({ systemMessage: expect.stringContaining('failed with exit status 2') });
  expect(box.json(['status']).lastError.message).toContain('exit status 2');
});

test.runIf(HAS_SYMLINKS)('a copy goes where the user asked, but not through a link out of the project', () => {
  const box = afterWork(
    { report: 'REPORT.md' },
    { report: 'notes/report.md' },
    { report: 'never.md', project: '~/blog' },
  );
  const outside = join(box.folder, 'outside');
  mkdirSync(outside);
  symlinkSync(outside, join(box.project, 'notes'));
  expect(box.fire(STOP).systemMessage).toContain('notes/report.md is not in the project');
  expect(box.read('REPORT.md')).toContain('- Add refunds');
  expect([readdirSync(outside), box.has('never.md')]).toEqual([[], false]);
});

test("init attaches the hook exactly while the user's file asks for it, and doctor sees a mismatch", () => {
  const box = configuredBox();
  const init = (...args) => box.run(['init', '--host', 'claude', ...args]);
  const events = (file = '../.claude/settings.json') => Object.keys(JSON.parse(box.read(file)).hooks);
  const mismatches = () =>
    JSON.parse(box.run(['doctor', '--json']).stdout).findings.flatMap(({ level, message }) =>
      message.includes('"finish"') ? level : [],
    );

  box.write('.dogear.json', { finish: [{ report: true }] });
  expect(init().stderr).toContain('finish is ignored. A project cannot set it.');
  expect(events()).not.toContain('Stop');

  box.configure({ finish: [{ report: true, project: '~/blog' }] });
  expect(mismatches()).toEqual(['problem']);
  init();
  init('--project');
  expect(events()).toContain('Stop');
  expect(events('.claude/settings.local.json')).not.toContain('Stop');
  expect(mismatches()).toEqual([]);

  box.configure({});
  expect(mismatches()).toEqual(['warning']);
  init();
  expect(events()).not.toContain('Stop');
});

test.runIf(HAS_SH)('the example notifies and keeps a copy of the report', () => {
  const box = afterWork();
  box.useExample('finish');
  expect(box.fire(STOP)).toEqual({});
  expect(box.read('../agent-turns.log')).toMatch(
    /^shop: Work remains: 1 file changed, 1 check failed\. .*report\.md\n$/,
  );
  expect(box.read('../shop-report.md')).toContain('`src/refunds.ts`');
});
