import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HOSTS } from '../../../src/hosts/list.ts';
import { qwen } from '../../../src/hosts/qwen/index.ts';
import { setup } from '../../../src/hosts/qwen/setup.ts';
import { NOTHING, slot, slotText } from '../../../src/hosts/qwen/slot.ts';
import { qwenSession } from '../../support/qwen-session.ts';
import { sandbox } from '../../support/sandbox.ts';

const snapshot = (step) => `<state_snapshot>\n<next_step>\n${step}\n</next_step>\n</state_snapshot>`;
const [FIRST, SECOND] = ['Write the refund form and its test.', 'Announce the refunds in the changelog.'];

function inQwen(box = sandbox({ git: true }), sessionId = undefined) {
  const session = qwenSession({ folder: box.project, sessionId, start: Date.now() - 3_600_000 });
  let calls = 0;
  /** Gives the text for the slot. */
  function hook(hook_event_name, fields, options = undefined) {
    const path = join(box.home, session.path);
    if (session.records.length > 0) box.write(path, session.toString());
    const common = { session_id: session.sessionId, transcript_path: path, cwd: box.project, permission_mode: 'yolo' };
    const timestamp = new Date(++calls).toISOString();
    const { stdout } = box.hook('qwen', { ...common, timestamp, hook_event_name, ...fields }, options);
    return stdout ? JSON.parse(stdout).hookSpecificOutput?.additionalContext : undefined;
  }
  const start = (source, options = undefined) => hook('SessionStart', { source }, options);
  /** `logged` writes whatever the transcript has by the time of the last hook. */
  function compact(step, logged = () => session.compaction(snapshot(step))) {
    hook('PreCompact', { trigger: 'auto' });
    hook('PostCompact', { trigger: 'auto', compact_summary: `<analysis>Hm.</analysis>\n${snapshot(step)}` });
    logged();
    return start('compact');
  }
  return { box, session, hook, start, compact };
}

