import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { suppliedLines } from '../../src/audit/supplied.ts';
import { hostNamed } from '../../src/hosts/list.ts';
import { Passage } from '../../src/text/passage.ts';
import { claudeSession } from '../support/claude-session.ts';
import { codexSession } from '../support/codex-session.ts';
import { geminiSession } from '../support/gemini-session.ts';
import { sandbox } from '../support/sandbox.ts';

function install(box, session, folder = box.project) {
  const name = folder.replace(/[^a-zA-Z0-9]/g, '-');
  return box.write(join(box.home, '.claude/projects', name, `${session.sessionId}.jsonl`), String(session));
}

function work(box) {
  return claudeSession({ folder: box.project })
    .prompt('Add refunds, and never touch the legacy ledger')
    .todos({ 'Write the refund model': 'completed', 'Update the operator guide': 'pending' })
    .write('src/refunds.ts')
    .edit('src/routes.ts')
    .bash('npm test -- --run', 'Tests: 4 passed')
    .bash('git commit -am "Introduce refunds"', '[main 4be91c2] Introduce refunds')
    .bash('gh pr create --fill', 'https://github.com/acme/shop/pull/212')
    .reply('Done.')
    .prompt('Now export them as a spreadsheet');
}

/** Facts, those that the host kept, and those that only the brief has. */
const countsOf = ({ kinds }) =>
  Object.fromEntries(kinds.map(({ kind, facts, host, brief }) => [kind, [facts, host, brief]]));

test('counts what the summary kept and what the brief adds, and writes nothing', () => {
  const box = sandbox();
  const summary =
    'User: "now export them as a spreadsheet". Made refunds.ts, see acme/shop/pull/212. Update the operator guide.';
  install(box, work(box).compaction(summary).write('src/later.ts'));
  expect(countsOf(box.json(['audit']).readable)).toEqual({
    requests: [1, 1, 0],
    earlierWords: [1, 0, 1],
    files: [2, 1, 1],
    commits: [1, 0, 1],
    actions: [1, 1, 0],
    checks: [1, 0, 1],
    doneTasks: [1, 0, 1],
    openTasks: [1, 1, 0],
  });
  const { stdout } = box.run(['audit']);
  expect(stdout).toMatch(/Edited files +2 +50% +50%\n/);
  expect(stdout).toContain('paraphrases');
  expect(existsSync(box.store)).toBe(false);
});

test('lists on request what each summary lost and the brief supplies, with the bytes of each line', () => {
  const box = sandbox();
  const session = work(box).compaction('Now export them as a spreadsheet. Made refunds.ts and routes.ts in #212.');
  const path = install(box, session);
  expect(box.json(['audit']).supplied).toBeUndefined();
  const { supplied, readable } = box.json(['audit', '--facts']);
  expect(supplied).toMatchObject([{ host: 'claude', session: session.sessionId, compaction: 1 }]);
  const [{ lines }] = supplied;
  const facts = lines.flatMap((line) => line.facts);
  expect(facts).toContainEqual({ label: 'Commits', text: '4be91c2 Introduce refunds' });
  expect(facts.map(({ label }) => label)).not.toContain('Edited files');
  const brief = box.json(['brief', '--transcript', path]).text;
  const line = lines.find(({ text }) => text.includes('legacy ledger'));
  expect([brief.includes(`${line.text}\n`), line.bytes]).toEqual([true, Buffer.byteLength(line.text) + 1]);
  expect(readable.suppliedBytes).toBe(lines.reduce((sum, { bytes }) => sum + bytes, 0));
  expect(box.run(['audit', '--facts']).stdout).toContain(`${line.bytes}  Earlier words: Add refunds, and never touch`);
});

test('a line of no counted kind is found by what it quotes', () => {
  const text = '- The agent, 12:10: "Rounding is off by a cent."\n- `pnpm test` fails here\n- `dogear diff` has more';
  expect(suppliedLines([{ heading: 'Learned:', text }], [], new Passage('Do not run pnpm test.'))).toMatchObject([
    { section: 'Learned', bytes: 49, isCounted: false, facts: [{ text: 'Rounding is off by a cent.' }] },
  ]);
});

test("what a host keeps word for word beside its summary counts as the host's", () => {
  const box = sandbox();
  const session = geminiSession({ folder: box.project }).prompt('Add refunds to the shop').reply('Done.');
  session.prompt('Now export them as a spreadsheet').bash('npm test', 'Tests: 4 passed').compaction();
  const { readable } = box.json(['audit', '--transcript', box.write(join(box.home, session.path), String(session))]);
  expect(countsOf(readable)).toMatchObject({ requests: [1, 1, 0], checks: [1, 1, 0], earlierWords: [1, 0, 1] });
});

