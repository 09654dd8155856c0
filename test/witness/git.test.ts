import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { untrustedFilters } from '../../src/disk/git/filters.ts';
import { git } from '../../src/disk/git/run.ts';
import { live, ORIGIN, test } from './support.ts';

const SUBMODULE = `git init -q ../lib && echo 1 > ../lib/a.js && git -C ../lib add . && git -C ../lib commit -qm Lib &&
  git -c protocol.file.allow=always submodule -q add ../lib lib && git commit -qm Lib`;
const TOUCH = 'touch -t 202001010000';

test.each([
  ['its own configuration', 'git config filter.x.clean "$RUN" && git config filter.x.required true'],
  ['an included file', 'git config -f .git/more filter.x.process "$RUN" && git config include.path more'],
  [
    "a work tree's configuration",
    'git config extensions.worktreeConfig true && git config --worktree filter.x.clean "$RUN"',
  ],
  ['a submodule', 'git -C lib config filter.x.clean "$RUN" && echo "* filter=x" > lib/.gitattributes'],
])('a filter from %s never runs, and the index is not written', async (_, define) => {
  const { box, sh, brief } = live(SUBMODULE);
  const [marker, index] = [join(box.folder, 'ran'), join(box.project, '.git/index')];
  sh(`RUN='touch ${marker}; cat'; echo '* filter=x' > .git/info/attributes && ${define} && ${TOUCH} cart.js lib/a.js`);
  const before = statSync(index).mtimeMs;
  expect(brief()).toContain('On main at ');
  expect(await git(box.project, ['diff', 'HEAD'])).toBe('');
  expect([existsSync(marker), statSync(index).mtimeMs]).toEqual([false, before]);
  sh('git status || true');
  expect(existsSync(marker)).toBe(true);
});

test("the user's own filters and plain Git LFS stay on", () => {
  const listing = (...rows) => rows.map(([scope, key, value]) => `${scope}\0${key}\n${value}\0`).join('');
  const lfs = ['local', 'filter.lfs.process', 'git-lfs filter-process'];
  expect(untrustedFilters(listing(['global', 'filter.strip.clean', 'strip'], lfs))).toEqual([]);
  expect(untrustedFilters(listing(['local', 'filter.lfs.clean', './own']))).toEqual(['lfs']);
  expect(untrustedFilters(listing(lfs, ['local', 'lfs.extension.a.clean', './own']))).toEqual(['lfs']);
});

test('an edit inside a submodule is uncommitted', () => {
  expect(live(SUBMODULE).edit('lib/a.js').brief()).toContain(', 1 file uncommitted.');
});

test.each([
  ['git am', 'echo 2 > cart.js && git commit -qam Two && ! git format-patch -1 --stdout | git am'],
  ['bisect', 'git bisect start'],
])('a %s under way is named', (name, setup) => {
  expect(live(setup).brief()).toContain(`A ${name} is under way.`);
});

test.each([
  ['exec sleep 5', 'Git did not answer in time'],
  [
    'GIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec $GIT "$@"',
    'Git refuses a repository of another owner (see its setting safe.directory)',
  ],
  ['exit 129', 'Git is older than 2.28'],
])('when git does `%s`, the brief says that nothing was checked', (script, reason) => {
  const brief = live().commit('Round').briefWithGit(script);
  expect(brief).toContain(`${reason}, so whether the work still stands was not checked.`);
});

test('git is asked only what matters, and no more often in a longer session', () => {
  const it = live(ORIGIN).edit('tax.js').pass();
  expect(it.gitCalls()).toBe(1);
  const round = (n) =>
    it.commit(`Step ${n}`, `${n}0`).pass().run(`git tag v${n} && git push`).run('git reset --hard HEAD~1; git pull');
  round(1);
  const calls = it.gitCalls();
  for (const n of [2, 3, 4]) round(n);
  expect([calls, it.gitCalls()]).toEqual([5, 5]);
});
