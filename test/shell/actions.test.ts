import { expect, test } from 'vitest';
import { run } from './run.ts';

const REJECTED = " ! [rejected]        main -> main (fetch first)\nerror: failed to push some refs to 'x'";
const PUSHED = 'To example.com:o/r.git\n   1111111..4be91c2  main -> main';
const PULL = 'https://github.com/o/r/pull/212';
const ok = (receipt, title?) => ({ outcome: 'ok', receipt, ...(title && { title }) });
const failed = (detail) => ({ outcome: 'failed', detail });

test.each([
  [
    `git commit -m "$(cat <<'EOF'\nAdd tax\n\nWhy\nEOF\n)"`,
    '[main (root-commit) 4be91c2] Add tax',
    0,
    [ok('4be91c2', 'Add tax')],
  ],
  ['git commit -m a && git commit -m b', '[x 1111111] a\n[x 2222222] b', 0, [ok('1111111', 'a'), ok('2222222', 'b')]],
  [
    'git commit -m a; git commit -m b',
    'nothing to commit\n[x 2222222] b',
    0,
    [failed('nothing to commit'), ok('2222222')],
  ],
  ['git cherry-pick a..b', '[x 1111111] a\n[x 2222222] b', 0, [ok('1111111', 'a'), ok('2222222', 'b')]],
  [
    'git commit -m a && git push',
    `[main 4be91c2] a\n${REJECTED}`,
    1,
    [ok('4be91c2'), failed('! [rejected] main -> main (fetch first)')],
  ],
  ['git commit -qm a; git log --oneline -2', '4be91c2 (HEAD -> main) a\n1111111 z', 0, [ok('4be91c2', 'a')]],
  [
    'git commit -qm a; git log --oneline -1',
    'hook said no\n1111111 z',
    0,
    [{ outcome: 'unknown', receipt: undefined }],
  ],
  ['git commit -qm a && git rev-parse --short HEAD', '4be91c2', 0, [ok('4be91c2', 'a')]],
  ['git commit -qm a && git status', 'nothing to commit, working tree clean', 0, [ok(undefined, 'a')]],
  ['git commit -m a 2>&1 | tail', 'ruff.......Failed', 0, [failed('ruff.......Failed')]],
  ['git commit -m a && git push', 'nothing to commit', 1, [failed('nothing to commit')]],
  ['pytest && git commit -m a && git push', '1 failed in 1s', 1, [{ ...failed('1 failed in 1s'), skipped: true }]],
  ['git push origin main 2>&1 | tail -2', PUSHED, 0, [ok('origin main')]],
  ['git push 2>&1 | tail -2', REJECTED, 0, [{ outcome: 'failed' }]],
  [
    'git push origin main || git push -f origin main',
    `${REJECTED}\n${PUSHED}`,
    0,
    [{ outcome: 'failed' }, ok('origin main')],
  ],
  [
    'git fetch; git push >log 2>&1; true',
    'From example.com:o/r\n   1111111..4be91c2  main -> origin/main',
    0,
    [{ outcome: 'unknown' }],
  ],
  [
    'git tag -a v1.2.0 -m x; git push origin v1.2.0',
    'To x\n * [new tag]  v1.2.0 -> v1.2.0',
    0,
    [ok('v1.2.0'), ok('origin v1.2.0')],
  ],
  ['gh pr create -t "Add tax" -b secret | cat', PULL, 0, [{ ...ok('#212', 'Add tax'), command: 'gh pr create' }]],
  [
    'gh pr create -f 2>&1 | cat',
    `a pull request for branch "a" into branch "b" already exists:\n${PULL}`,
    0,
    [{ outcome: 'failed' }],
  ],
  ['gh pr merge -m 212', '', 0, [{ ...ok('#212'), command: 'gh pr merge 212' }]],
  ['glab mr create -f', 'https://gitlab.com/o/r/-/merge_requests/7', 0, [ok('#7')]],
  [
    'gh issue create -t a; gh issue create -t b',
    'https://github.com/o/r/issues/1\nhttps://github.com/o/r/issues/2',
    0,
    [ok('#1', 'a'), ok('#2', 'b')],
  ],
  ['gh release create v2 -n notes', 'https://github.com/o/r/releases/tag/v2', 0, [ok('v2')]],
  [
    'gh api repos/o/r/pulls -f title=a',
    `{"body":"${'error '.repeat(99)}","html_url":"${PULL}","x":"${'y'.repeat(99)}"}`,
    0,
    [ok('#212', 'a')],
  ],
  [
    'gh api repos/o/r/issues -f title=a | head',
    '{"message":"Not Found"}gh: Not Found (HTTP 404)',
    0,
    [{ outcome: 'failed' }],
  ],
  ['npm publish | tail -1', '+ shop@1.2.0', 0, [ok('shop@1.2.0')]],
  ['vercel --prod | tail', 'Production: https://shop.example.com [2s]', 0, [ok('https://shop.example.com')]],
  ['python manage.py migrate | tail', '  Applying shop.0002_tax... OK', 0, [ok('shop.0002_tax')]],
  [
    'curl -d a -H "Key: k" "https://u:p@example.com/a?key=k"',
    '',
    0,
    [{ outcome: 'unknown', command: 'curl POST https://example.com/a' }],
  ],
  ['curl -d a https://example.com', '{"error":"denied"}', 0, [{ outcome: 'failed' }]],
  ['curl -i -d a https://example.com', 'HTTP/2 201\n\n{}', 0, [{ outcome: 'ok' }]],
  ['curl -fsS -d a https://example.com', '', 0, [{ outcome: 'ok' }]],
])('%s', (line, output, exitCode, expected) => {
  expect(run(line, output, exitCode).actions).toMatchObject(expected);
});

