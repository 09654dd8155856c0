import { expect, test } from 'vitest';
import { claudeSession } from '../../support/claude-session.ts';
import { eventsOf, kindsOf, wordsOf } from './read.ts';

const twoTurns = () => claudeSession().prompt('One.').reply('1').prompt('Two.').bash('ls').reply('2');
const rewinds = (session) => eventsOf(session, 'rewind').map(({ turns }) => turns);

test('a turn ends once, however many records say so', () => {
  const session = claudeSession().prompt('Go.').reply('Done.').add({ type: 'system', subtype: 'stop_hook_summary' });
  expect(kindsOf(session)).toEqual(['place', 'turn', 'user', 'reply', 'turnEnd']);
});

test('an unmarked end shows at the next prompt, and an interrupt says that it is one', () => {
  const session = claudeSession()
    .prompt('One.')
    .assistant({ type: 'text', text: '1' }, null)
    .prompt('Two.')
    .interrupt();
  expect(eventsOf(session, 'turnEnd')).toMatchObject([{ interrupted: false }, { interrupted: true }]);
});

test('an API error is no reply and leaves the request unanswered', () => {
  const message = { model: '<synthetic>', content: [{ type: 'text', text: 'API Error: 529' }] };
  const session = claudeSession().prompt('Go.').add({ type: 'assistant', message, isApiErrorMessage: true });
  expect(kindsOf(session.add({ type: 'system', subtype: 'turn_duration' }), 'reply', 'turnEnd')).toEqual([]);
});

test('a rewind counts the turns that were still standing', () => {
  const session = twoTurns().prompt('Three.').reply('3').rewind(1).prompt('Four.').reply('4').rewind(2).prompt('Five.');
  expect(rewinds(session)).toEqual([1, 2]);
  expect(rewinds(twoTurns().rewind(2).prompt('Afresh.'))).toEqual([2]);
});

test('a prompt cancelled before any reply is undone', () => {
  expect(rewinds(twoTurns().prompt('Oops.').rewind().prompt('Three.'))).toEqual([1]);
});

test('a rewind is seen through hook output, and from the reply itself', () => {
  expect(rewinds(twoTurns().rewind().attachment({ type: 'hook_success' }).prompt('Three.'))).toEqual([1]);
  const session = twoTurns();
  expect(rewinds(session.prompt('Three.', { parentUuid: session.records[1].uuid }))).toEqual([1]);
});

test('a prompt that hangs from a parallel call, an unknown record or a compaction undoes nothing', () => {
  const session = twoTurns();
  session.prompt('Three.', { parentUuid: session.records[4].uuid }).reply('3');
  session.prompt('Four.', { parentUuid: 'not-in-this-file' }).reply('4').compaction().prompt('Five.').reply('5');
  expect(rewinds(session.prompt('Six.', { parentUuid: null }))).toEqual([]);
});

test('a history that is written again counts once', () => {
  const session = twoTurns().compaction();
  for (let step = 0; step < 40; step++) session.bash(`echo ${step}`);
  const once = eventsOf(session);
  session.records.push(...session.records);
  expect(eventsOf(session)).toEqual(once);
  expect(wordsOf(session.prompt('Three.')).at(-1)).toBe('prompt: Three.');
});

test('each boundary is one compaction, with or without a summary', () => {
  const session = twoTurns().compaction('Kept.').add({ type: 'system', subtype: 'compact_boundary' }).say('On.');
  expect(eventsOf(session, 'compaction')).toMatchObject([
    { summary: expect.stringContaining('Kept.') },
    { summary: '' },
  ]);
});

test('a plan is approved only by the result of leaving plan mode', () => {
  const plan = { plan: '# A', planFilePath: '/plans/a.md' };
  const session = claudeSession().prompt('Plan.', { permissionMode: 'plan' }).refused('ExitPlanMode', plan, 'Smaller.');
  session.tool('ExitPlanMode', plan, 'Approved.', { plan: '# B', filePath: '/plans/a.md' });
  expect(eventsOf(session, 'plan', 'planMode')).toMatchObject([
    { on: true },
    { approved: false },
    { approved: false },
    { approved: true, path: '/plans/a.md', text: '# B' },
    { on: false },
  ]);
});

test('a move to a worktree is a new place', () => {
  const session = claudeSession().prompt('Go.').moveTo({ folder: '/home/dev/tree', branch: 'HEAD' }).bash('ls');
  expect(eventsOf(session, 'place').map(({ folder, branch }) => [folder, branch])).toEqual([
    ['/home/dev/shop', 'main'],
    ['/home/dev/tree', undefined],
  ]);
});
