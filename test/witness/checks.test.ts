import { expect } from 'vitest';
import { live, test } from './support.ts';

const PASS = ' Test Files  2 passed (2)';
const fail = (it) => it.run('npm test', { printed: ' Test Files  1 failed (2)', really: 'false' });
const FRESH = /`npm test`[^\n]* passed at [\d:]+(?: \(4 passed\))?\n/;

test.each(['npm test && git commit -am Round', 'npm test && node tools/tables.js', 'npm test; npm run build'])(
  'a pass is in doubt if a file changed during `%s`',
  (line) => {
    expect(live().run(line, { printed: PASS, really: 'true' }).brief()).toMatch(FRESH);
    const it = live().run(line, { printed: PASS, really: 'echo 5 > tax.js' });
    expect(it.brief()).toContain('but tax.js may have changed after that');
  },
);

test('an edit in the same batch does not put a pass in doubt', () => {
  const it = live();
  const id = it.session.call('Bash', { command: 'npm test && git commit -am Round' });
  it.edit('cart.js').sh('git commit -am Round');
  it.session.result(id, PASS, { stdout: PASS, stderr: '' });
  expect(it.brief()).toMatch(FRESH);
});

test('a pass is stale after a return from a branch that only git knows of', () => {
  const it = live('git branch old').commit('Round');
  it.sh('sleep 1 && git switch -q old && sleep 1');
  it.pass().sh('git switch -q main');
  expect(it.brief()).toContain('but cart.js changed after that');
});

test.each(['git stash pop', 'echo 7 > tax.js'])('a run is not under a stash after `%s` out of sight', (line) => {
  const it = fail(live().edit('cart.js')).run('git stash');
  it.sh(line);
  expect(it.pass().brief()).toMatch(FRESH);
  expect(it.brief()).not.toContain('failed');
});

test.each([
  ['npm run test --workspaces', 'ran at'],
  ['tsc && vitest run', 'passed at'],
])('with the script `%s`, the last lines say that it %s', (script, said) => {
  const it = live(`echo '{"scripts":{"test":"${script}"}}' > package.json`);
  expect(it.run('npm test | tail -1', { printed: PASS, really: 'true' }).brief()).toContain(`\`npm test\` ${said}`);
});

test("a run at git's top level is the project's own", () => {
  const it = fail(live('mkdir api'));
  it.run('cd api; cd "$(git rev-parse --show-toplevel)" && npm test', { printed: PASS, really: 'true' });
  expect(it.brief()).toMatch(FRESH);
  expect(it.brief()).not.toContain('failed');
});

test.each(['cd $D && git', 'git -C $D'])('a commit by `%s` names the folder', (git) => {
  const it = live('git init -q ../toy').run(`D=$(echo ../toy); ${git} commit --allow-empty -m Try`);
  expect(it.brief()).toContain('"Try" in $(echo ../toy)');
});

test('a pass still holds after a run on a file that the same call changed and put back', () => {
  const it = live().commit('Round').pass();
  const change = 'cp cart.js ../kept && echo 9 > cart.js';
  it.run(`${change} && npm test; cp ../kept cart.js`, { printed: '# fail 1', really: `${change}; cp ../kept cart.js` });
  expect(it.brief()).toMatch(FRESH);
  expect(it.brief()).toContain('`npm test`, run with files temporarily changed, failed');
});

test.each([
  ['npm test -w @shop/api', false],
  ['npm --prefix libs/api test', false],
  ['npm test -w api', true],
  ['npm test -w @shop/api -w web', true],
])("after a pass in the package's folder, the failure of `%s` stays: %s", (line, stays) => {
  const it = live(`mkdir -p libs/api && echo '{"name":"@shop/api"}' > libs/api/package.json`);
  it.run(line, { printed: '# fail 1', really: 'false' }).run('cd libs/api && npm test', {
    printed: PASS,
    really: 'true',
  });
  expect(it.brief().includes('failed')).toBe(stays);
});
