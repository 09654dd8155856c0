import { expect, test } from 'vitest';
import { HOSTS } from '../../src/hosts/list.ts';
import { opencodeSession } from '../support/opencode-session.ts';
import { configuredBox } from '../support/user-commands.ts';

const named = (hook_event_name, fields = {}) => ({ session_id: 's1', cwd: '/shop', hook_event_name, ...fields });
const copilot = (fields) => ({ sessionId: 's1', cwd: '/shop', ...fields });
const opencode = (generation, end) => {
  const session = opencodeSession({ generation }).prompt('Add refunds');
  session.assistant({ type: 'text', text: 'No.' }, { error: { message: 'An earlier outage' } }).prompt('Again');
  return { event: 'finish', sessionId: 's1', folder: '/shop', messages: end(session).messages };
};
const erring = (error) => (session) => session.assistant({ type: 'text', text: '' }, { error });

test.each([
  ['codex', { ending: 'finished', lastMessage: 'Done.' }, named('Stop', { last_assistant_message: 'Done.' })],
  ['codex', { ending: 'interrupted' }, named('Interrupt')],
  ['qwen', { ending: 'failed', error: 'Outage' }, named('StopFailure', { error: 'unknown', error_details: 'Outage' })],
  ['gemini', { ending: 'finished' }, named('AfterAgent')],
  ['copilot', { ending: 'finished' }, copilot({ stopReason: 'end_turn' })],
  ['copilot', { ending: 'failed' }, copilot({ reason: 'error' })],
  ['opencode', { ending: 'finished' }, opencode(1, (session) => session.reply('Done.'))],
  ['opencode', { ending: 'interrupted' }, opencode(1, erring({ name: 'MessageAbortedError' }))],
  ['opencode', { ending: 'failed', error: 'Outage' }, opencode(1, erring({ data: { message: 'Outage' } }))],
  ['opencode', { ending: 'failed', error: 'Outage' }, opencode(2, erring({ message: 'Outage' }))],
  [
    'opencode',
    { ending: 'interrupted' },
    opencode(2, (session) => session.add({ type: 'idle', outcome: 'interrupted' })),
  ],
  ['pi', { ending: 'interrupted' }, { event: 'finish', sessionId: 's1', folder: '/shop', stopReason: 'aborted' }],
])('%s reports %j', async (name, expected, payload) => {
  const { hooks } = HOSTS.find((host) => host.name === name);
  expect(hooks.decode(payload, {})).toMatchObject({ moment: 'turnEnd', ...expected });
});

test.each([
  ['copilot', copilot({ reason: 'complete' })],
  ['copilot', copilot({ stopReason: 'end_turn', parentAgentId: 'parent' })],
  ['codex', named('Stop', { agent_id: 'helper' })],
  ['claude', named('SubagentStop')],
])("%s does not take %j for the end of the user's task", (host, payload) => {
  const box = configuredBox({ finish: [{ command: 'echo x>told' }] });
  box.hook(host, { ...payload, cwd: box.project });
  expect(box.has('told')).toBe(false);
});

test('twins of a host that repeats its opening run a start command once, and its output is kept', async () => {
  const box = configuredBox({
    start: [{ command: 'echo run>>runs&& node -e "setTimeout(console.log, 500, process.argv[1])" indexed' }],
  });
  const payload = { event: 'start', about: 'opening', sessionId: 's1', folder: box.project, messages: [] };
  await Promise.all([1, 2].map(() => box.start(['hook', 'opencode'], { input: JSON.stringify(payload) })));
  expect(box.hook('opencode', payload).stdout).toContain('| indexed');
  expect(box.read('runs').trim()).toBe('run');
});
