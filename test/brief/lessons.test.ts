import { describe, expect, test } from 'vitest';
import { checkSection } from '../../src/brief/checks.ts';
import { taughtPieces } from '../../src/brief/taught.ts';
import { describeEntry } from '../../src/log/describe.ts';
import { Passage } from '../../src/text/passage.ts';
import { claudeSession } from '../support/claude-session.ts';
import { facts, readIn } from '../support/read-in-parts.ts';
import { briefOf, recordOf, situationOf } from '../support/situation.ts';

const ROOT = '/home/dev/shop';
const edit = (path = 'src/cart.ts') => ({ path });

/** A step is an edit, or a command with its output and exit status. */
function sessionOf(steps) {
  const session = claudeSession().prompt('Add refunds.');
  for (const step of steps) Array.isArray(step) ? session.bash(...step) : session.edit(step.path);
  return session;
}

const textOf = (pieces) => pieces.map(({ forms }) => forms.at(-1).text).join('\n');
const taughtBy = (session, summary = '') =>
  textOf(taughtPieces(situationOf(session, { summary: new Passage(summary) })));
const taught = (steps, summary) => taughtBy(sessionOf(steps), summary);
const checked = (steps, summary = '') =>
  textOf(checkSection(situationOf(sessionOf(steps), { summary: new Passage(summary) })).pieces);

const NO_COMPOSE = ['docker-compose up -d', 'bash: line 1: docker-compose: command not found', 127];
const COMPOSE = ['docker compose up -d', 'Started'];
const PASS = 'Tests: 12 passed, 12 total';
const FAIL = '● cart › rounds\nTests: 2 failed, 10 passed, 12 total';

