import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { codexSession } from '../../support/codex-session.ts';
import { sandbox } from '../../support/sandbox.ts';

function setUp() {
  const box = sandbox();
  const save = (session) => box.write(join(box.home, '.codex', session.file), String(session));
  const briefOf = (session) => box.json(['brief', '--transcript', save(session)]).text;
  const hook = (session, fields) =>
    box.hook('codex', { session_id: session.sessionId, cwd: box.project, transcript_path: save(session), ...fields })
      .stdout;
  for (const name of ['kept.ts', 'undone.ts', 'child.ts']) box.write(name, '');
  return { box, save, briefOf, hook, first: codexSession({ folder: box.project }) };
}

const commit = (session, hash) => session.bash('git commit -m x', `[main ${hash}] x\n`);
const COMPACTED = { hook_event_name: 'SessionStart', source: 'compact' };
const RESUMED = { hook_event_name: 'SessionStart', source: 'resume' };

test('a revert undoes a turn, but not its commit, however often it is done', () => {
  const { box, save, hook, first } = setUp();
  first.prompt('First request.').edit('kept.ts').reply('Done.').prompt('Second request.').edit('undone.ts');
  hook(commit(first, 'aaaaaa1').reply('Done.'), { hook_event_name: 'PreCompact' });
  const second = commit(first.wait(90_000).revert().prompt('Third request.'), 'bbbbbb2').reply('Done.');
  save(second);
  save(first.wait(600).revert().prompt('Fourth request.'));

  const log = box.run(['log', '--session', first.sessionId]).stdout;
  expect(log).toMatch(/First request.*kept\.ts.*aaaaaa1.*bbbbbb2.*Fourth request/s);
  expect(log).not.toMatch(/Second request|Third request/);
  expect(log).toContain('undone.ts:1-1 (edited in a rewound turn)');
  expect(box.json(['sessions'])).toHaveLength(1);
});

test("a fork has its parent's past, and nothing that the parent did afterwards", () => {
  const { save, briefOf, first } = setUp();
  const fork = commit(first.prompt('First request.'), 'aaaaaa1').reply('Done.').fork().prompt('Other way.');
  save(commit(first.prompt('Go on.'), 'bbbbbb2').reply('Done.'));
  save(commit(first.revert().prompt('Again.'), 'cccccc3'));
  expect(briefOf(fork).match(/[a-c]{6}\d/g)).toEqual(['aaaaaa1']);
});

test("a subagent's work is its parent's, once, and it is no session of its own", () => {
  const { box, save, hook, briefOf, first } = setUp();
  const child = commit(first.prompt('Delegate.'), 'aaaaaa1').child().queued('Words from the parent.');
  save(child.edit('child.ts'));
  save(commit(child.child(), 'bbbbbb2'));
  save(commit(codexSession({ folder: '/elsewhere', start: first.now + 999 }), 'cccccc3'));

  expect(briefOf(first)).toMatch(/Edited.*child\.ts/);
  expect(briefOf(first)).not.toContain('Words from the parent');
  expect(box.json(['status']).actions.map(({ receipt }) => receipt)).toEqual(['aaaaaa1', 'bbbbbb2']);
  expect(box.json(['sessions'])).toHaveLength(1);
  expect(hook(child, { ...COMPACTED, session_id: first.sessionId, agent_id: child.sessionId })).toBe('');
});

test('a compressed or missing file is named as the cause', () => {
  const { box, save, briefOf, first } = setUp();
  const fork = first.prompt('One.').reply('Done.').fork().prompt('Two.');
  expect(briefOf(fork)).toContain('earlier part of this session is missing');
  const path = save(first);
  renameSync(path, `${path}.zst`);
  expect(briefOf(fork)).toContain('has compressed');
  expect(box.run(['brief', '--transcript', `${path}.zst`])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('zstd -d'),
  });
});

test('the brief is strict JSON, and quotes only the earlier prompts that Codex dropped', () => {
  const { hook, first } = setUp();
  for (const rule of ['Never touch the legacy folder.', 'Store amounts as integer cents.'])
    first.prompt(rule).reply('Noted.');
  const reply = JSON.parse(hook(first.prompt('Add refunds.').compaction('', 2), COMPACTED));
  expect(reply).toEqual({
    hookSpecificOutput: { hookEventName: 'SessionStart', additionalContext: expect.stringContaining('legacy folder') },
    systemMessage: expect.any(String),
  });
  expect(reply.hookSpecificOutput.additionalContext).not.toContain('integer cents');
});

test('a brief that quitting lost arrives on resuming, once', () => {
  const { hook, first } = setUp();
  first.prompt('Add refunds.').reply('Done.').startTurn().compaction().event('task_complete');
  expect(hook(first.startTurn(), RESUMED)).toContain('Session record from dogear');
  expect(hook(first.queued('More.').reply('Done.'), RESUMED)).toBe('');
});

test("CODEX_HOME is where sessions are found, and the shell's variables say which", () => {
  const { box, first } = setUp();
  for (const session of [first.prompt('Mine.'), first.fork().prompt('Newer.')])
    box.write(join(box.folder, 'other', session.file), String(session));
  const env = { CODEX_HOME: join(box.folder, 'other'), CODEX_THREAD_ID: 'child', CODEX_SESSION_ID: first.sessionId };
  expect(box.json(['status'], { env }).request.text).toBe('Mine.');
});