test.each([
  ['git checkout -q -b tax', '', 'tax'],
  ['git checkout main', "Switched to branch 'main'", 'main'],
  ['git checkout a.ts', 'Updated 1 path from the index', undefined],
  ['git -C ../other switch main', '', undefined],
  ['git switch tax; true', 'fatal: invalid reference: tax', undefined],
])('the branch after %s', (line, output, branch) => {
  expect(run(line, output).branch).toBe(branch);
});

test('of a push that was rejected in part, the part that went up is done', () => {
  const output = `To example.com:o/r.git\n * [new tag]         v2 -> v2\n${REJECTED}`;
  expect(run('git push origin main v2', output, 1).actions).toMatchObject([
    ok('origin v2'),
    { outcome: 'failed', refs: ['main'] },
  ]);
});

test.each([
  ['gh pr create -f 2>/dev/null || gh pr view --json url -q .url', PULL, 'unknown'],
  ['gh pr view --json url -q .url || gh pr create -f', PULL, 'unknown'],
  ['gh pr create -f 2>/dev/null || gh pr edit 212 -t Tax', PULL, 'failed'],
  ['URL=$(gh pr create -f 2>/dev/null || gh pr view --json url -q .url); echo $URL', PULL, 'unknown'],
  ['gh pr create -f 2>&1 | tail -1', PULL, 'unknown'],
  ['gh pr create -f 2>&1 | grep https', PULL, 'unknown'],
  ['gh pr create -f 2>&1 | tail -2', PULL, 'ok'],
  ['gh pr create -f 2>/dev/null; true', PULL, 'ok'],
  ['gh pr create -f || gh pr view --json url -q .url', PULL, 'ok'],
  ['gh pr create -f 2>/dev/null && gh pr view --json url -q .url', `${PULL}\n${PULL}`, 'ok'],
])('an address shows that a pull request was made only if it cannot be an older one: %s', (line, output, outcome) => {
  expect(run(line, output).actions[0].outcome).toBe(outcome);
});
