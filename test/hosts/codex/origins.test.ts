import { describe, expect, test } from 'vitest';
import { codexSession } from '../../support/codex-session.ts';
import { eventsOf, wordsOf } from './read.ts';

const HEARTBEAT =
  '<heartbeat>\n<automation_id>nightly</automation_id>\n<instructions>Prune logs &gt; 1 GB</instructions>\n</heartbeat>';
const DELEGATION =
  '<codex_delegation>\n<source_thread_id>7</source_thread_id>\n<input>Label each <input> field</input>\n</codex_delegation>';

describe.each([{ legacy: false }, { legacy: true }])('legacy: $legacy', (format) => {
  const answered = () => codexSession(format).prompt('Fix the cart.').reply('Fixed.');
  const causes = (session) => eventsOf(session, 'user', 'wake').slice(1);
  const goal = (status) => ({ goal: { objective: 'No lint is left', status } });

  test.each([
    [HEARTBEAT, { text: 'Prune logs > 1 GB', origin: { kind: 'schedule', name: 'nightly' } }],
    [DELEGATION, { text: 'Label each <input> field', origin: { kind: 'thread' } }],
  ])('an envelope is a request, as a message or as an output: %s', (output, request) => {
    const delivered = answered().startTurn().add('response_item', { type: 'function_call_output', output });
    for (const session of [answered().prompt(output), delivered])
      expect(causes(session.bash('ls'))).toMatchObject([{ form: 'prompt', ...request }]);
  });

  test("a heartbeat's reply is its message", () => {
    const session = answered()
      .prompt(HEARTBEAT)
      .reply('<heartbeat><decision>NOTIFY</decision><message>Pruned.</message></heartbeat>');
    expect(eventsOf(session, 'reply').at(-1).text).toBe('Pruned.');
  });

  test('replies to asynchronous questions are answers, and words beside them stay', () => {
    const replies = JSON.stringify([
      { question: 'Which port?', answer: '8080' },
      { question: 'TLS?', answer: '' },
    ]);
    const session = answered().prompt(
      `<send_user_message_question_reply>\n${replies}\n</send_user_message_question_reply>\nBe quick.`,
    );
    expect(wordsOf(session).slice(1)).toEqual(['answer: 8080', 'prompt: Be quick.']);
    expect(causes(session)[0].about).toBe('Which port?');
  });

  test('a goal opens each turn that has no prompt, until it is met', () => {
    const session = answered().event('thread_goal_updated', goal('active')).startTurn().reply('Some is gone.');
    session.prompt('How much?').reply('Half.').startTurn().bash('ls').event('thread_goal_updated', goal('complete'));
    expect(causes(session.reply('All gone.').startTurn().bash('ls'))).toMatchObject([
      { text: 'No lint is left', origin: { kind: 'goal' } },
      { text: 'How much?' },
      { text: 'No lint is left', origin: { kind: 'goal' } },
      { kind: 'wake' },
    ]);
  });

  test('a proposed plan answers its turn, and is approved only when the user accepts it', () => {
    const session = codexSession(format)
      .prompt('Plan it.')
      .item('Plan', { text: '# Refunds\nProse.\n## Steps' })
      .event('task_complete');
    expect(eventsOf(session, 'reply', 'turnEnd', 'plan').map(({ kind }) => kind)).toEqual(['reply', 'plan', 'turnEnd']);
    expect(eventsOf(session.prompt('Implement the plan.'), 'plan')).toMatchObject([
      { approved: false },
      { approved: true, text: '# Refunds\n## Steps' },
    ]);
  });
});
