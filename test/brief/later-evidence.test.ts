import { describe, expect, test } from 'vitest';
import { outcomes, run } from '../shell/run.ts';
import { claudeSession } from '../support/claude-session.ts';
import { briefOf } from '../support/situation.ts';

const started = () => claudeSession().prompt('Add refunds.').edit('src/cart.ts');

describe('a failure of Go', () => {
  const detailOf = (output) => run('mise run test', output, 1).checks[0].detail;

  test('is not told by a line that the test only logged', () => {
    const log = '--- FAIL: TestTax (0.1s)\n    db.go:9: opened\n        in memory\n\n    tax_test.go:30: got 2\nFAIL';
    expect(detailOf(log)).toBe('--- FAIL: TestTax');
  });

  test('is told by its sole message', () => {
    const log = '--- FAIL: TestTax (0.1s)\n    tax_test.go:30: got 2\n--- FAIL: TestSum (0s)\n    sum_test.go:4: no';
    expect(detailOf(log)).toBe('TestTax tax_test.go:30: got 2');
  });

  test("is told by its package sooner than by the task runner's last words", () => {
    expect(detailOf('FAIL\tshop/tax\t0.2s\n[test] ERROR task failed')).toBe('FAIL shop/tax 0.2s');
  });
});

describe('a narrow failure', () => {
  const failed = () => started().bash('go test ./tax/...', 'FAIL\tshop/tax\t0.2s', 1).edit('tax/tax.go');

  test('gives way to a wider failure of newer code', () => {
    const brief = briefOf(failed().bash('go test ./...', 'FAIL\tshop/cart\t0.2s', 1));
    expect(brief).toContain('`go test ./...` failed');
    expect(brief).not.toContain('`go test ./tax/...` failed');
  });

  test.each([
    ['go test ./...', false],
    ['go test ./cart/...', true],
    ['go test ./... -ru…', true],
  ])('after a task that ran `%s` stands: %s', (script, stands) => {
    const brief = briefOf(failed().bash('mise run test', `[test] $ ${script}\nok  \tshop/cart\t0.2s`));
    expect(brief.includes('`go test ./tax/...` failed')).toBe(stands);
  });
});

describe('a program in the line itself', () => {
  const written = (...args) => run(...args).writes.map(({ path }) => path);
  const python = (code) => `python3 - <<'EOF'\n${code}\nEOF`;

  test.each([
    [python("p='a.py'\ns=open(p).read()\nopen(p,'w').write(s)\np='b.py'\nopen(p,'w').write(s)"), ['a.py', 'b.py']],
    [python('p = Path("a.py")\np.write_text(p.read_text())'), ['a.py']],
    [python('with open("a.py", "a") as f:\n  f.write(open("b.py").read())'), ['a.py']],
    ["node <<'EOF'\nconst f = 'a.js';\nfs.writeFileSync(f, '');\nEOF", ['a.js']],
    [`node -e "require('fs').writeFileSync('a.js', '')"`, ['a.js']],
    [python("p='a.py'\nfor p in names:\n  open(p,'w')"), []],
    [python("p='a.py'\ndef save(p, s):\n  open(p,'w')"), []],
    [python("p='src/' + name\nopen(p,'w')"), []],
    [python(`print("""open('a.py','w')""")`), []],
    [python("os.chdir('src')\nopen('a.py','w')"), []],
  ])('writes the files that it names: %s', (line, names) => {
    expect(written(line)).toEqual(names.map((name) => `/app/${name}`));
  });

  test('has written unless it broke off, where its status is hidden', () => {
    const line = `${python("open('a.py','w')")}\ngit status`;
    expect(written(line, 'On branch main')).toEqual(['/app/a.py']);
    expect(written(line, 'Traceback (most recent call last):\nOn branch main')).toEqual([]);
  });

  test('makes a check stale', () => {
    const session = started().bash('npm test', ' Test Files  2 passed (2)').bash(python("open('tax.py','w')"));
    expect(briefOf(session)).toContain('but tax.py changed after that');
  });
});

test('the part of a reply that `gh api` selects shows success', () => {
  const call = "gh api graphql -f query='mutation { addComment }' --jq .data.url";
  const line = `${call}\n${call}\necho done`;
  const address = 'https://github.com/dev/shop/pull/4#issuecomment-12345';
  expect(outcomes(line, `${address}\n${address}6\ndone`)).toBe('ok ok');
  expect(outcomes(line, `{"errors":[{"message":"no"}]}\n${address}\ndone`)).not.toContain('ok');
});

test.each([
  ['{"Name":"a.txt","Hash":"Qm12"}', 'ok'],
  ['{"uuid":"12ab","detail":"Not allowed"}', 'unknown'],
])('a reply to curl of %s is %s', (reply, outcome) => {
  expect(outcomes('curl -s -F f=@a.txt https://files.example.com/add', reply)).toBe(outcome);
});

describe('without git', () => {
  const committed = () =>
    started()
      .bash('git commit -m Cart', '[main aaaaaa1] Cart')
      .bash('git commit -m Tax', '[main bbbbbb2] Tax')
      .bash('git pull --rebase', 'Rebasing (1/1)\rSuccessfully rebased and updated refs/heads/main.');

  test('a hash that a rebase took in is marked', () => {
    const brief = briefOf(committed());
    expect(brief).toContain('bbbbbb2 "Tax" (hash from before a rebase)');
    expect(brief).toContain('aaaaaa1 "Cart"\n');
  });

  test('a log of the branch gives the new hash, and one of another does not', () => {
    const listing = 'cccccc3 Tax\naaaaaa1 Cart';
    expect(briefOf(committed().bash('git log --oneline -2', listing))).toContain('aaaaaa1 "Cart", cccccc3 "Tax"');
    expect(briefOf(committed().bash('git log --oneline release', listing))).not.toContain('cccccc3');
  });

  test('edits on a branch that was left for the trunk are told apart', () => {
    const session = () => claudeSession().prompt('Add refunds.').moveTo({ branch: 'trial' }).edit('src/old.ts');
    const on = (branch) => briefOf(session().moveTo({ branch }).edit('src/new.ts'));
    expect(on('main')).toContain('Edited on trial, which the session then left: src/old.ts');
    expect(on('trial-2')).not.toContain('then left');
  });
});

test('the rounds of one loop are no routine', () => {
  const session = started().bash('for n in 1 2 3 4; do MODE=fast ./bench.sh --size $n; done');
  expect(briefOf(session)).not.toContain('often ran');
});

test('scratch is not for rereading, but a document in a temporary folder is', () => {
  const brief = briefOf(started().edit('/tmp/probe.js').read('/tmp/run.output').read('/tmp/spec.md'));
  const list = brief.slice(brief.indexOf('Worth rereading'));
  expect(list).toContain('/tmp/spec.md');
  expect(list).not.toMatch(/probe|run\.output/);
});
