import { describe, expect, test } from 'vitest';
import { statementsBy } from '../../src/conclusions/sources.ts';
import { decisiveLine, toolFailureIn } from '../../src/shell/outcome/decisive-line.ts';
import { readCommand } from '../../src/shell/read-command.ts';
import { claudeSession } from '../support/claude-session.ts';
import { briefOf } from '../support/situation.ts';

const started = () => claudeSession().prompt('Add refunds.').edit('src/cart.ts');

describe('what a message replies to', () => {
  test('is not an aside to a block of code', () => {
    const code = `\`\`\`ts\n${'export const refund = { amount: 1, reason: "damaged" };\n'.repeat(4)}\`\`\``;
    const brief = briefOf(started().reply(`${code}\n\nThe currency column stays out.`).prompt("ok, let's build this"));
    expect(brief).not.toMatch(/in reply to|after the request/);
  });

  test('is not an item whose name a later reply gave to something else', () => {
    const session = started()
      .reply('Stage 1: Cart totals\nStage 2: Gift vouchers')
      .prompt('look at stage 2')
      .reply('Stage 2: Postage rates, finished\nStage 2.1: Customs forms')
      .prompt('open a pull request for stage 2');
    expect(briefOf(session)).toContain('for stage 2\n  (in reply to "Stage 2: Postage rates');
  });
});

test.each([
  ['gh pr merge 7 --squash', '✓ Squashed and merged pull request #7', false],
  ['git merge trial', 'Fast-forward', false],
  ['gh pr merge 8 --squash', '✓ Squashed and merged pull request #8', true],
])('after `%s`, edits are left on their branch only if it was another', (command, output, isLeft) => {
  const session = claudeSession()
    .prompt('Add refunds.')
    .moveTo({ branch: 'trial' })
    .edit('src/old.ts')
    .bash('gh pr create --fill', 'https://github.com/acme/shop/pull/7')
    .moveTo({ branch: 'main' })
    .bash(command, output);
  expect(briefOf(session).includes('then left')).toBe(isLeft);
});

describe('a check', () => {
  test.each([
    ['go test -tags=e2e ./test/e2e/...', false],
    ['go test -tags=e2e -run TestTax ./test/e2e/...', true],
    ['go test ./test/e2e/tax/...', true],
    ['go test ./...', true],
  ])('that failed as a task, after `%s` passed, stands: %s', (command, stands) => {
    const session = started().bash('mise run test:e2e', 'FAIL\tshop/e2e\t1s', 1).edit('src/tax.go');
    expect(briefOf(session.bash(command, 'ok  \tshop/e2e\t1s')).includes('`mise run test:e2e` failed')).toBe(stands);
  });

  test('that lacked a tool says so, and does not blame older code', () => {
    const log =
      '1..2\nok 1 totals\nnot ok 2 invoices\n# (in test file pdf.bats, line 4)\n# pdf.bats: pandoc: command not found';
    const session = started().bash('make test', log, 1).edit('src/tax.go');
    const brief = briefOf(session.bash('go test ./tax', 'ok  \tshop/tax\t1s'));
    expect(brief).toContain('pandoc: command not found');
    expect(brief).not.toContain('older code');
  });
});

test('an excerpt of a long run keeps the tool that a test lacked', () => {
  const log =
    '[all] [cli] not ok 2 invoices\n[all] [api] ok 9 tax\n[all] [cli] # pandoc: command not found\nok 3 totals';
  expect(decisiveLine(toolFailureIn(log))).toBe('pandoc: command not found');
});

describe('a background job', () => {
  test('has ended if its notice came before its id', () => {
    const session = started();
    const id = session.call('Bash', { command: './warm-cache', run_in_background: true });
    session.finish('b9').result(id, 'Command running in background with ID: b9.', { backgroundTaskId: 'b9' });
    expect(briefOf(session)).not.toContain('no result seen');
  });

  test.each([
    ['go test ./...', false],
    ['go test ./cart', true],
  ])('is still awaited after `%s`: %s', (command, isAwaited) => {
    const session = started().background('go test ./tax').bash(command, 'ok  \tshop/cart\t1s');
    expect(briefOf(session).includes('Started, with no result seen')).toBe(isAwaited);
  });
});

test.each([
  [3, true],
  [4, false],
])('a todo list that is %i commits old is still open: %s', (commits, isOpen) => {
  const session = started().todos({ 'Round the tax': 'pending', 'Print the receipt': 'pending' });
  for (let nth = 1; nth <= commits; nth++) session.bash(`git commit -am Step${nth}`, `[main abcdef${nth}] Step${nth}`);
  expect(briefOf(session).includes('Still open')).toBe(isOpen);
  expect(briefOf(session).includes('once set out to do')).toBe(!isOpen);
});

test.each([
  ['rm -rf /srv/trees/fix', false],
  ['rm -r /srv/trees', false],
  ['rm -rf /srv/trees/fix/dist', true],
])('after `%s` the work tree is named: %s', (command, isNamed) => {
  const session = started()
    .bash('git worktree add -b fix /srv/trees/fix')
    .bash('cd /srv/trees/fix && git commit -am Fix', '[fix abcdef1] Fix');
  expect(briefOf(session.bash(command)).includes('Work tree of')).toBe(isNamed);
});

test('an id that a description only mentions was not returned by the call', () => {
  const reply = JSON.stringify({ identifier: 'SHOP-52', description: 'Follows SHOP-17.' });
  const session = started()
    .tool('mcp__tracker__get_issue', { query: 'refunds' }, reply)
    .reply('SHOP-52 follows SHOP-17.');
  expect(briefOf(session)).toMatch(/printed SHOP-52 at/);
});

test.each([
  ['addComment', 'failed'],
  ['repository', 'unknown'],
])('a GraphQL error at %s makes the mutation %s', (field, outcome) => {
  const line = `ID=$(gh api graphql -f query='query { repository { id } }')
gh api graphql -f query='mutation { addComment(input: {}) { id } }' -f id="$ID"`;
  const output = `{"data":null,"errors":[{"path":["${field}"],"message":"Locked"}]}`;
  const { actions } = readCommand({ line, folder: '/app', dialect: 'posix' }, { output }, { checks: [], actions: [] });
  expect(actions.map((action) => action.outcome)).toEqual([outcome]);
});

describe('a conclusion', () => {
  test.each([
    'The topic branch is now two commits behind the trunk.',
    'Latest commits: `abcdef1` for the cart and `abcdef2` for the tax.',
    'The mail catcher on port 1025 was not running.',
    'The tax test is failing because the parser rejected the fixture.',
    'I asked the reviewer about exactly those three cases.',
    'Three small issues, none of them serious.',
  ])('is not "%s"', (text) => {
    expect(statementsBy('subagent', text)).toEqual([]);
  });

  test.each([
    'Two problems in the cart: stale totals and a lost voucher.',
    'The user rejected a queue for the pending refunds.',
  ])('may be "%s"', (text) => {
    expect(statementsBy('subagent', text)).toHaveLength(1);
  });

  test("is not a summary's note of a slip that was mended", () => {
    const summary =
      '- An unused import in cart.ts was fixed by deleting it.\n- Refunds are rounded because the bank requires it.\n- The end of the list of notes is here.';
    expect(statementsBy('summary', summary).map(({ text }) => text)).toEqual([
      'Refunds are rounded because the bank requires it.',
    ]);
  });
});