describe('a command that fails here', () => {
  test('is shown with its error and the form that worked', () => {
    expect(briefOf(sessionOf([NO_COMPOSE, ['which docker', '/usr/bin/docker'], COMPOSE]))).toContain(
      'Learned along the way:\n- `docker-compose up -d` failed ("docker-compose: command not found"); `docker compose up -d` worked\n',
    );
  });

  test.each([
    [
      'a missing program behind a pipe',
      ['python seed.py 2>&1 | tail -5', 'zsh:1: command not found: python'],
      'python3 seed.py',
    ],
    [
      'a message in another language',
      ['python seed.py', 'bash: Zeile 1: python: Kommando nicht gefunden.', 127],
      'python3 seed.py',
    ],
    ['a missing package manager', ['pnpm seed', 'sh: 1: pnpm: not found', 127], 'npm run seed'],
    ['a missing launcher', ['poetry run alembic heads', 'sh: 1: poetry: not found', 127], 'alembic heads'],
    ['a missing search tool', ['rg -n refund src', 'sh: 1: rg: not found', 127], 'grep -rn refund src'],
    [
      'a program of an environment',
      ['pytest -q', 'bash: pytest: command not found', 127],
      'source .venv/bin/activate && pytest -q',
    ],
    ['a missing module', ['python3 -m pytest', '/usr/bin/python3: No module named pytest', 1], 'uv run pytest'],
    ['a missing script', ['pnpm test', 'ERR_PNPM_NO_SCRIPT Missing script: test', 1], 'pnpm vitest run'],
    ['a missing target', ['make db-seed', "make: *** No rule to make target 'db-seed'.  Stop.", 2], 'make seed'],
    ['a script of one package', ['npm run seed', 'npm error Missing script: "seed"', 1], 'npm run seed -w api'],
    ['an unknown option', ['helm list --every', 'Error: unknown flag: --every', 1], 'helm list --all'],
    [
      'an option of another system',
      ['grep -oP x.y notes.txt', 'grep: invalid option -- P', 2],
      'grep -oE x.y notes.txt',
    ],
    [
      'an unknown option in another language',
      ['git stash list --kurz', 'Fehler: Unbekannte Option: --kurz', 129],
      'git stash list --oneline',
    ],
    [
      'a missing build tag',
      ['go test ./e2e', 'package shop/e2e: build constraints exclude all Go files in /e2e', 1],
      'go test -tags e2e ./e2e',
    ],
    [
      'a missing variable',
      ['node seed.js', 'Error: DATABASE_URL is not set', 1],
      'DATABASE_URL=sqlite:dev.db node seed.js',
    ],
    [
      'a missing option',
      ['npm install', 'npm error ERESOLVE unable to resolve dependency tree', 1],
      'npm install --legacy-peer-deps',
    ],
    [
      'a version that does not build',
      ['pip install lxml==4.2', 'error: command gcc failed', 1],
      'pip install lxml==5.2',
    ],
    [
      'a route that is not there',
      ['curl -s localhost:3000/orders/7', 'Cannot GET /orders/7'],
      'curl -s localhost:3000/api/orders/7',
    ],
  ])('%s', (_, failure, works) => {
    const text = taught([failure, [works, 'done']]);
    expect(text).toMatch(/^- `.*` failed \(".+"\); `.*` (?:worked|ran)$/);
    expect(text).toContain(`; \`${works}\``);
  });

  test.each([
    ['stylelint app.css', 'bash: stylelint: command not found', 'git add app.css'],
    ['eslint seed.js', 'bash: eslint: command not found', 'node seed.js'],
    ['ruff check .', 'bash: ruff: command not found', 'npm run lint'],
    ['rg refund src', 'bash: rg: command not found', 'ls src'],
    ['pnpm seed', 'bash: pnpm: command not found', 'npm run reset'],
    ['npm run db:seed', 'npm error Missing script: "db:seed"', 'npm run db:reset'],
    ['npm run test:e2e', 'npm error Missing script: "test:e2e"', 'npm test'],
    ['pytest --cov', 'pytest: error: unrecognized arguments: --cov', 'pytest --fixtures'],
  ])('`%s` (%s) is not paired with `%s`, which does another job', (failed, error, next) => {
    expect(
      taught([
        [failed, error, 127],
        [next, 'done'],
      ]),
    ).not.toMatch(/worked|ran$/);
  });

  test('the wrong folder is shown with the right one', () => {
    const failure = [
      'cargo build',
      'error: could not find `Cargo.toml` in `/home/dev/shop` or any parent directory',
      101,
    ];
    expect(taught([failure, ['cd engine && cargo build', '']])).toMatch(
      /`cargo build` failed in the project's root .*; it worked in engine$/,
    );
  });

  test('words in backticks that the shell ran are no missing programs', () => {
    expect(
      taught([['gh issue comment 7 --body "Use `refundAll` from now on"', 'bash: refundAll: command not found']]),
    ).toMatch(/^- The shell ran the words in backticks in a text given to `gh issue comment 7`.*\)$/);
  });

  test('a check that was typed wrongly is no failing check', () => {
    const steps = [
      ['pnpm test', 'ERR_PNPM_NO_SCRIPT Missing script: test', 1],
      ['pnpm vitest run', PASS],
    ];
    expect(checked(steps)).toBe('- `pnpm vitest run` passed at 10:00 (12 passed)');
  });

  test.each([
    ['a test that passed after an edit', [['npm test', FAIL, 1], edit(), ['CI=1 npm test', PASS]]],
    [
      'a narrower run that passed',
      [
        ['npx jest', FAIL, 1],
        ['npx jest -t tax', PASS],
      ],
    ],
    [
      'the tests of another package',
      [
        ['npm test', FAIL, 1],
        ['cd api && npm test', PASS],
      ],
    ],
    [
      'tests that keep failing',
      [
        ['npm test', FAIL, 1],
        ['npm test', FAIL, 1],
      ],
    ],
    [
      'a search with no match',
      [
        ['grep -r x src', '', 1],
        ['grep -r x src', '', 1],
        ['grep -ri x src', 'a: X'],
      ],
    ],
    ['a search that finds an error message', [['grep -rh --color error logs | head', 'unknown option --color']]],
    [
      'a slip in a path',
      [
        ['cat src/crat.ts', 'cat: src/crat.ts: No such file or directory', 1],
        ['cat src/cart.ts', 'x'],
      ],
    ],
    [
      "a slip in a script's path",
      [
        ['./sede.sh', 'bash: ./sede.sh: No such file or directory', 127],
        ['./seed.sh', 'ok'],
      ],
    ],
    [
      "a slip in a program's name",
      [
        ['gti status', 'bash: gti: command not found', 127],
        ['git status', 'clean'],
      ],
    ],
    ['a failure that later worked unchanged', [NO_COMPOSE, COMPOSE, ['docker-compose ps', 'db']]],
    ['a program that was since installed', [NO_COMPOSE, COMPOSE, ['sudo apt-get install -y compose-v1', 'done']]],
    ['a script that was since added', [['npm run seed', 'npm error Missing script: "seed"', 1], edit('package.json')]],
    [
      'a script that is being debugged',
      [['node seed.js', 'TypeError: x', 1], ['node seed.js', 'TypeError: y', 1], edit()],
    ],
    [
      'a way round a safeguard',
      [
        ['terraform destroy', 'Error: protected', 1],
        ['terraform destroy --force', 'done'],
      ],
    ],
    [
      'something that worked before',
      [
        ['redis-cli dbsize', '3'],
        ['redis-cli dbsize', 'refused', 1],
        ['redis-cli dbsize', 'refused', 1],
      ],
    ],
    [
      'a wrong id',
      [
        ['gh api repos/a/b/releases/1', 'gh: Not Found (HTTP 404)', 1],
        ['gh api repos/a/b/releases/2', '{}'],
      ],
    ],
    [
      'a server that was since started',
      [
        ['psql -l', 'refused', 2],
        ['pg_ctl start', 'started'],
        ['psql -l -x', 'shop'],
      ],
    ],
  ])('no lesson comes of %s', (_, steps) => {
    expect(taught(steps)).toBe('');
  });

  test('is left to a summary that has both forms, but not to one that only uses the wrong one', () => {
    expect(taught([NO_COMPOSE, COMPOSE], 'docker-compose is missing; use docker compose.')).toBe('');
    expect(taught([NO_COMPOSE, COMPOSE], 'Next: docker-compose up.')).toContain('docker compose up');
  });

  test('outlasts a long session, whose memory stays small', () => {
    const session = sessionOf([NO_COMPOSE, COMPOSE]);
    for (let step = 0; step < 600; step++) session.bash(`queue send job${step}`, `id: ${7_000_001 + step}`, step % 2);
    expect(taughtBy(session)).toContain('docker compose up');
    expect(JSON.stringify(recordOf(session).conversations).length).toBeLessThan(16_000);
  });
});

