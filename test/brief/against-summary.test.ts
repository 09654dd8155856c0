import { describe, expect, test } from 'vitest';
import { listPaths } from '../../src/brief/notation.ts';
import { Passage } from '../../src/text/passage.ts';
import { claudeSession } from '../support/claude-session.ts';
import { briefOf, briefOfEvents } from '../support/situation.ts';

const started = () => claudeSession().prompt('Add refunds.');
const against = (session, text, overrides = {}) => briefOf(session, { summary: new Passage(text), ...overrides });
const section = (brief, heading) => brief.split(`${heading}:\n`)[1]?.split('\n\n')[0].split('\n');
const doneIn = (brief) => section(brief, 'Already done');
const commit = (session, hash, subject) => session.bash('git commit -am x', `[main ${hash}] ${subject}`);
const moveOn = (session) =>
  session.reply('Done.').prompt('Now rename the basket page.').reply('Done.').prompt('Now tidy the footer links.');

test('a simple session with a good summary comes to under 1,200 bytes', () => {
  const session = claudeSession().prompt('Add partial refunds to the shop. Never touch src/legacy/.');
  session.read('src/orders/order.ts').read('docs/specs/refunds.md').read('src/orders/export.ts');
  session.write('src/orders/refund.ts').edit('src/orders/order.ts').write('test/orders/refund.test.ts');
  commit(session.bash('npm test', 'Tests  12 passed (12)'), '4be91c2', 'Add the refund model');
  session.reply('The refund model is in.').prompt('Now add refunds to the CSV export.');
  session.todos({ 'Add the export column': 'completed', 'Update the user guide': 'in_progress' });
  session.edit('src/orders/export.ts').bash('npm test', 'Tests  13 passed (13)').say('Now the guide.');
  const brief = against(
    session,
    `The user said: "Add partial refunds to the shop. Never touch src/legacy/." The refund model is in.
    It is in src/orders/refund.ts and order.ts, is tested by refund.test.ts, and was committed as 4be91c2.
    Then: "Now add refunds to the CSV export." The export column was added to export.ts. \`npm test\`: 13 passed.
    Next: update the user guide.`,
  );
  expect(Buffer.byteLength(brief)).toBeLessThan(1200);
  expect(brief).toContain('> Now add refunds to the CSV export.');
  expect(doneIn(brief)).toEqual(['- 10:00 commit 4be91c2', '- Edited 4 files']);
  expect(section(brief, 'Still open')).toEqual(['- Todo list, 1 of 2 done: Update the user guide (active)']);
  expect(section(brief, 'Worth rereading when needed')[0]).toContain('- src/orders/export.ts');
});

