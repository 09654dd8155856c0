import { describe, expect, test } from 'vitest';
import { codexSession } from '../../support/codex-session.ts';
import { sandbox } from '../../support/sandbox.ts';
import { eventsOf, wordsOf } from './read.ts';

describe.each([{ legacy: false }, { legacy: true }])('legacy: $legacy', (format) => {
  test("text that the client sends in the user's role is not the user's", () => {
    const session = codexSession(format)
      .inject('# AGENTS.md instructions for /home/dev/shop\n\nNever push.')
      .prompt('Fix the cart.')
      .inject('A notice in a form that no release has used yet.')
      .queued('<hook_prompt>Keep going.</hook_prompt>')
      .queued('And keep <b> tags.')
      .interrupt();
    expect(wordsOf(session)).toEqual(['prompt: Fix the cart.', 'queued: And keep <b> tags.']);
  });

  test("an editor's context is taken off a prompt, and off the copy that a compaction keeps", () => {
    const text = '# Context from my IDE setup:\n\n## Active file: a.ts\n\n## My request for Codex:\nRename it.\n';
    const session = codexSession(format).prompt('Old.').reply('Done.').prompt(text).compaction('', 1);
    expect(wordsOf(session).at(-1)).toBe('prompt: Rename it.');
    expect(eventsOf(session, 'compaction')[0].keptPrompts).toEqual(['Rename it.']);
  });

  test('a manual compaction does not answer an interrupted request', () => {
    const session = codexSession(format).prompt('Go.').interrupt().startTurn().compaction().event('task_complete');
    expect(eventsOf(session, 'turnEnd')).toMatchObject([{ interrupted: true }]);
  });

  test('a turn that ends in an API error stays unanswered', () => {
    const session = codexSession(format)
      .prompt('Go.')
      .bash('ls')
      .event('task_complete', { error: { message: '429' } });
    expect(eventsOf(session, 'turnEnd')).toEqual([]);
  });

  test('a prompt after a crash opens a turn', () => {
    expect(wordsOf(codexSession(format).prompt('One.').prompt('Two.'))).toEqual(['prompt: One.', 'prompt: Two.']);
  });
});

test('a prompt that a compaction cut is not counted as kept', () => {
  const session = codexSession().prompt('Start …812 tokens truncated… end').compaction();
  expect(eventsOf(session, 'compaction')[0].keptPrompts).toEqual([]);
});

test('a rollback undoes as many turns as it names', () => {
  const session = codexSession({ legacy: true })
    .prompt('One.')
    .reply('1')
    .event('thread_rolled_back', { num_turns: 1 });
  expect(eventsOf(session, 'turn', 'rewind')).toMatchObject([{ kind: 'turn' }, { kind: 'rewind', turns: 1 }]);
});

test("the user's goal is a request, once; the agent's own is not", () => {
  const goal = (objective) => ({ goal: { objective } });
  const session = codexSession().event('thread_goal_updated', goal('Ship it')).startTurn();
  session.event('thread_goal_updated', goal('Ship it')).call('create_goal', {});
  expect(wordsOf(session.event('thread_goal_updated', goal('Tidy up')))).toEqual(['prompt: Ship it']);
});

test('an answer is kept with its question', () => {
  const questions = [{ id: 'db', question: 'Which database?' }];
  const output = JSON.stringify({ answers: { db: { answers: ['SQLite'] } } });
  const session = codexSession().tool('request_user_input', { questions }, output);
  expect(eventsOf(session, 'user')).toMatchObject([{ form: 'answer', text: 'SQLite', about: 'Which database?' }]);
});

test('plan mode is entered and left', () => {
  const session = codexSession();
  for (const kind of ['default', 'plan', 'plan', 'default'])
    session.event('task_started', { collaboration_mode_kind: kind });
  expect(eventsOf(session, 'planMode').map(({ on }) => on)).toEqual([true, false]);
});

test("a fork keeps its own branch, and not the one in its copy of the parent's first record", () => {
  const parent = codexSession({ legacy: true, branch: 'main' }).prompt('Plan the rewrite.').reply('Planned.');
  const fork = codexSession({
    legacy: true,
    branch: 'rewrite',
    start: parent.now,
    meta: { forked_from_id: parent.sessionId },
  });
  fork.records.push(...parent.records);
  const box = sandbox();
  expect(box.json(['brief', '--transcript', box.write('fork.jsonl', fork.toString())]).text).toContain(
    'branch: rewrite.',
  );
});