describe('an approach that failed', () => {
  const tries = [
    ['pip install lxml', 'error: command gcc failed', 1],
    ['pip install lxml --no-binary :all:', 'error: command gcc failed', 1],
  ];

  test('is kept once it has failed twice, and until it works', () => {
    expect(taught(tries.slice(0, 1))).toBe('');
    expect(taught([...tries, edit(), ['pip install rich', 'done']])).toBe(
      '- `pip install lxml` failed twice, also with `--no-binary :all:`, last at 10:00 ("command gcc failed"), and has not worked since',
    );
    expect(taught([...tries, ['pip install lxml', 'done']])).toBe('');
  });

  test('a tool that keeps failing is kept with what the shell did in its place, until it works', () => {
    const start = Date.UTC(2027, 2, 2, 9);
    const of = (events) => taughtBy({ events: events.map((event) => ({ at: start, callId: 'c', ...event })) });
    const broken = { kind: 'result', tool: 'Grep', output: 'spawn rg ENOENT', exitCode: 1 };
    const shell = [
      { kind: 'command', line: 'grep -r x src', folder: ROOT, dialect: 'posix' },
      { kind: 'result', output: 'a: x', exitCode: 0 },
    ];
    expect(of([broken, ...shell])).toBe('');
    expect(of([broken, broken, ...shell])).toBe(
      '- The tool Grep failed twice ("spawn rg ENOENT"); `grep` in the shell worked',
    );
    expect(of([broken, broken, ...shell, { ...broken, exitCode: 0 }])).toBe('');
  });
});

