import { describe, expect, test } from 'vitest';
import { claudeSession } from '../support/claude-session.ts';
import { briefOf } from '../support/situation.ts';

const started = () => claudeSession().prompt('Add refunds.');
const openPr = (session) =>
  session.bash('gh pr create --title Refunds --body x', 'https://github.com/acme/shop/pull/212');
const hash = (index) => (0xa000000 + index).toString(16);

describe('one-way actions', () => {
  test('each has its time, outcome and receipt', () => {
    const session = started().bash('npm run db:migrate', 'Applied 1 migration').wait(600);
    session.bash('git commit -am "Add refund model"', '[main 4be91c2] Add refund model');
    const brief = briefOf(openPr(session));
    expect(brief).toContain('- 10:00 migration `npm run db:migrate`');
    expect(brief).toContain(
      '- 10:10 commit 4be91c2 "Add refund model"\n- 10:10 pull request #212 "Refunds" in acme/shop by `gh pr create`',
    );
  });

  test('the oldest outlast a thousand commits and the smallest budget, as counts', () => {
    const session = openPr(started());
    for (let index = 0; index < 1000; index++) session.bash('git commit -am Step', `[main ${hash(index)}] Step`);
    const brief = briefOf(session, { budget: 1000 });
    expect(brief).toMatch(/pull request #212.*\n- 1000 commits \(last 10:33\), among them /);
    expect(brief).toContain(hash(999));
  });

  test('a dry run is not one, an interrupted one is unknown, and a mended failure is dropped', () => {
    const session = started()
      .bash('npm publish --dry-run', '+ shop@1.0.0')
      .bash('git push', '! [rejected] main -> main (fetch first)', 1);
    expect(briefOf(session)).toContain('push failed: `git push`');
    session.bash('git push', '   4be91c2..5ce01d3  main -> main').call('Bash', { command: 'fly deploy' });
    const done = briefOf(session).split('Already done:')[1];
    expect(done).toContain('deploy `fly deploy`, outcome unknown');
    expect(done).not.toMatch(/publish|failed/);
  });
});

test('a commit that was reset or amended away is said to be, unless the branch changed between', () => {
  const commit = (session, index, flag = '') =>
    session.bash(`git commit ${flag} -am S`, `[main ${hash(index)}] Step ${index}`);
  const session = [0, 1, 2].reduce((built, index) => commit(built, index), started());
  session.bash('git reset HEAD~1 src/a.ts').bash('git reset --soft HEAD~1');
  commit(session, 3, '--amend').moveTo({ branch: 'other' }).bash('git reset --hard HEAD^', 'HEAD is now at 1234567 X');
  expect(briefOf(session)).toContain(
    'commit a000001 "Step 1" (since amended)\n- 10:00 commit a000002 "Step 2" (since reset)\n- 2 commits (last 10:00): a000000 "Step 0", a000003 "Step 3"\n',
  );
});

test('closing pull requests is not opening them, and a hash is never split', () => {
  const session = started().bash('gh pr close 5', '✓ Closed pull request #5');
  openPr(session.bash('gh pr close 6', '✓ Closed pull request #6'));
  for (let index = 0; index < 20; index++) session.bash('git commit -am Step', `[main ${hash(index)}] Step`);
  const brief = briefOf(session);
  expect(brief).toContain('- 2 pull requests closed (last 10:00): #5, #6\n- 10:00 pull request #212');
  for (let index = 0; index < 20; index++) expect(brief).toContain(hash(index));
});

test('a job whose check has run again is not waited for', () => {
  const session = started()
    .background('cargo test', 'b1')
    .background('npm run dev', 'b2')
    .background('npm run dev', 'b3');
  const brief = briefOf(session.bash('cargo test | tail', 'test result: ok. 4 passed; 0 failed'));
  expect(brief.match(/\(id b\d/g)).toEqual(['(id b3']);
});

describe('checks', () => {
  test('a pass says which files changed after it', () => {
    const session = started().edit('src/a.ts').bash('npm test', 'Tests  4 passed (4)');
    expect(briefOf(session)).toContain('- `npm test` passed at 10:00 (4 passed)\n');
    expect(briefOf(session.edit('src/export.ts'))).toContain(
      '`npm test` passed at 10:00 (4 passed), but export.ts changed after that',
    );
  });

  test('a change that only the disk shows makes it stale too, and one outside the project does not', () => {
    const session = started().bash('npm test', 'Tests  4 passed (4)').write('/tmp/notes.txt');
    expect(briefOf(session)).not.toContain('changed after');
    expect(briefOf(session, { modifiedAt: new Map([['/home/dev/shop/gen.ts', session.now]]) })).toContain(
      'but gen.ts changed after that',
    );
  });

  test('a killed run is never a pass, and a failure gives its line', () => {
    const session = started().bash('npm test', '40 passing', 143);
    session.bash('npx tsc | tail', "src/a.ts(4,7): error TS2322: Type 'string' is not assignable to type 'number'.");
    const brief = briefOf(session);
    expect(brief).toContain('`npm test` was interrupted at 10:00');
    expect(brief).toContain('failed at 10:00: "src/a.ts(4,7): error TS2322');
  });

  test('a failure stands until it is edited away and its kind has passed', () => {
    const session = started()
      .bash('pytest tests/a.py', '1 failed in 0.1s', 1)
      .bash('pytest tests/b.py', '1 passed in 0.1s');
    expect(briefOf(session)).toContain('`pytest tests/a.py` failed');
    expect(briefOf(session.edit('a.py').bash('pytest', '2 passed in 0.1s'))).not.toContain('failed');
  });
});

describe('files and tasks', () => {
  test('a failed or refused edit did not happen, and a scratch file leaves no trace', () => {
    const session = started().write('src/refunds.ts').edit('src/routes.ts').write('tmp.js').bash('rm tmp.js old.js');
    session
      .failed('Edit', { file_path: '/home/dev/shop/src/a.ts' }, 'String not found')
      .refused('Write', { file_path: '/home/dev/shop/src/b.ts' });
    expect(briefOf(session)).toContain(
      'Already done:\n- Edited: src/refunds.ts (new), src/routes.ts, old.js (deleted)\n\n',
    );
  });

  test('a finished todo survives its list, as a claim', () => {
    const session = started()
      .todos({ 'Refund model': 'completed' })
      .todos({ 'Export column': 'in_progress', 'Update the guide': 'pending' });
    const brief = briefOf(session);
    expect(brief).toContain('- Marked done: Refund model');
    expect(brief).toContain('- Todo list, 0 of 2 done: Export column (active); Update the guide');
  });

  test('a step that is in both the todo list and the plan is shown once, with the later mark', () => {
    const session = started().todos({ 'Add the refund model': 'completed' });
    const items = ['1. Add the refund model', '2. Export the column'].map((title) => ({ title, status: 'open' }));
    const brief = briefOf(session, {
      documents: [{ path: '/home/dev/shop/PLAN.md', reason: 'used', plan: { items, modifiedAt: 0 } }],
    });
    expect(brief.match(/refund model/g)).toHaveLength(1);
    expect(brief).toContain('- PLAN.md, 0 of 2 done: 2. Export the column');
  });

  test('jobs with no result are listed until they have one', () => {
    const session = started().background('npm run dev').subagent('Audit the routes');
    expect(briefOf(session)).toMatch(
      /no result seen:\n- 10:00 `npm run dev` \(id b1, output in \/tmp\/tasks\/b1.output\)\n- 10:00 subagent "Audit the routes"/,
    );
    const after = briefOf(session.finish('b1').finish('a1b2c3d', 'Nothing found.'));
    expect(after).not.toContain('no result seen');
    expect(after).toContain('- Subagents finished: "Audit the routes"');
  });
});
