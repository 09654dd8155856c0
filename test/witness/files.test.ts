import { describe, expect } from 'vitest';
import { live, test } from './support.ts';

describe('edits', () => {
  test.each([
    ['git checkout -q .', 'undone'],
    ['git commit -qam Mine && git reset -q --hard HEAD~1', 'undone'],
    ['git stash -q', 'stashed'],
    ['sleep 1 && git switch -qc side && git commit -qam Mine && git switch -q main', 'on another branch'],
  ])('after the user runs `%s`, one is %s', (line, mark) => {
    const it = live().edit('cart.js');
    it.sh(line);
    expect(it.brief()).toContain(`Already done:\n- Edits no longer in the work tree: cart.js (${mark})`);
    expect(it.print('report')).toContain(`\`cart.js\` (${mark})`);
    expect(it.print('status')).toMatch(mark === 'on another branch' ? /Elsewhere .+: cart\.js/ : /Undone +cart\.js/);
  });

  test.each([
    ['staged before a restore', (it) => it.run('git add cart.js').run('git restore cart.js')],
    ['stashed, and brought back by the user', (it) => it.run('git stash').sh('git stash pop')],
    [
      'committed, changed and changed back',
      (it) =>
        it
          .run('git commit -am A')
          .run('sleep 1')
          .edit('cart.js', '3')
          .edit('cart.js')
          .run('git restore .')
          .sh('touch cart.js'),
    ],
  ])('one that was %s stands', (_, act) => {
    const it = live().edit('cart.js');
    act(it);
    expect(it.brief()).toContain('- Edited: cart.js\n');
  });

  test.each([
    ['git restore .', 'undone'],
    ['git stash -q', 'stashed'],
    ['git switch -qc side && git commit -qam Mine && git switch -q main', 'on another branch'],
  ])('after `%s`, one that followed a commit of the same file is %s', (line, mark) => {
    const it = live().commit('Round').run('sleep 1').edit('cart.js', '3');
    it.sh(line);
    expect(it.brief()).toContain(`- Edited: cart.js (its last edit is ${mark})\n`);
  });

  test('one that was discarded stays so when the file is read again', () => {
    const it = live().commit('Round').run('sleep 1').edit('cart.js', '3').run('git restore .').run('cat cart.js');
    expect(it.brief()).toContain('(its last edit is undone)');
  });

  test('logs and backups are no work, and make no check stale', () => {
    const it = live()
      .edit('cart.js')
      .pass()
      .run('ls > run.log; cp cart.js cart.js.bak; mkdir -p .qwen/tmp; ls > .qwen/tmp/args.txt');
    expect(it.brief()).toContain('- Edited: cart.js\n');
    expect(it.brief()).not.toMatch(/^- .*(?:\.log|\.bak|after that)/m);
  });

  test('git has no say on a file that it ignores', () => {
    const it = live('echo local.js > .git/info/exclude && echo 1 > local.js').edit('local.js');
    it.sh('echo 3 > local.js');
    expect(it.brief()).toContain('- Edited: local.js\n');
  });

  test('that of a rewound turn counts for as long as it is on the disk', () => {
    const it = live();
    it.session.read('cart.js', '1\n').reply('Read.').prompt('Round up.');
    it.edit('cart.js').session.reply('Done.').rewind().prompt('Tidy the footer.');
    expect(it.brief()).toMatch(/Edited: cart.js \(in a rewound turn\).*cart.js: still has the edit of a rewound turn/s);
    it.sh('git restore cart.js');
    expect(it.brief()).not.toMatch(/Edit|rewound|changed on disk/);
  });
});

describe('a pass', () => {
  const OLD = 'GIT_COMMITTER_DATE=2020-01-01T00:00:00Z git commit -qam Old';
  const side = (change) => `git switch -qc side && ${change} && ${OLD} && git switch -q main`;

  test.each([
    ['git merge side', side('echo 5 > tax.js'), 'tax.js changed'],
    ['git switch side', side('git rm -q tax.js'), 'tax.js changed'],
    ['git rebase side', `${side('echo 5 > tax.js')} && git commit --allow-empty -m Mine`, 'tax.js changed'],
    ['git stash', 'echo 5 > tax.js', 'tax.js changed'],
    ['echo 5 > tax.js && git commit -am Format', 'true', 'tax.js changed'],
    ['mv tax.js vat.js', 'true', 'tax.js may have changed'],
    ['git rm tax.js && git commit -m Drop', 'true', 'tax.js may have changed'],
  ])('is stale after `%s`', (line, setup, words) => {
    const it = live(setup).pass();
    expect(it.brief()).not.toContain('after that');
    it.sh(line);
    expect(it.brief()).toContain(`, but ${words} after that`);
  });

  test.each([
    ['git commit -am Round'],
    ['git switch -c work && git commit -am Round && git switch main && git merge work'],
    ['git stash && git stash pop'],
  ])('stays fresh after `%s`', (line) => {
    const it = live().run('rm tax.js').edit('cart.js').pass().run(line);
    expect(it.brief()).toMatch(/`npm test` passed at [\d:]+ \(4 passed\)\n/);
  });

  test('is stale once the tested edit is undone, but not for one made and undone since', () => {
    const it = live().edit('cart.js').pass().edit('tax.js').run('git restore tax.js');
    expect(it.brief()).not.toContain('after that');
    expect(it.run('git restore cart.js').brief()).toContain('but cart.js changed after that');
  });

  test('is in doubt when its own line goes on to a formatter', () => {
    const it = live().run('npm test && npx prettier --write .', {
      really: 'echo 5 > tax.js',
      printed: 'Tests  4 passed (4)',
    });
    expect(it.brief()).toContain('but tax.js may have changed after that');
  });
});

describe('a file whose text is not known', () => {
  const patched = (setup) => live(setup).run('echo 2 | tr 2 3 > cart.js').pass();
  const AHEAD = 'git switch -qc side && echo 1 > vat.js && git add -A && git commit -qm Vat && git switch -q main';

  test.each([
    [['git stash && git stash pop']],
    [['git rebase --autostash side']],
    [['git commit -am Round', 'sleep 1; git rebase side']],
  ])('is not said to have changed by %j', (lines) => {
    const it = patched(AHEAD);
    for (const line of lines) it.run(line);
    expect(it.brief()).not.toMatch(/cart\.js.*(?<!may have) changed/);
    expect(it.brief()).toContain('changed after that');
  });

  test('has changed if it was written after the stash came back', () => {
    const it = patched().run('git stash && git stash pop');
    it.sh('echo 4 > cart.js');
    expect(it.brief()).toMatch(/but cart.js changed after that.*cart.js: changed on disk/s);
  });
});