describe('checks', () => {
  test('a failure from before the first edit is said to be, until a pass', () => {
    const steps = [['npm test', FAIL, 1], edit(), ['npm test', FAIL, 1]];
    expect(checked(steps)).toBe(
      '- `npm test` failed at 10:00 (10 passed, 2 failed): "● cart › rounds". It also failed at 10:00 (10 passed, 2 failed), before the first edit on record, with the same first error',
    );
    expect(checked([...steps, ['npm test', PASS]])).not.toContain('failed');
  });

  test('so is one with the changes stashed, with its own error if that differs', () => {
    const stashed = ['git stash -q; npm test; git stash pop -q', '● tax › adds\nTests: 1 failed, 11 passed, 12 total'];
    expect(checked([edit(), ['npm test', FAIL, 1], stashed])).toContain(
      '(11 passed, 1 failed), with some or all changes stashed: "● tax › adds"',
    );
  });

  test.each([
    [edit()],
    [['python3 - <<EOF\nfix()\nEOF', '']],
    [['npx prettier --write .', '']],
    [['npm i left-pad', '']],
  ])('nothing is said to have failed before the work after %j', (change) => {
    expect(checked([change, ['npm test', FAIL, 1], edit(), ['npm test', FAIL, 1]])).not.toContain('first edit');
  });

  test('passes share a line, and leave their counts to a summary that has them while they hold', () => {
    const steps = [
      ['npm test', PASS],
      ['golangci-lint run', '0 issues.'],
    ];
    expect(checked(steps)).toBe('- `npm test` (12 passed) and `golangci-lint run` (0 issues) passed at 10:00');
    expect(checked(steps, 'All 12 tests pass.')).toBe(
      '- `npm test` and `golangci-lint run` (0 issues) passed at 10:00',
    );
    expect(checked([...steps, edit()], 'All 12 tests pass.')).toMatch(
      /\(12 passed\).*, but cart.ts changed after that$/,
    );
  });

  test('a whole suite that has not run since is shown beside a part that has', () => {
    const text = checked([['pytest', '90 passed in 3s'], edit(), ['pytest tests/test_cart.py', '4 passed in 1s']]);
    expect(text).toMatch(/`pytest` passed .*90 passed.*changed after that\n.*test_cart.py` passed/);
  });

  test('long names keep what tells them apart', () => {
    const run = (name) => [
      `npx jest ${['cart', 'tax', name].map((own) => `packages/storefront/test/unit/${own}.test.ts`).join(' ')}`,
      FAIL,
      1,
    ];
    expect(checked([run('refund'), run('coupon')])).toMatch(
      /`npx jest …\/cart.test.ts … …\/refund.test.ts`.*\n.*…\/coupon.test.ts`/,
    );
  });
});

describe('values', () => {
  const made = ['tickets create --title "Round refunds up" --priority 2', 'Created SHOP-481'];
  const used = ['tickets show SHOP-481', 'open'];

  test('one that a call printed is kept with its origin once it is used, unless the summary has it', () => {
    expect(taught([made])).toBe('');
    expect(taught([made, used])).toBe("- `tickets create 'Round refunds up'` printed SHOP-481 at 10:00");
    expect(taught([made, used], 'Working on SHOP-481.')).toBe('');
  });

  test('an address counts when a reply gives it, and a number is named', () => {
    const session = sessionOf([['tunnel open', 'Forwarding https://calm-otter.tunnel.test']]).reply(
      'It is at https://calm-otter.tunnel.test.',
    );
    expect(taughtBy(session)).toContain('`tunnel open` printed https://calm-otter.tunnel.test');
    expect(
      taught([
        ['preview up', 'Listening on port 4817'],
        ['curl localhost:4817/health', 'up'],
      ]),
    ).toContain('printed port 4817');
  });

  test('MCP calls give and use them too', () => {
    const session = sessionOf([])
      .tool('mcp__ci__trigger', { name: 'nightly' }, '{"run_id":88123456}')
      .tool('mcp__ci__logs', { id: 88123456 }, 'ok');
    expect(taughtBy(session)).toContain("`ci trigger 'nightly'` printed run_id 88123456");
  });

  test('one that has not been used for long is dropped', () => {
    expect(taught([made, used, ...Array.from({ length: 200 }, () => ['ls', 'src'])])).toBe('');
  });

  test.each([
    ['acme auth print', 'k7-2291-ab', 'acme sync k7-2291-ab'],
    ['acme setup', 'api key: k7-2291-ab', 'acme sync k7-2291-ab'],
    ['acme setup', 'k7-2291-ab', 'acme sync --token k7-2291-ab'],
    ['acme setup', 'Zq81mPx04LkT77aaB3cD90ee', 'acme sync Zq81mPx04LkT77aaB3cD90ee'],
    ['acme share', 'https://files.test/a?sig=77ab', 'curl https://files.test/a?sig=77ab'],
  ])('what may be a secret is not kept: `%s` prints %s', (line, output, use) => {
    expect(
      taught([
        [line, output],
        [use, ''],
      ]),
    ).not.toMatch(/k7-|Zq81|sig=/);
  });

  test('one that is never used is not stored', () => {
    expect(JSON.stringify(recordOf(sessionOf([made])))).not.toContain('SHOP-481');
  });

  test('a script that is run again and again is kept with its options', () => {
    const runs = [1, 2, 3].map((day) => [`TZ=UTC node tools/replay.js --day ${day}`, 'done']);
    expect(taught(runs.slice(1))).toBe('');
    expect(taught(runs)).toBe('- The agent often ran commands like `TZ=UTC node tools/replay.js --day 3`');
    expect(taught(runs, 'Use `TZ=UTC node tools/replay.js --day N`.')).toBe('');
  });
});

