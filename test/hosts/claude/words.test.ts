import { expect, test } from 'vitest';
import { claudeSession } from '../../support/claude-session.ts';
import { eventsOf, kindsOf, wordsOf } from './read.ts';

const working = () => claudeSession().prompt('Go.').bash('ls');
const text = (words) => ({ type: 'text', text: words });
const attached = (prompt) => ({ type: 'queued_command', prompt, commandMode: 'prompt' });

test.each([
  ['a skill body', 'Follow these steps.', { isMeta: true }],
  ['a message of another origin', 'Wake up.', { origin: { kind: 'plugin' } }],
  ['a notice', '<task-notification>\n<task-id>b9</task-id>\n</task-notification>\nRead the output file.'],
  ['hook feedback', 'Stop hook feedback:\n[check.sh]: run the tests'],
  ['a prompt that a hook stopped', 'Operation stopped by hook: not now'],
  ['hook output', '<user-prompt-submit-hook>Be brief.</user-prompt-submit-hook>'],
  ['a brief', 'Session record from dogear, a hook the user installed.'],
  ['a local command', '<command-name>/model</command-name>\n<command-args>opus</command-args>'],
  ['a bare local command', '/compact keep the plan'],
  ['local output', '<local-command-stdout>Compacted</local-command-stdout>'],
  ['an interrupt', [text('[Request interrupted by user for tool use]')]],
])('%s is neither a turn nor the words of the user', (_, content, fields = {}) => {
  expect(kindsOf(claudeSession().user(content, fields), 'turn', 'user')).toEqual([]);
});

test.each([
  ['<system-reminder>Be safe.</system-reminder>\nFix it.', 'Fix it.'],
  [[text('<ide_opened_file>a.ts</ide_opened_file>'), text('Fix it.')], 'Fix it.'],
  [[{ type: 'image' }, text('[Image #1] Fix it.'), text('[Image: source: /tmp/a.png]')], 'Fix it.'],
  ['<task>Fix <b>it</b></task>', '<task>Fix <b>it</b></task>'],
  ['Strip `<system-reminder>` up to `</system-reminder>`', 'Strip `<system-reminder>` up to `</system-reminder>`'],
  ['/etc/hosts 不要改', '/etc/hosts 不要改'],
  [
    '<command-message>ship</command-message>\n<command-name>/ship</command-name>\n<command-args>1.2</command-args>',
    '/ship 1.2',
  ],
])('keeps what was typed in %j', (content, words) => {
  expect(wordsOf(claudeSession().user(content))).toEqual([`prompt: ${words}`]);
});

test.each([
  ['only the queue', (s) => s.queueOperation('remove')],
  ['a bare removal, then an attachment', (s) => s.queueOperation('remove').attachment(attached('Use cents.'))],
  [
    'a named removal, then an attachment',
    (s) => s.queueOperation('remove', 'Use cents.').attachment(attached('Use cents.')),
  ],
  [
    'a removal, and an attachment a call later',
    (s) => s.queueOperation('remove').bash('ls').attachment(attached('Use cents.')),
  ],
  ['an attachment, then a removal', (s) => s.attachment(attached([text('Use cents.')])).queueOperation('remove')],
])('a queued message logged by %s counts once', (_, deliver) => {
  const session = deliver(working().queueOperation('enqueue', 'Use cents.')).bash('ls').queueOperation('remove');
  expect(wordsOf(session)).toEqual(['prompt: Go.', 'queued: Use cents.']);
});

test('a queued message that opens the next turn is a prompt', () => {
  const session = working().queueOperation('enqueue', 'Next.').reply('Done.').queueOperation('dequeue').prompt('Next.');
  expect(wordsOf(session.bash('ls').queueOperation('remove'))).toEqual(['prompt: Go.', 'prompt: Next.']);
});

test('withdrawn messages, slash commands and job notes in the queue were never said', () => {
  const session = working().queueOperation('enqueue', 'Oops.').queueOperation('popAll', 'Oops.');
  session.queueOperation('enqueue', '/exit').queueOperation('enqueue', '{"task_id":"b1"}').queueOperation('remove');
  expect(wordsOf(session)).toEqual(['prompt: Go.']);
});

test('answers and the notes on them are kept with their questions', () => {
  const details = {
    answers: { 'Unit?': 'Cents', 'Why?': 'Speed' },
    annotations: { 'Unit?': { notes: 'as integers' }, 'Why?': { notes: 'Speed' } },
  };
  expect(eventsOf(claudeSession().tool('AskUserQuestion', {}, '', details), 'user')).toMatchObject([
    { form: 'answer', text: 'Cents\nas integers', about: 'Unit?' },
    { form: 'answer', text: 'Speed', about: 'Why?' },
  ]);
});

test("a refusal keeps the reason without the client's wording", () => {
  const said = "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n";
  const session = claudeSession()
    .failed('Bash', { command: 'git push --force' }, `${said}Not yet.\n\nNote: The user's next message may help.`)
    .failed('AskUserQuestion', {}, `${said}The user wants to clarify these questions.\n- "Unit?"\n  Answer: Cents`)
    .failed('Bash', { command: 'rm a' }, 'A policy forbids this.', { toolDenialKind: 'permission-rule' });
  expect(eventsOf(session, 'user')).toMatchObject([
    { form: 'refusal', text: 'Not yet.', about: 'git push' },
    { form: 'answer', text: 'Cents', about: 'Unit?' },
  ]);
});

test('a note typed with an approval is kept', () => {
  const session = claudeSession();
  session.user([{ type: 'tool_result', tool_use_id: session.call('Bash', { command: 'ls' }) }, text('Then stop.')]);
  expect(wordsOf(session)).toEqual(['queued: Then stop.']);
});

test('a plan handed to a new session is a plan and not a prompt', () => {
  const words =
    'Implement the following plan:\n\n# Refunds\n\nIf you need specific details from before exiting plan mode, look.';
  expect(eventsOf(claudeSession().prompt(words), 'plan', 'user')).toMatchObject([
    { approved: true, text: '# Refunds' },
  ]);
});
