import { expect } from 'vitest';
import { live, ORIGIN, test } from './support.ts';

// Git's times are whole seconds, and it has no say on a call from the same second as another commit or push.
const SETTLED = `${ORIGIN} && sleep 1.1`;
const hook = (path, body) => `printf '#!/bin/sh\\n${body}\\n' > ${path} && chmod +x ${path}`;
const SIDE = 'git switch -qc side && echo 5 > tax.js && git commit -qam Tax && git switch -q main';
const DIVERGED = `${SIDE} && echo 7 > cart.js && git commit -qam Cart`;

test('a commit that a silent hook rejected was not made, and the push after it moved nothing', () => {
  const it = live(`${hook('.git/hooks/pre-commit', 'exit 1')} && ${SETTLED}`).edit('cart.js');
  const brief = it.run('git commit -qam Round; git push -q').brief();
  expect(brief).toContain("no commit was made, by git's logs");
  expect(brief).toContain("push moved no branch, by git's logs");
  it.sh('sleep 1.1');
  it.run('git commit -nqam Round; git push -q');
  expect(it.brief()).toMatch(/commit [0-9a-f]{7} "Round".*pushed/s);
  expect(it.brief()).not.toContain("git's logs");
});

test('a quiet push from a new clone can have had nothing to send', () => {
  const it = live(`${ORIGIN} && rm -r .git/logs/refs/remotes && sleep 1.1`).run('git push -q origin main');
  expect(it.brief()).toContain('push moved no branch');
});