describe('where the work lives', () => {
  const added = ['git worktree add -b feat/refunds ../shop-refunds origin/main', 'Preparing worktree'];
  const edited = edit('/home/dev/shop-refunds/src/cart.ts');

  test('a work tree is named with its branch once work is done in it, and until it is removed', () => {
    expect(taught([added, edit()])).toBe('');
    expect(taught([added, edited])).toBe(
      '- Work tree of the edits up to 10:00: /home/dev/shop-refunds, last seen on branch feat/refunds',
    );
    expect(taught([added, edited], 'In /home/dev/shop-refunds on feat/refunds.')).toBe('');
    expect(taught([added, edited, ['git worktree remove ../shop-refunds', '']])).toBe('');
  });

  test('`git -C` shows one, and a switch of branch is followed', () => {
    const status = ['git -C ../shop-refunds status -sb', '## fix/tax...origin/fix/tax'];
    expect(taught([status, edited])).toContain('on branch fix/tax');
    expect(taught([status, edited, ['git -C ../shop-refunds checkout -q v2', '']])).toMatch(/shop-refunds$/);
  });

  test('a folder of the project is no work tree', () => {
    expect(taught([['cd src && git status', 'On branch main'], edit()])).toBe('');
  });

  test('a pull request that calls keep coming back to is named', () => {
    const steps = [
      ['gh pr view 112', 'Refunds'],
      ['gh api repos/acme/shop/pulls/112/comments', '[]'],
    ];
    expect(taught(steps.slice(0, 1))).toBe('');
    expect(taught(steps)).toBe('- Recent calls were about pull request #112 of acme/shop');
    expect(taught(steps, 'Reviewing PR #112.')).toBe('');
  });
});

test('the log tells when a lesson was learned, and when it lapsed', () => {
  const { entries } = recordOf(sessionOf([NO_COMPOSE, COMPOSE, ['docker-compose ps', 'db']]));
  const lines = entries
    .filter(({ kind }) => kind === 'lesson')
    .map((entry) => describeEntry({ root: ROOT, home: '~' }, entry));
  expect(lines.map((line) => [line.startsWith('may no longer hold'), line.endsWith('worked')])).toEqual([
    [false, false],
    [false, true],
    [true, true],
  ]);
});

test('the same is learned when a hook runs after every line', async () => {
  const text = sessionOf([
    NO_COMPOSE,
    COMPOSE,
    ['jobs create', 'job_id: 5512345'],
    ['jobs show 5512345', 'ok'],
  ]).toString();
  const whole = facts(await readIn('claude', [text]));
  expect([whole.learned.lessons.length, whole.learned.values.length]).toEqual([1, 1]);
  expect(facts(await readIn('claude', text.split(/(?<=\n)/))).learned).toEqual(whole.learned);
});
