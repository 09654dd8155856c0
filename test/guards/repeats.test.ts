import { writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { guarded } from './support.ts';

const PR = 'gh pr create --title "Add refunds" --body "First wording"';
const PR_URL = 'https://github.com/acme/shop/pull/212';

function after(command, output, exitCode = 0) {
  const box = guarded();
  box.session.bash(command, output, exitCode).compaction();
  return box;
}

describe('a pull request that was opened before a compaction', () => {
  test('is refused once, however it is worded, with its time and receipt', () => {
    const box = after(PR, PR_URL);
    const again = 'git push && gh pr create -t "Refunds" -b "Other words"';
    expect(box.bash(again)).toMatch(
      /succeeded for the same branch at 2 Mar 2026 10:00.*#212 "Add refunds".*same call again/,
    );
    expect(box.bash(again)).toBeUndefined();
    box.session.compaction();
    expect(box.bash(again)).toContain('#212');
  });

  test('is refused by both of two twin hooks, counted once, and let through by both the next time', async () => {
    const box = after(PR, PR_URL);
    const twins = (id) => {
      const input = JSON.stringify(box.payload('Bash', { command: PR }, id));
      return Promise.all(
        [1, 2].map(async () => (await box.start(['hook', 'claude'], { input })).stdout.includes('deny')),
      );
    };
    expect(await twins('first')).toEqual([true, true]);
    expect(await twins('second')).toEqual([false, false]);
    expect(box.json(['guard', 'list']).guards[0].fired.count).toBe(1);
  });

  test('does not stop the same words on another branch or repository', () => {
    const box = after(PR, PR_URL);
    expect(box.bash(`${PR} --head other`)).toBeUndefined();
    expect(box.bash(`${PR} --repo acme/docs`)).toBeUndefined();
    expect(box.bash(`git checkout -b next && ${PR}`)).toBeUndefined();
    box.git('checkout', '-b', 'next');
    expect(box.bash(PR)).toBeUndefined();
  });

  test('belongs to the branch that git had, when the transcript names a stale one', () => {
    const box = guarded(undefined, { start: Date.now() - 600_000 });
    box.commit({});
    box.git('branch', 'refunds');
    const hash = box.git('rev-parse', 'HEAD');
    const line = (ago, from, to) =>
      `${hash} ${hash} Dev <dev@example.com> ${Math.floor(Date.now() / 1000) - ago} +0000\tcheckout: moving from ${from} to ${to}\n`;
    writeFileSync(`${box.project}/.git/logs/HEAD`, line(900, 'main', 'refunds') + line(60, 'refunds', 'main'));
    box.session.bash(PR, PR_URL).compaction();
    expect(box.bash(PR)).toBeUndefined();
    box.git('checkout', 'refunds');
    expect(box.bash(PR)).toContain('#212');
  });

  test('is known again through an MCP server', () => {
    const box = after(PR, PR_URL);
    box.git('remote', 'add', 'origin', 'git@example.com:acme/shop.git');
    const open = (repo) => box.refusal('mcp__github__create_pull_request', { owner: 'acme', repo, head: 'main' });
    expect(open('docs')).toBeUndefined();
    expect(open('shop')).toContain('#212');
  });

  test('is not a repeat if it failed, if no compaction followed, or after a reset', () => {
    expect(after(PR, 'pull request create failed: no commits', 1).bash(PR)).toBeUndefined();
    const recent = guarded();
    recent.session.compaction().bash(PR, PR_URL);
    expect(recent.bash(PR)).toBeUndefined();
    const forgotten = after(PR, PR_URL);
    forgotten.run(['reset', '--yes']);
    expect(forgotten.bash(PR)).toBeUndefined();
  });

  test('is shown by `guard test`, which does not use up the refusal', () => {
    const box = after(PR, PR_URL);
    const { transcript_path } = box.payload();
    expect(box.run(['guard', 'test', PR, '--transcript', transcript_path]).stdout).toMatch(/refused[\s\S]+#212/);
    expect(box.bash(PR)).toContain('#212');
  });
});

test.each([
  ['gh pr review -c 212 -b Looks', '', 'gh pr review 212 --comment -b Seems', 'gh pr review -a 212'],
  [
    'gh issue create -t "Login fails" -b a',
    'https://github.com/acme/shop/issues/7',
    'gh issue create --title "login fails." -b b',
    'gh issue create -t "Logout fails"',
  ],
  [
    'gh pr comment 212 -b Done',
    `${PR_URL}#issuecomment-1`,
    'gh api repos/{owner}/{repo}/issues/212/comments -f body=Finished',
    'gh pr comment 213 -b Done',
  ],
  [
    'gh release create v1.2.0 -n a',
    'https://github.com/acme/shop/releases/tag/v1.2.0',
    'gh release create v1.2.0 -n b',
    'gh release create v1.2.1',
  ],
  [
    'gem push shop-1.2.0.gem',
    'Successfully registered gem: shop (1.2.0)',
    'gem push pkg/shop-1.2.0.gem',
    'gem push shop-1.3.0.gem',
  ],
  [
    'curl -d a=1 "https://api.example.com/refunds?order=1"',
    '{"id": 5}',
    'curl -sX POST "https://api.example.com/refunds?order=1"',
    'curl -d a=1 "https://api.example.com/refunds?order=2"',
  ],
])('%s has an identity of its own', (first, output, same, other) => {
  const box = after(first, output);
  expect(box.bash(other)).toBeUndefined();
  expect(box.bash(same)).toContain('already succeeded');
});

test.each([
  ['npm publish', '+ shop@1.2.0', 'package.json', (version) => ({ name: 'shop', version })],
  [
    'cargo publish',
    '   Published shop v1.2.0 at registry',
    'Cargo.toml',
    (version) => `[package]\nname = "shop"\nversion = "${version}"\n`,
  ],
])('%s is a repeat only while the manifest has the published version', (command, output, file, manifest) => {
  const box = after(command, output);
  box.write(file, manifest('1.3.0'));
  expect(box.bash(command)).toBeUndefined();
  box.write(file, manifest('1.2.0'));
  expect(box.bash(`./bump.sh && ${command}`)).toBeUndefined();
  expect(box.bash(`${command} --dry-run`)).toBeUndefined();
  expect(box.bash(command)).toContain('1.2.0');
});

test('an issue filed through an MCP server is known by its title and tracker', () => {
  const box = guarded();
  const file = (title, team) => ['mcp__linear__create_issue', { title, team }];
  box.session.tool(...file('Login fails', 'web'), '{"identifier":"WEB-7"}').compaction();
  expect(box.refusal(...file('Login fails', 'app'))).toBeUndefined();
  expect(box.refusal(...file('Login fails', 'web'))).toContain('WEB-7');
});

test.each([
  ['git commit -m Work && git push && npm test', '[main 4be91c2] Work'],
  ['gh pr edit 212 --body "A new comment"', PR_URL],
  ['gh issue create --title "$TITLE"', 'https://github.com/acme/shop/issues/7'],
  ['curl -X POST "https://api.example.com/orders/$ID"', '{"id": 5}'],
  ['curl -X POST http://localhost:3000/orders', '{"id": 5}'],
  ["gh api graphql -f query='mutation { resolveReviewThread }'", '{"data":{}}'],
])('%s is never stopped', (command, output) => {
  expect(after(command, output).bash(command)).toBeUndefined();
});

test('a comment that cites a commit made since the last one is news, and one that cites an older commit is not', () => {
  const box = after('gh pr comment 212 -b "Good catch"', `${PR_URL}#issuecomment-1`);
  const commitOn = (date) => {
    box.env.GIT_COMMITTER_DATE = `${date}T12:00:00Z`;
    box.commit({});
    return box.git('rev-parse', '--short', 'HEAD');
  };
  const [older, newer] = [commitOn('2026-03-01'), commitOn('2026-03-03')];
  expect(box.bash(`gh pr comment 212 -b "Fixed in ${newer}"`)).toBeUndefined();
  expect(box.bash(`gh pr comment 212 -b "See ${older}"`)).toContain('issuecomment-1');
  box.session.compaction();
  expect(box.bash('gh pr comment 212 -b "Order 12345678 is fixed"')).toContain('issuecomment-1');
});

describe('a pull request that has since been', () => {
  test.each([
    ['gh pr close 212', true],
    [`gh pr close ${PR_URL}`, true],
    ['gh pr close main', true],
    ['gh pr merge 212 --squash', true],
    ['gh pr merge --squash', true],
    ['gh pr close 21', false],
    ['gh pr close spike', false],
    ['gh pr close 212 -R acme/blog', false],
    ['gh issue close 212', false],
    ['gh pr merge 212 --auto', false],
    ['gh pr close 212 && gh pr reopen 212', false],
    ['git merge spike', false],
  ])('followed by `%s` makes way for another: %s', (command, isAllowed) => {
    const box = after(PR, PR_URL);
    box.session.bash(command, '').compaction();
    expect(box.bash(PR) === undefined).toBe(isAllowed);
  });

  test('closed in vain still counts, and one that the same call closes does not', () => {
    const box = after(PR, PR_URL);
    box.session.bash('gh pr close 212', 'HTTP 502: Bad Gateway', 1);
    expect(box.bash(`gh pr close 212 && ${PR}`)).toBeUndefined();
    expect(box.bash(PR)).toContain('#212');
  });

  test('closed by a number that its opening never showed does not count', () => {
    const box = after(`${PR} > /dev/null`, 'Creating pull request');
    expect(box.bash(PR)).toContain('a repeat');
    box.session.bash('gh pr close 212', '').compaction();
    expect(box.bash(PR)).toBeUndefined();
  });

  test('opened in other words is named beside the refused call', () => {
    const { notice, refusal } = after(`${PR} --draft`, PR_URL).call('Bash', { command: PR });
    expect(notice).toContain('`gh pr create`');
    expect(refusal).toContain('succeeded as `gh pr create --draft`');
  });
});

test('a release that was deleted may be made again, but only once', () => {
  const [create, url] = ['gh release create v3.1.0', 'https://github.com/acme/shop/releases/tag/v3.1.0'];
  const box = after(create, url);
  box.session.bash('gh release delete v3.1.0 --yes', '');
  expect(box.bash(create)).toBeUndefined();
  expect(after(`gh release delete v3.1.0 --yes && ${create}`, url).bash(create)).toContain('v3.1.0');
});