describe('one-way actions', () => {
  test('a commit that the summary lacks has its subject, and the latest always have their hashes', () => {
    const session = started();
    for (const [index, subject] of ['Model', 'Routes', 'Export', 'Guide', 'Footer'].entries())
      commit(session, `abc000${index}`, subject);
    expect(doneIn(against(session, 'Made abc0000, abc0002, abc0003 and abc0004.'))).toEqual([
      '- 5 commits (last 10:00), among them abc0001 "Routes", abc0002, abc0003, abc0004',
    ]);
  });

  test('the summary hides neither an action nor its undoing', () => {
    const session = commit(started(), '4be91c2', 'Round half up').bash('git reset --hard HEAD~1');
    session.bash('gh pr create --title Refunds', 'https://github.com/acme/shop/pull/212').bash('fly deploy', 'ok');
    expect(doneIn(against(session, 'Committed 4be91c2 "Round half up", opened #212 and ran `fly deploy`.'))).toEqual([
      '- 10:00 commit 4be91c2 "Round half up" (since reset)',
      '- 10:00 pull request #212 in acme/shop by `gh pr create`',
      '- 10:00 deploy `fly deploy`',
    ]);
  });

  test('comments keep their targets, and one that was deleted again goes', () => {
    const session = started();
    for (const id of [700001, 700002, 700003])
      session.bash(
        `gh api repos/acme/shop/pulls/12/comments/${id}/replies -f body=Done`,
        `{"id":1,"html_url":"https://github.com/acme/shop/pull/12#discussion_r9${id}"}`,
      );
    for (const id of [800001, 800002])
      session.bash('gh issue comment 7 --body Hi', `https://github.com/acme/shop/issues/7#issuecomment-${id}`);
    session.bash('gh api -X DELETE repos/acme/shop/issues/comments/800001');
    expect(doneIn(briefOf(session))[0]).toBe(
      '- 4 comments in acme/shop (last 10:00): on #12 in reply to {700001, 700002, 700003}, on #7 issuecomment-800002',
    );
  });

  test('an issue that was edited twice is one issue', () => {
    const edit = ['gh issue edit 7 --title Fees', 'https://github.com/acme/shop/issues/7'];
    expect(
      doneIn(
        briefOf(
          started()
            .bash(...edit)
            .bash(...edit),
        ),
      ),
    ).toEqual([expect.stringContaining('edited issue #7')]);
  });

  test('a conflict that was resolved is no failure', () => {
    const session = started().bash('git rebase main', 'CONFLICT (content): Merge conflict in a.ts', 1);
    expect(briefOf(session)).toContain('stopped on a conflict');
    session.bash('git rebase --continue', 'Successfully rebased and updated refs/heads/fees.');
    expect(briefOf(session)).not.toContain('stopped on a conflict');
  });

  test('of old failures, a push stays and a commit goes', () => {
    const session = started().bash('git commit -m x', 'nothing to commit', 1).bash('git push', '! [rejected] main', 1);
    expect(doneIn(briefOf(moveOn(session)))).toEqual([expect.stringContaining('push failed')]);
  });
});

describe('edits', () => {
  const edited = () => started().edit('api/index.ts').edit('web/index.ts').edit('src/cart.ts');

  test('only the files that the summary lacks are named', () => {
    expect(doneIn(against(edited(), 'Changed cart.ts and api/index.ts.'))).toEqual([
      '- Edited 3 files, among them web/index.ts',
    ]);
  });

  test('a file that is gone or put back is named whatever the summary says', () => {
    const modifiedAt = new Map(['api/index.ts', 'src/cart.ts'].map((path) => [`/home/dev/shop/${path}`, 0]));
    const summary = 'Changed src/cart.ts, api/index.ts and web/index.ts.';
    expect(doneIn(against(edited().bash('git restore src/cart.ts'), summary, { modifiedAt }))).toEqual([
      '- Edited 2 files, among them web/index.ts (now gone)',
      '- Edits no longer in the work tree: src/cart.ts (undone)',
    ]);
  });

  test('scratch files and cleared output are not work', () => {
    const session = started().write('/tmp/body.md').write('/private/var/folders/x1/T/notes.md').edit('/etc/hosts');
    session.bash('rm -rf dist node_modules .pytest_cache tmp /tmp/clone src/legacy build/release.sh');
    expect(doneIn(briefOf(session))).toEqual([
      '- Edited: /etc/hosts, src/legacy (deleted), build/release.sh (deleted)',
    ]);
  });

  test('a work tree in a temporary folder is work', () => {
    const session = started().edit('/tmp/fix/a.ts').write('/tmp/out.log');
    session.bash('cd /tmp/fix && npm test', 'Tests  4 passed (4)').bash('cd /tmp && pytest', '1 passed in 0.1s');
    expect(doneIn(briefOf(session))).toEqual(['- Edited: /tmp/fix/a.ts']);
  });

  test('a long folder is said once', () => {
    const inTree = ['packages/billing/src/a.ts', 'README.md', 'packages/billing/src/b.ts (new)'];
    expect(listPaths(['x.ts', 'src/a.ts', ...inTree.map((path) => `../shop-refunds/${path}`), 'src/b.ts'])).toBe(
      'x.ts, src/a.ts, src/b.ts, ../shop-refunds/{packages/billing/src/{a.ts, b.ts (new)}, README.md}',
    );
  });
});

