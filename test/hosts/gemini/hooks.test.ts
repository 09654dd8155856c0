import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hooks } from '../../../src/hosts/gemini/hooks.ts';
import { transcripts } from '../../../src/hosts/gemini/transcripts.ts';
import { geminiSession } from '../../support/gemini-session.ts';
import { HOOK_SHELL, preloading } from '../../support/platform.ts';
import { sandbox } from '../../support/sandbox.ts';

function staged() {
  const box = sandbox();
  box.write('a.js', '');
  box.env.GEMINI_SESSION_ID = 'set by the client';
  const open = (sessionId) => geminiSession({ folder: box.project, sessionId, start: Date.now() + 60_000 });
  /** The messages that the hook returns, if any. */
  const request = (session, messages = session.messages(), options = {}) => {
    const transcript_path = box.write(join(box.home, session.path), String(session));
    const payload = {
      session_id: session.sessionId,
      transcript_path,
      cwd: box.project,
      hook_event_name: 'BeforeModel',
    };
    const { stdout } = box.hook('gemini', { ...payload, llm_request: { messages } }, options);
    return stdout ? JSON.parse(stdout).hookSpecificOutput?.llm_request.messages : undefined;
  };
  return { box, open, request, session: open().prompt('Add refunds.').edit('a.js').reply('Done.').prompt('Test it.') };
}

test('after a compression each request gets the same bytes, and no other message changes', () => {
  const { session, request } = staged();
  expect(request(session)).toBeUndefined();
  const [first, ...rest] = request(session.compaction());
  expect(first.content).toMatch(/<\/state_snapshot>\n\n<dogear_context>\nSession record.*compaction 1\..*Add refunds/s);
  expect(rest).toEqual(session.messages().slice(1));
  expect(request(session.edit('b.js').reply('Tested.').prompt('Ship it.'))[0]).toEqual(first);
  expect(request(session.compaction())[0].content).toContain('compaction 2.');
});

test('a twin that runs second adds nothing', () => {
  const { session, request } = staged();
  expect(request(session, request(session.compaction()))).toBeUndefined();
});

test("without the session's context, only the parent's own summary gets the brief", () => {
  const { session, request } = staged();
  const rest = session.compaction('The "parent".').messages().slice(1);
  expect(request(session, [{ role: 'user', content: 'List the files.' }])).toBeUndefined();
  expect(request(session, [{ role: 'user', content: 'The subagent.' }, ...rest])).toBeUndefined();
  expect(request(session, [{ role: 'user', content: 'The "parent".' }, ...rest])[0].content).toContain('Add refunds.');
});

test('only a new session takes a handoff, and it keeps it', () => {
  const { box, open, session, request } = staged();
  request(session);
  expect(box.run(['handoff']).status).toBe(0);
  expect(request(open('resumed1').prompt('Hi.').reply('Hello.').prompt('Again.'))).toBeUndefined();
  expect(request(open('working1').prompt('Hi.').bash('ls'))).toBeUndefined();
  const fresh = open('brandnew').prompt('Carry on.');
  const [first] = request(fresh);
  expect(first.content).toContain('earlier Gemini CLI session');
  expect(request(fresh.reply('Done.').prompt('More.'))[0]).toEqual(first);
});

test('a repeat loads no reader, validator or crypto', () => {
  const { box, session, request } = staged();
  request(session.compaction());
  const [spy, list] = [join(box.folder, 'spy.cjs'), join(box.folder, 'loaded')];
  box.write(
    spy,
    `const fs = require('fs'), { readFileSync } = fs, code = [];
    fs.readFileSync = (path, options) => {
      if (String(path).endsWith('.cjs')) code.push(readFileSync(path));
      return readFileSync(path, options);
    };
    process.on('exit', () => fs.writeFileSync(${JSON.stringify(list)}, [process.moduleLoadList, code].join()));`,
  );
  expect(request(session, undefined, { env: preloading(spy) })).toBeDefined();
  expect(box.read(list)).toContain('dogear_context');
  expect(box.read(list)).not.toMatch(/NativeModule crypto|safeParse|rewindTo/);
});

test('setup keeps comments, reports a hook that is off, and never blocks a prompt', () => {
  const { box } = staged();
  box.env.GEMINI_CLI_HOME = join(box.home, 'elsewhere');
  const original = '{\n  // mine\n  "hooksConfig": { "disabled": ["dogear"] }\n}\n';
  const file = box.write(join(box.env.GEMINI_CLI_HOME, '.gemini/settings.json'), original);
  box.run(['init', '--host', 'gemini']);
  const [{ command }] = JSON.parse(box.read(file).replace('// mine', '')).hooks.BeforeModel[0].hooks;
  expect(box.run(['doctor']).stdout).toContain('/hooks enable dogear');
  rmSync(box.launcher);
  expect(spawnSync(command, { shell: HOOK_SHELL, windowsHide: true, env: box.env }).status).toBe(0);
  box.run(['uninstall']);
  expect(box.read(file)).toBe(original);
});

test('a reply is ASCII, so it survives being decoded in chunks', () => {
  const messages = [
    { role: 'user', content: 'Größe 寸法' },
    { role: 'model', content: '了解 🎉 \\é' },
  ];
  const reply = hooks.encode({}, { forAgent: 'Café' }, { llm_request: { messages } });
  expect(Buffer.byteLength(reply)).toBe(reply.length);
  expect(JSON.parse(reply).hookSpecificOutput.llm_request.messages).toEqual([
    { role: 'user', content: expect.stringMatching(/^Größe 寸法.*Café/s) },
    messages[1],
  ]);
});

test('a session under the Seatbelt sandbox is found', () => {
  const { box, session } = staged();
  const path = box.write(join(box.home, '.cache', session.path), String(session));
  expect(transcripts.find(box.env)).toEqual([path]);
});