test('a brief has no sign that the client would escape, and says what stands in their place', () => {
  const { box, session, compact } = inQwen();
  session.prompt('Add refunds.\nKeep <Cart> as it is.').bash('npm test < in.txt > out.txt', 'FAIL a', 1);
  const text = compact(FIRST);
  expect(text).not.toMatch(/[<>]/);
  expect(text).toMatch(/^＞ .*Add refunds\.\n＞ +Keep ＜Cart＞ as it is\.$/m);
  expect(text.split('\n')[0]).toMatch(/open with ＞ are the user's words.*stand for the ASCII signs/);
  expect(text).toContain(box.json(['brief', '--delivered']).text);
});

test('a brief full of such signs keeps to the budget', () => {
  const { box, session, compact } = inQwen();
  box.write('.dogear.json', { budget: 1500 });
  for (let n = 0; n < 12; n++) session.prompt(`Never change <a${n}><b><i><u> or </u></i></b></a${n}>.`).reply('No.');
  const text = compact(FIRST);
  expect(text).toContain('＜a11＞');
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(1500);
});

test.each([
  ['lacks the compaction', () => {}],
  ['ends with it', (session) => session.compaction(snapshot(SECOND))],
  ['has gone on', (session) => session.compaction(snapshot(SECOND)).bash('ls').reply('Listed.')],
])('a brief names its own summary and number when the transcript %s', (_, log) => {
  const { session, compact } = inQwen();
  session.prompt('Add refunds.');
  expect(compact(FIRST)).toContain(`the summary that ends with “${FIRST}”. Beside any other summary it is out of date`);
  session.bash('ls');
  const text = compact(SECOND, () => log(session));
  expect(text).toContain(`the summary that ends with “${SECOND}”`);
  expect(text).toContain('compaction 2.');
});

function openingFor(work, step) {
  const asked = '<all_user_messages>\n- "Add refunds to the export of orders."\n</all_user_messages>';
  const summary = `<state_snapshot>${asked}<current_work>\n${work}\n</current_work>\n<next_step>${step}</next_step></state_snapshot>`;
  return slotText({ moment: 'afterCompaction' }, { forAgent: '> Go.', summary }).slice(0, -'＞ Go.'.length);
}

test.each(['None.', "Wait for the user's next instruction.", 'Go on with "Add refunds to the export of orders."'])(
  'two summaries with the next step %j are told apart',
  (step) => {
    for (const work of ['Wrote the form.', 'Ran the tests.'])
      expect(openingFor(work, step)).toContain(`last two sections end with “${work}” and “${step}”.`);
  },
);

test("a summary's words keep to the room for them, and have no sign that the client would escape", () => {
  const opening = openingFor('x'.repeat(200), `${'退款'.repeat(50)}\n as List<string>`);
  expect(opening).toMatch(/as List＜string＞”.*ASCII signs/);
  expect(Buffer.byteLength(opening)).toBeLessThanOrEqual(slot.prefaceBytes);
});

test('a summary is not known by words that were redacted', () => {
  expect(openingFor('Set [redacted] in the form.', 'Test it.')).toContain('end with “in the form.” and “Test it.”');
  expect(openingFor('Wrote the form.', 'Log in with [redacted].')).toMatch(/^This block is never updated/);
});

test('a brief does not claim to know the end of a summary that was too long to keep', () => {
  const { session, compact } = inQwen();
  session.prompt('Add refunds.');
  expect(compact('Write the form. '.repeat(5000))).toMatch(/^This block is never updated/);
});

test.each(['resume', 'branch'])('at each %s the brief is given again, as things now stand', (source) => {
  const { box, session, start, compact } = inQwen();
  session.prompt('Add refunds.');
  compact(FIRST);
  session.reply('Added.').prompt('Now the export.');
  box.run(['pin', 'Use cents.']);
  for (const text of [start(source), start(source)])
    expect(text).toMatch(/refund form[\s\S]+compaction 1\.[\s\S]+Now the export[\s\S]+Use cents/);
});

test.each([
  ['plan', 'default'],
  ['default', 'plan'],
])('a change from %s to %s mode counts before the transcript shows it', (approvalMode, permission_mode) => {
  const { session, hook } = inQwen();
  session.prompt('Add refunds.', { executionContext: { approvalMode } }).reply('Yes.').compaction();
  for (const source of ['compact', 'resume'])
    expect(hook('SessionStart', { source, permission_mode }).includes('in plan mode')).toBe(permission_mode === 'plan');
});

test('a start text says that a summary is newer, and comes again at a resume', () => {
  const { box, session, start } = inQwen();
  expect(start('startup')).toBeUndefined();
  box.run(['pin', 'Use cents.']);
  expect(start('clear')).toMatch(/^This block is from the start of the session\. Any summary[\s\S]+Use cents/);
  session.prompt('Add refunds.').reply('Added.');
  expect(start('resume')).toContain('Use cents.');
});

test('work that was handed over comes again at a resume', () => {
  const giver = inQwen();
  giver.session.prompt('Add refunds.').edit('a.js');
  giver.start('resume');
  giver.box.run(['handoff']);
  const heir = inQwen(giver.box, '5e552022-0000-4000-8000-000000000002');
  expect(heir.start('startup')).toContain('Add refunds.');
  heir.session.prompt('Go on.').reply('Yes.');
  expect(heir.start('resume')).toContain('Add refunds.');
});

test('a hook that fails still replaces the text in the slot', () => {
  const { box, session, start } = inQwen();
  session.prompt('Add refunds.');
  const fault = `const fs = require('node:fs'), { statSync } = fs;
fs.statSync = (path, ...rest) => {
  if (String(path).endsWith('.jsonl')) process.emit('uncaughtException', new Error('Broken'));
  return statSync(path, ...rest);
};`;
  const env = { NODE_OPTIONS: `--require ${JSON.stringify(box.write('../fault.cjs', fault))}` };
  expect(start('compact', { env })).toBe(NOTHING);
});

test('so does one with nothing to say, and the launcher of a lost install', () => {
  expect(qwen.hooks.encode({ moment: 'afterCompaction' }, {}, {})).toContain(NOTHING);
  expect(setup.launcherNotice.reply('Gone').hookSpecificOutput.additionalContext).toBe(NOTHING);
});

test.each(['SessionStart', 'PreCompact', 'PreToolUse', 'Stop', 'SessionEnd'])('no other host takes its %s', (event) => {
  const env = { QWEN_PROJECT_DIR: '/shop', CLAUDE_PROJECT_DIR: '/shop', GEMINI_PROJECT_DIR: '/shop', QWEN_CODE: '1' };
  const session = { session_id: 's', transcript_path: '/chats/s.jsonl', cwd: '/shop', permission_mode: 'default' };
  const payload = { ...session, timestamp: '2026-03-02T10:00:00Z', hook_event_name: event, source: 'compact' };
  expect(HOSTS.filter((host) => host.hooks.decode(payload, env) || host.callingAgent(env))).toEqual([qwen]);
});

test.each([
  ['-p Hello', true],
  ['--yolo Hello', true],
  ['', false],
  ['--model big', false],
  ['-i Hello', false],
  ['serve', false],
  ['-p Hello --input-format stream-json', false],
])('`qwen %s` is a one-off run: %s', (line, expected) => {
  expect(qwen.isOneOff({ typedArguments: () => line.split(' ') })).toBe(expected);
});

test.each([
  [{}, []],
  [{ disableAllHooks: true }, ['disableAllHooks']],
  [{ hooks: { disabled: ['dogear'] } }, ['hooks.disabled']],
  [{ hooks: { Stop: [{ hooks: [{ command: '/s/bin/dogear hook qwen', enabled: false }] }] } }, ['enabled']],
  [{ general: { chatRecording: false } }, ['general.chatRecording']],
])('doctor knows the settings %j', (settings, named) => {
  const place = { env: { HOME: '/home/dev' }, root: '/shop', mainRoot: '/shop' };
  const readSettings = (path) => (path === setup.file('user', place) ? settings : {});
  expect(setup.inspect({ ...place, readSettings }).map(({ message }) => message.split('"')[1])).toEqual(named);
});

test('init and uninstall keep the list of disabled hooks', () => {
  const box = sandbox({ git: true });
  const settings = { hooks: { disabled: ['other'] } };
  const path = box.write(join(box.home, '.qwen/settings.json'), settings);
  box.run(['init', '--host', 'qwen']);
  expect(Object.keys(JSON.parse(box.read(path)).hooks)).toContain('PostCompact');
  box.run(['uninstall', '--host', 'qwen']);
  expect(JSON.parse(box.read(path))).toEqual(settings);
});