test.each([
  ['a tag', 'git tag v1 && git push -q origin v1'],
  ['all tags', 'git tag v1 && git push -q --tags'],
  ['to an address', 'git init -q --bare ../other.git && git push -q ../other.git main'],
  ['a subject that a variable gave', 'S=$(echo Round); git commit -q --allow-empty -m "Do $S"; true'],
])("git's logs say nothing against %s", (_, line) => {
  expect(live(SETTLED).run(line).brief()).toMatch(/Already done:(?!.*git's logs)/s);
});

test("git's logs say nothing against a call that still runs, or one in a work tree that is gone", () => {
  const it = live('git worktree add -q side && sleep 1.1').run('git -C side commit -q --allow-empty -m Side; true');
  it.sh('git worktree remove side');
  it.session.call('Bash', { command: 'git commit -am Slow' });
  const { actions } = it.box.json(['status', '--transcript', it.save()]);
  expect(actions.map(({ outcome }) => outcome)).toEqual(['unknown', 'unknown']);
});

test('a rejected push stays until that branch is pushed again', () => {
  const it = live(`${ORIGIN} && ${hook('../origin.git/hooks/update', '[ $1 != refs/heads/one ]')}`);
  it.run('git switch -c one').commit('One').run('git push -u origin HEAD');
  it.run('git switch -c two main').commit('Two', '3').run('git push -u origin HEAD');
  expect(it.brief()).toMatch(/push failed.*refs\/heads\/one/);
  it.sh('rm ../origin.git/hooks/update');
  expect(it.run('git push origin one').brief()).not.toContain('push failed');
});

test('a push that lacked an upstream is no news once it has one', () => {
  const it = live(ORIGIN).run('git switch -c one').commit('One').run('git push').run('git push -u origin one');
  expect(it.brief()).not.toContain('push failed');
});

test.each(['git switch -c work origin/main', 'git switch -c work'])(
  'after `%s`, commits are counted on the branch that they were pushed to',
  (line) => {
    const it = live(ORIGIN).run(line).commit('One').run('git push origin work');
    expect(it.brief()).toContain("origin/work has this work's commit");
    expect(it.commit('Two', '3').brief()).toContain('origin/work, as git last saw it, lacks 1 commit');
  },
);

test.each([
  ['git merge side', SIDE, 'git reset --hard ORIG_HEAD', 'since reset'],
  ['git merge --no-edit side', DIVERGED, 'git switch side && git switch - && git reset --hard HEAD~', 'since reset'],
  ['git merge --no-edit side', DIVERGED, 'git revert --no-edit -m 1 HEAD', 'since reverted'],
  ['git rebase side', DIVERGED, 'git reset --hard ORIG_HEAD', 'since reset'],
  ['git merge side', SIDE, 'git reset --hard ORIG_HEAD && git reset --hard ORIG_HEAD', undefined],
  ['git merge side', SIDE, 'git switch -c old && git reset --hard HEAD~ && git switch main', undefined],
  ['git merge side', SIDE, 'git commit --allow-empty -m More && git reset --hard HEAD~', undefined],
  ['git merge side', SIDE, 'git switch side && git reset --hard HEAD~ && git switch main', undefined],
])('`%s` (set up by `%s`) and then `%s`: %s', (merge, setup, line, mark) => {
  const it = live(setup).run(merge);
  it.sh(line);
  expect(/`git (?:merge|rebase) side` \((.*)\)/.exec(it.brief())?.[1]).toBe(mark);
});

test('a rebase that meets a conflict is named as one, until it goes on', () => {
  const it = live(`${SIDE} && echo 7 > tax.js && git commit -qam Other`).run('git rebase side');
  expect(it.brief()).toContain('rebase stopped on a conflict: `git rebase side`');
  it.edit('tax.js', '8').run('git add -A && GIT_EDITOR=true git rebase --continue');
  expect(it.brief()).not.toContain('conflict');
});

test('only the latest bump of a version is held against its own manifest', () => {
  const it = live();
  const set = (version) => `echo '{"version": "${version}"}' > package.json`;
  it.run('npm version minor', { really: set('1.1.0'), printed: 'v1.1.0' });
  it.run('npm version minor', { really: set('1.2.0'), printed: 'v1.2.0' });
  it.run('npm version major -w api', { really: 'true', printed: 'api\nv4.0.0' });
  expect(it.print('log')).not.toContain('another version');
  it.sh(set('1.1.0'));
  expect(it.print('log').match(/version bumped to \S+(?=.*another version)/g)).toEqual(['version bumped to v1.2.0']);
});

test.each([
  ['git revert -n HEAD && git commit -m "Think again"', true],
  ['git checkout HEAD~ -- cart.js && git commit -m "Think again"', false],
])('after `%s`, a committed edit is undone', (line, isWhole) => {
  const brief = live('sleep 1.1').edit('tax.js').commit('Round').run(line).brief();
  expect(brief).toMatch(/no longer in the work tree: .*cart\.js \(undone\)/);
  expect([brief.includes('(since reverted)'), brief.includes('Edited: tax.js')]).toEqual([isWhole, !isWhole]);
});

test('writes that came to nothing are no edits, and leave a pass fresh', () => {
  const it = live('sleep 1.1').pass().edit('cart.js').edit('cart.js', '1').run('perl -pi -e s/9/8/ tax.js');
  expect(it.brief()).not.toMatch(/Edit|after that/);
  expect(it.run('perl -pi -e s/1/8/ tax.js').brief()).toMatch(/Edited: tax.js\n.*but tax.js changed after that/s);
});

test('a write that a script committed at once stands', () => {
  const it = live('sleep 1.1').run('perl -pi -e s/1/8/ tax.js && ./save', {
    really: 'perl -pi -e s/1/8/ tax.js && git commit -qam Save',
  });
  expect(it.brief()).toContain('Edited: tax.js');
});

test('a new file in a stash is undone once the stash is dropped, but not while another lies on it', () => {
  const it = live();
  it.box.write('vat.js', '1\n');
  it.session.write('vat.js', '1\n');
  it.run('git stash -u').edit('cart.js').run('git stash');
  expect(it.brief()).toContain('vat.js (stashed)');
  expect(it.run('git stash clear').brief()).toContain('vat.js (undone)');
});