describe('tasks', () => {
  const SUMMARY = 'The refund endpoint now has validation.\nStill to do: translate the receipts.';

  test('a finished one is named unless the summary retells it, and an open one always is', () => {
    const session = started().todos({
      'Add validation to the refund endpoint': 'completed',
      'Backfill the ledger': 'completed',
      'Translate the receipts': 'pending',
    });
    const brief = against(session, SUMMARY);
    expect(doneIn(brief)).toEqual(['- Marked done: 2 tasks, among them Backfill the ledger']);
    expect(section(brief, 'Still open')).toEqual(['- Todo list, 2 of 3 done: Translate the receipts']);
  });

  test('one that was marked by hand is always named', () => {
    const session = started();
    const task = { kind: 'task', id: 't1', by: 'user', text: 'Translate the receipts', status: 'done' };
    const notes = [{ ...task, at: 0, changedAt: session.now + 1000 }];
    expect(doneIn(against(session, SUMMARY, { notes }))).toEqual(['- Marked done: Translate the receipts']);
  });
});

describe('position', () => {
  const working = () => started().say('I will list the routes.').bash('ls src', 'a.ts');

  test('the last step and words are given only if the agent has them from nowhere else', () => {
    expect(briefOf(working())).toMatch(/Last step: ran `ls src`\.\nThe agent's last words .*list the routes/);
    expect(against(working(), 'Work so far.')).not.toMatch(/Last step|last words/);
    expect(briefOf(working(), { keptSince: 0 })).not.toMatch(/Last step|last words/);
  });

  test('a step that was announced and not taken is given whatever the summary says', () => {
    const announced = () => working().say('Now the import in cart.ts:');
    const summary = 'Added the import to cart.ts.';
    expect(against(announced(), summary)).toMatch(/No edit or command has followed .*"Now the import in cart.ts:"/);
    expect(against(announced().read('src/cart.ts'), summary)).toContain('No edit or command has followed');
    expect(against(announced().edit('src/cart.ts'), summary)).not.toContain('last words');
  });

  test('a file that the request under way has not changed has the time of its last edit', () => {
    const session = started().edit('src/cart.ts').reply('Done.').user('Update the cart and the tax').edit('src/tax.ts');
    const brief = against(session, 'Updated both.');
    expect(brief).toMatch(/^- src\/cart\.ts\S*: last edited \d\d:\d\d$/m);
    expect(brief).toMatch(/^- src\/tax\.ts\S*: being edited$/m);
  });

  test('a call with no result is given whatever the summary says', () => {
    const session = working();
    session.call('Bash', { command: 'node backfill.js' });
    expect(against(session, 'Ran node backfill.js.')).toContain('started `node backfill.js` (no result seen)');
  });

  test('a waiting question is always told of, and quoted if the summary lacks it', () => {
    const question = 'Shall I drop the legacy column as well?';
    const session = working().reply(question);
    expect(against(session, 'Work so far.')).toContain(`no reply has followed: "${question}"`);
    expect(against(session, `I asked: ${question}`)).toContain('no reply has followed.\n');
  });

  test('a long command loses the start of its paths before its end', () => {
    const far = '/home/dev/projects/clients/acme/archive/2026/exports/daily/orders.csv';
    const session = started().bash(`cd /home/dev/shop && node /home/dev/shop/bin/load.js ${far} --limit 20`);
    expect(briefOf(session)).toContain('ran `node bin/load.js …/exports/daily/orders.csv --limit 20`');
  });

  test('of old jobs whose end the host would not tell, only a server is still listed', () => {
    const job = (callId, line) => [
      { kind: 'command', callId, line, folder: '/home/dev/shop', dialect: 'posix' },
      { kind: 'background', callId, jobId: callId },
    ];
    const ask = (text) => [{ kind: 'turn' }, { kind: 'user', form: 'prompt', text }];
    const events = [...ask('Add refunds.'), ...job('j1', 'rg refund'), ...job('j2', 'npm run dev')];
    expect(briefOfEvents(events)).toMatch(/id j1.*id j2/s);
    const later = briefOfEvents([
      ...events,
      ...ask('Now rename the basket page.'),
      ...ask('Now tidy the footer links.'),
    ]);
    expect(later.match(/id j\d/g)).toEqual(['id j2']);
  });
});
