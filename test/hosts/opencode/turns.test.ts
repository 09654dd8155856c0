// Where a turn of version 1 ends, for the record and for `finish`.
import { expect, test } from 'vitest';
import { hooks } from '../../../src/hosts/opencode/hooks.ts';
import { reader } from '../../../src/hosts/opencode/reader.ts';
import { opencodeSession } from '../../support/opencode-session.ts';

const REJECTED = 'The user rejected permission to use this specific tool call';
const QUESTIONS = { questions: [{ question: 'Partial too?' }, { question: 'In cents?' }] };

const asked = () => opencodeSession().prompt('Add refunds.');
const refused = (message) => asked().failed('bash', { command: 'git push' }, message);
const dismissed = () => asked().failed('question', QUESTIONS, 'The user dismissed this question');
const momentAfter = ({ messages }) => hooks.decode({ event: 'finish', sessionId: 's', folder: '/shop', messages }, {});

function eventsOf(session, ...kinds) {
  const events = reader(undefined, 'OpenCode').read(JSON.parse(String(session)));
  return events.filter(({ kind }) => kinds.includes(kind));
}

test.each([
  ['a refusal with no reason', refused(`${REJECTED}.`)],
  ['a dismissed question', dismissed()],
  [
    'Esc, with a prompt in the queue',
    asked()
      .add({ role: 'assistant', error: { name: 'MessageAbortedError' } })
      .prompt('Hm'),
  ],
])('%s interrupts the turn', (_what, session) => {
  expect(eventsOf(session, 'turnEnd')).toMatchObject([{ interrupted: true }]);
  expect(momentAfter(session)).toMatchObject({ ending: 'interrupted' });
});

test.each([`${REJECTED} with the following feedback: Not yet.`, 'The user has specified a rule which prevents this.'])(
  'the turn goes on after %j',
  (message) => expect(eventsOf(refused(message), 'turnEnd')).toEqual([]),
);

test('a client that is set to go on after a refusal was not interrupted', () => {
  const events = eventsOf(refused(`${REJECTED}.`).bash('ls'), 'turnEnd', 'turnGoesOn', 'wake');
  expect(events.map(({ kind }) => kind)).toEqual(['turnEnd', 'turnGoesOn']);
});

test('each question that got no answer is named', () => {
  expect(eventsOf(dismissed(), 'unanswered')).toHaveLength(2);
  const skipped = asked().tool('question', QUESTIONS, '', { answers: [['Yes'], []] });
  expect(eventsOf(skipped, 'unanswered')).toMatchObject([{ question: 'In cents?' }]);
  expect(eventsOf(asked().failed('question', QUESTIONS, 'Invalid input'), 'unanswered')).toEqual([]);
});

test.each([
  ['/compact', [{ type: 'compaction', auto: false }], { summary: true, finish: 'stop' }, 'storeMessages'],
  ['a `!` command', [{ type: 'text', text: 'The user ran a tool', synthetic: true }], {}, 'storeMessages'],
  [
    'an automatic compaction that failed',
    [{ type: 'compaction', auto: true }],
    { summary: true, error: {} },
    'turnEnd',
  ],
])('going idle after %s', (_what, parts, info, moment) => {
  const session = asked()
    .reply('Done.')
    .add({ role: 'user' }, parts)
    .add({ role: 'assistant', ...info });
  expect(momentAfter(session)).toMatchObject({ moment });
});
