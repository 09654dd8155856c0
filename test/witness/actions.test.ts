import { expect } from 'vitest';
import { live, ORIGIN, test } from './support.ts';

test.each([
  ['git reset -q --hard HEAD~1', '(since reset)'],
  ['git commit -q --amend -m Other', '(since amended)'],
  ['git revert --no-edit HEAD', '(since reverted)'],
  ['git switch -q main', '(on work, not on this branch)'],
  ['git switch -q main && echo 3 > tax.js && git commit -qam Tax && git rebase -q main work', '(since rewritten as '],
  [
    'git switch -q main && git merge --squash work && git commit -qm All && git branch -D work',
    '(no longer on a branch, though a squash',
  ],
])('after the user runs `%s`, a commit is marked', (line, mark) => {
  const it = live('git switch -qc work').commit('Round up');
  expect(it.brief()).toMatch(/"Round up"\n/);
  it.sh(line);
  for (const command of ['brief', 'report', 'log']) expect(it.print(command)).toContain(`"Round up" ${mark}`);
});

test('a commit that was merged, or reset and brought back, stands', () => {
  const it = live('git switch -qc work').commit('Round up').run('git reset --hard HEAD~1');
  it.sh('git reset --hard ORIG_HEAD && git switch main && git merge --no-ff --no-edit work && git branch -d work');
  expect(it.brief()).toMatch(/"Round up"\n/);
});

test('the work of another clone is not called undone', () => {
  const it = live();
  it.session.edit('cart.js').bash('git commit -am Round', '[main 4be91c2] Round').bash('git tag v2');
  it.sh('touch cart.js');
  const brief = it.brief();
  expect(brief).toContain("This clone does not have the session's commits");
  expect(brief).not.toMatch(/no longer|undone/);
});

test("git's logs settle a silenced commit and push, but not ones that failed", () => {
  const it = live(ORIGIN).edit('cart.js').run('git commit -am Round >/dev/null 2>&1; true');
  expect(it.brief()).toContain('origin/main, as git last saw it, lacks 1 commit of this work.');
  it.run('git push >/dev/null 2>&1; true');
  expect(it.brief()).toContain(`commit ${it.sh('git rev-parse --short HEAD')} "Round"`);
  expect(it.brief()).toMatch(/origin\/main has this work's commit.*pushed origin main/s);
  it.sh('git remote set-url origin ../nowhere.git');
  it.commit('More', '3').run('git commit -am Nothing >/dev/null 2>&1; true').run('git push >/dev/null 2>&1; true');
  const { actions } = it.box.json(['status', '--transcript', it.save()]);
  expect(actions.map(({ outcome }) => outcome)).toEqual(['ok', 'ok', 'ok', 'unknown', 'unknown']);
});

test('with no remote-tracking branch, nothing is said against a push', () => {
  const it = live('git init -q --bare ../other.git').commit('Round').run('git push ../other.git main');
  expect(it.brief()).toMatch(/nothing uncommitted\.\n.*pushed/s);
});

test('a tag that the user deleted is marked', () => {
  const it = live().run('git tag v1').run('git tag v2');
  it.sh('git tag -d v1');
  expect(it.brief()).toMatch(/`git tag v1` \(no longer in this repository\).*`git tag v2`\n/s);
});

test('a commit in another repository names it', () => {
  const it = live('git init -q ../docs').run('git -C ../docs commit --allow-empty -m Guide');
  expect(it.brief()).toMatch(/"Guide" in (~|\.\.)\/docs\n/);
  expect(it.brief()).not.toContain('This clone');
});

test.each([
  ['git push', 'git push -q', false],
  ['git push orgin main', 'git push -q', false],
  ['git push', 'true', true],
  ['git push backup main', 'git push -q', true],
  ['git push origin v2', 'git push -q', true],
  ['git push --tags', 'git push -q', true],
])('when `%s` has failed and the user runs `%s`, the failure stays: %s', (line, byHand, stays) => {
  const it = live(ORIGIN).commit('Round').run(line, { printed: 'fatal: refused', really: 'false' });
  it.sh(byHand);
  expect(it.brief().includes('push failed')).toBe(stays);
});