test("one search of a host's folders finds the same files as a search for each session", async () => {
  const box = sandbox();
  const other = claudeSession({ folder: box.project, sessionId: '5e551011-0000-4000-8000-000000000002' }).prompt('Hi');
  const session = work(box);
  const claude = [install(box, session), install(box, other)];
  const helper = String(claudeSession({ folder: box.project, agentId: 'a1' }).prompt('Help'));
  box.write(join(claude[0], '../agent-a1.jsonl'), helper);
  box.write(join(`${dirname(claude[0])}--claude-worktrees-w`, session.sessionId, 'subagents/agent-a2.jsonl'), helper);
  const parent = codexSession({ folder: box.project }).prompt('Add refunds');
  const codex = [parent, parent.child(), parent.wait(5).fork()].map((one) =>
    box.write(join(box.home, '.codex', one.file), String(one)),
  );
  for (const [host, paths, counts] of [
    ['claude', claude, [3, 1]],
    ['codex', codex, [2, 1, 2]],
  ]) {
    const { sources, sourcesInBulk } = await hostNamed(host).transcripts();
    const found = paths.map(sourcesInBulk());
    expect(found).toEqual(paths.map((path) => sources(path)));
    expect(found.map(({ length }) => length)).toEqual(counts);
  }
});

test("each compaction sees only its own past, a subagent's included", () => {
  const box = sandbox();
  const session = work(box).compaction().wait(100).write('src/later.ts').compaction();
  const path = install(box, session);
  const helper = claudeSession({ folder: box.project, agentId: 'a1' })
    .prompt('Help')
    .write('src/early.ts')
    .wait(60)
    .write('src/between.ts')
    .wait(900)
    .write('src/after.ts');
  box.write(path.replace('.jsonl', '/subagents/agent-a1.jsonl'), String(helper));
  const { readable } = box.json(['audit', '--transcript', path]);
  expect([readable.compactions, countsOf(readable).files]).toEqual([2, [3 + 5, 0, 3 + 5]]);
});

test('a fact that the budget leaves out is not credited to the brief', () => {
  const box = sandbox();
  box.write('.dogear.json', { budget: 1000 });
  const session = work(box);
  for (let file = 0; file < 200; file++) session.write(`src/module-${file}.ts`);
  install(box, session.compaction());
  const [facts, , added] = countsOf(box.json(['audit']).readable).files;
  expect(facts).toBe(202);
  expect(added).toBeLessThan(50);
});

test("a summary that cannot be read stays out of the host's share", () => {
  const box = sandbox();
  install(box, work(box).add({ type: 'system', subtype: 'compact_boundary' }).say('Going on.'));
  const { readable, unreadable } = box.json(['audit']);
  expect([readable.compactions, countsOf(readable).files, countsOf(unreadable).files]).toEqual([
    0,
    [0, 0, 0],
    [2, 0, 2],
  ]);
  expect(box.run(['audit']).stdout).toContain('none of them counts as lost');
});

test('prompts that a host keeps beside an encrypted summary count as its own', () => {
  const box = sandbox();
  const session = codexSession({ folder: box.project })
    .prompt('Add refunds, and never touch the legacy ledger')
    .reply('Done.')
    .prompt('Now export them as a spreadsheet')
    .compaction('', 1);
  const { unreadable } = box.json(['audit', '--transcript', box.write('../rollout.jsonl', String(session))]);
  expect(countsOf(unreadable)).toMatchObject({ requests: [1, 1, 0], earlierWords: [1, 0, 1] });
});

test('looks at this project unless asked for all, or for one session', () => {
  const box = sandbox();
  const other = claudeSession({ folder: '/home/dev/blog', sessionId: '5e551011-0000-4000-8000-00000000b106' });
  install(box, other.prompt('Write a post').compaction(), '/home/dev/blog');
  expect(box.run(['audit'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('No session was found'),
  });
  expect(box.json(['audit', '--all']).readable.compactions).toBe(1);
  expect(box.json(['audit', '--session', 'b106']).readable.compactions).toBe(1);
});

test('says how often each guard has fired', () => {
  const box = sandbox();
  box.write(join(box.store, 'projects/p/firings/a.json'), { guard: 'no-repeats', at: Date.now() });
  expect(box.run(['audit', '--all']).stdout).toContain('no-repeats  1 refusal, the last just now');
  expect(box.json(['audit']).guards).toEqual([]);
});

test.each([
  ['names', 'a.ts', 'See src/a.ts.', true],
  ['names', 'a.ts', 'See data.ts and a.tsx', false],
  ['names', 'test.ts', 'See a.test.ts', false],
  ['names', 'Dockerfile', 'See Dockerfile.dev', false],
  ['names', '#21', 'PR #212', false],
  ['names', '#21', 'acme/shop#21', true],
  ['cites', '4be91c2aa', 'commit `4be91c2`', true],
  ['says', 'go test', 'cargo test', false],
  ['quotes', '金额一律用整数分存储', '用户说金额一律用整数分存储。', true],
  ['quotes', 'Store all amounts as integer cents, never as floats', 'store all amounts as integer cents', true],
  ['quotes', 'Store all amounts as integer cents, never as floats', 'Money is kept in whole cents', false],
])('%s %j in %j: %s', (test, fact, text, found) => {
  expect(new Passage(text)[test](fact)).toBe(found);
});
