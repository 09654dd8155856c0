import { expect, test } from 'vitest';
import { claudeSession } from '../support/claude-session.ts';
import { briefOf } from '../support/situation.ts';

const filler = (count) => 'The export has one more column than the old report had. '.repeat(count);

test('a short session gets a short brief', () => {
  expect(briefOf(claudeSession().prompt('Rename the port setting.').edit('src/config.ts'))).toBe(
    [
      'Session record from dogear, a hook the user installed: what had happened by 10:00 on 2 Mar, compaction 1. Later messages outrank it.',
      '',
      'Latest request (10:00, under way):',
      '> Rename the port setting.',
      '',
      'Last step: edited src/config.ts.',
      'Last recorded branch: main.',
      '',
      'Already done:',
      '- Edited: src/config.ts',
      '',
      'Worth rereading when needed:',
      '- src/config.ts: being edited',
      '',
      '`dogear log WORDS` searches the whole session, and `dogear pin TEXT` keeps a fact in later briefs.',
    ].join('\n'),
  );
});

test('a rule survives fifty compactions word for word, and the message that lifts it comes after it', () => {
  const session = claudeSession()
    .prompt('Tidy the routes.')
    .reply('Done.')
    .prompt('leave the v1 routes alone')
    .reply('OK.');
  for (let round = 0; round < 50; round++) {
    session
      .prompt(`What does handler ${round} return for an empty cart?`)
      .read(`src/h${round}.ts`)
      .reply('Zero.')
      .compaction();
    if (round === 25) session.prompt('Actually the v1 health route may change now.').reply('OK.');
  }
  expect(briefOf(session)).toMatch(
    /> 10:00 leave the v1 routes alone\n[\s\S]*> 10:\d\d Actually the v1 health route may change now\./,
  );
});

test('a rule in any language is kept, and assent is not', () => {
  const session = claudeSession().prompt('Добавь возвраты.').reply('Готово.').prompt('不要改旧接口').reply('好。');
  const brief = briefOf(session.prompt('yes, push it').reply('Pushed.').prompt('Теперь документация.'));
  expect(brief).toContain('> 10:00 不要改旧接口');
  expect(brief).not.toContain('push it');
});

test('a wish put as a question in another language outlasts questions that were only questions', () => {
  const session = claudeSession()
    .prompt('Tidy the routes of the shop.')
    .reply('OK.')
    .prompt('Kannst du die alten Routen bitte in Ruhe lassen?');
  for (let round = 0; round < 80; round++)
    session.reply('Zero.').prompt(`What does handler ${round} return for an empty cart?`);
  expect(briefOf(session)).toContain('Kannst du die alten Routen bitte in Ruhe lassen?');
});

test('plan mode is stated while it lasts', () => {
  const session = claudeSession().prompt('Plan the export.').attachment({ type: 'plan_mode' });
  expect(briefOf(session)).toContain('The session is in plan mode.');
  expect(briefOf(session.attachment({ type: 'plan_mode_exit' }))).not.toContain('plan mode');
});

test('only the newest prompt is the request, and its state is true', () => {
  const session = claudeSession()
    .prompt('Rename the config key.')
    .reply('Renamed.')
    .prompt('Why is the cache test slow?');
  expect(briefOf(session)).toContain('Latest request (10:00, under way):\n> Why is the cache test slow?');
  expect(briefOf(session)).toContain('in turns that have ended:\n> 10:00 Rename the config key.');
  expect(briefOf(session.reply('It sleeps.'))).toContain('Latest request (10:00, answered)');
  expect(briefOf(session.prompt('Fix it.').interrupt())).toContain('Latest request (10:00, interrupted)');
});

test('what the user typed mid-turn, answered or refused follows the request', () => {
  const session = claudeSession().prompt('Add refunds.').queued('Use cents.').answer('Which table?', 'payments');
  const brief = briefOf(session.refused('Bash', { command: 'git push' }, 'I read the diff first'));
  expect(brief).toContain(
    '> Add refunds.\n> 10:00 Use cents.\n> 10:00 payments\n  (in reply to "Which table?")\n> 10:00 I read the diff first\n  (refusing',
  );
  expect(briefOf(session.refused('Bash', { command: 'git push' }))).toContain('Last step: `git push` was refused');
  expect(brief).not.toContain('Already done');
});

test('a question that is still waiting is said to be, until it has a reply', () => {
  const session = claudeSession().prompt('Show me the diff first.').reply('Here it is. Shall I push?');
  expect(briefOf(session)).toContain('asked a question, and no reply has followed: "Here it is. Shall I push?"');
  const answered = briefOf(session.prompt('yes'));
  expect(answered).toContain('Latest request (10:00, under way):\n> yes\n  (in reply to "Here it is. Shall I push?")');
  expect(answered).not.toContain('no reply has followed');
});

test('a long message loses whole sentences and keeps its rule, wherever that stands', () => {
  const trace = '    at handler (/app/src/routes.ts:41:7)\n'.repeat(300);
  const session = claudeSession().prompt(
    `Fix this crash. ${filler(20)}Do not add a dependency. ${filler(9)}\n${trace}Keep the API as it is.`,
  );
  const brief = briefOf(session.reply('Fixed.').prompt('Now the docs.'));
  expect(brief).toMatch(/Fix this crash\.[\s\S]*Do not add a dependency\.[\s\S]*Keep the API as it is\./);
  expect(brief).not.toContain('routes.ts');
});

test('prompts that the host keeps are not repeated, and those that it drops are', () => {
  const session = claudeSession()
    .prompt('Never touch the ledger.')
    .reply('OK.')
    .prompt(`Add exports. ${filler(3)}`)
    .reply('OK.')
    .prompt('Now the docs.');
  const brief = briefOf(session, { keptPromptBytes: 200 });
  expect(brief).toContain('Never touch the ledger.');
  expect(brief).not.toContain('Add exports.');
});

test('times are local, and carry their day when it is another', () => {
  const session = claudeSession().prompt('Never touch the ledger.').reply('OK.').wait(86_400).prompt('Now the docs.');
  const brief = briefOf(session, { zoneOffset: () => 330 });
  expect(brief).toContain('Latest request (15:30,');
  expect(brief).toContain('> 2 Mar 15:30 Never touch the ledger.');
});

test('a rewound turn leaves only its one-way actions', () => {
  const session = claudeSession()
    .prompt('Start the export.')
    .reply('OK.')
    .prompt('Use XML for it.')
    .write('export.xml');
  session.bash('git commit -am Export', '[main 4be91c2] Add export').reply('Done.').rewind().prompt('Use CSV for it.');
  const brief = briefOf(session);
  expect(brief).toContain('commit 4be91c2');
  expect(brief).not.toMatch(/xml/i);
});

test('a short question that opened the session is quoted', () => {
  const session = claudeSession().prompt('Why do refunds fail?').reply('Rounding.').prompt('Look at the tax instead.');
  expect(briefOf(session)).toContain('Why do refunds fail?');
});
