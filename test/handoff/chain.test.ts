import { existsSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { codexSession } from '../support/codex-session.ts';
import { scene } from '../support/scene.ts';
import { begun, heirOf, leave, PULL, statusOf } from './support.ts';

test('requests, rules, actions and tasks outlast two handoffs and two compactions', () => {
  const first = begun('Add refunds to the till. Never edit the vendor folder.');
  first.session.bash('gh pr create --fill', PULL).todos({ 'Print the receipt': 'pending' }).compaction();
  const second = heirOf(first, 'Add the gift card screen.');
  second.session.reply('The screen is in.');
  const third = heirOf(second, 'Rename the till module to register, in all its files.');
  third.compact();
  const brief = third.compact();
  expect(brief).toMatch(/compaction 2[\s\S]*Latest request.*\n> Rename the till/);
  for (const fact of ['Add refunds', 'Never edit the vendor', 'gift card screen', '431', 'Print the receipt'])
    expect(brief).toContain(fact);
  expect(statusOf(third).continues.map(({ id }) => id)).toEqual([first, second].map((it) => it.session.sessionId));
  expect(statusOf(first).continuedBy).toMatchObject([{ id: second.session.sessionId }]);
  expect(first.box.run(['status', '--session', second.session.sessionId]).stdout).toMatch(/Continues .*\nHanded to /);
});

test('the request goes on after a nudge, and plan mode and jobs stay behind', () => {
  const giver = begun('Add refunds to the till.');
  giver.session.background('npm run dev').tool('EnterPlanMode', {}, 'Entered plan mode.');
  const brief = heirOf(giver).compact();
  expect(brief).toMatch(/Latest request \(.*under way\):\n> Add refunds/);
  expect(brief).not.toMatch(/plan mode|Started, with no result/);
});

test('a host that keeps its own prompts is still told those of the giver', () => {
  const giver = begun('Add refunds to the till. Never edit the vendor folder.');
  const { box } = giver;
  leave(giver);
  const heir = codexSession({ folder: box.project, start: Date.now() });
  const hook = (source) => {
    const transcript_path = box.write(join(box.home, '.codex', heir.file), String(heir));
    const payload = { hook_event_name: 'SessionStart', source, session_id: heir.sessionId, cwd: box.project };
    return box.hook('codex', { ...payload, transcript_path }).stdout;
  };
  hook('startup');
  heir.prompt('Write the guide for the new refunds screen.').compaction();
  expect(hook('compact')).toContain('Never edit the vendor folder');
});

test("git checks the giver's commit", () => {
  const giver = begun('Add refunds to the till.', { git: true });
  const { box } = giver;
  for (const message of ['Begin', 'Refunds']) box.git('commit', '--allow-empty', '--message', message);
  giver.session.bash('git commit -am Refunds', `[main ${box.git('rev-parse', '--short', 'HEAD')}] Refunds`);
  const heir = heirOf(giver);
  expect(statusOf(heir).actions[0].gone).toBeUndefined();
  box.git('reset', '--hard', 'HEAD~');
  expect(statusOf(heir).actions[0].gone).toBeDefined();
});

test('what the giver does afterwards counts, and what it is told does not', () => {
  const giver = begun('Add refunds to the till.');
  const heir = heirOf(giver);
  heir.compact();
  giver.session.now = Date.now() + 1000;
  giver.session.prompt('Now open the pull request for the blog.').bash('gh pr create --fill', PULL);
  giver.save();
  const brief = heir.compact();
  expect(brief).toMatch(/Latest request.*\n> Add refunds[\s\S]*431/);
  expect(brief).not.toContain('blog');
});

test('a lesson of the giver goes once the heir disproves it', () => {
  const giver = begun('Add refunds to the till.');
  for (let tries = 0; tries < 2; tries++) giver.session.bash('pnpm test', 'bash: pnpm: command not found', 127);
  const heir = heirOf(giver);
  expect(heir.compact()).toContain('has not worked since');
  heir.session.bash('pnpm test', 'Tests  4 passed (4)');
  expect(heir.compact()).not.toContain('has not worked since');
});

test('pins and tasks are the same ones, and share one allowance', () => {
  const giver = begun('Add refunds to the till.');
  const { box } = giver;
  giver.asAgent(['pin', 'a'.repeat(1000)]);
  giver.asAgent(['task', 'add', 'Write the guide']);
  const heir = heirOf(heirOf(giver));
  heir.asAgent(['task', 'add', 'Write the guide']);
  expect(heir.asAgent(['task', 'done', 'guide']).status).toBe(0);
  expect(box.json(['task'])).toMatchObject([{ status: 'done', session: giver.key }]);
  expect(heir.asAgent(['pin', 'b'.repeat(1000)]).stderr).toContain('does not fit');
  expect(box.json(['pin'])).toHaveLength(1);
});

test('a reset in the middle says so, cuts both links and leaves no copy', () => {
  const first = begun('Add refunds to the till.');
  const second = heirOf(first, 'Add the gift card screen.');
  const third = heirOf(second, 'Rename the till module.');
  const { box } = first;
  third.compact();
  const { stdout } = box.run(['reset', '--session', second.session.sessionId, '--yes']);
  const [giver, heir] = [first, third].map(({ session }) => session.sessionId.slice(-8));
  expect(stdout.replace(/\s+/g, ' ')).toMatch(new RegExp(`cuts the link to .*${giver}.*cuts the link from .*${heir}`));
  expect(box.storedFiles().filter((path) => box.read(path).includes('gift card'))).toEqual([]);
  expect(third.compact()).not.toMatch(/refunds|gift card/);
  expect(statusOf(first).continuedBy).toEqual([]);
});

test('a chain in use outlives pruning and the loss of its transcripts, or else the brief says so', () => {
  const first = begun('Add refunds to the till.');
  const { box } = first;
  const third = heirOf(heirOf(first, 'Add the gift card screen.'), 'Rename the till module.');
  rmSync(first.transcript);
  for (const path of box.storedFiles()) utimesSync(path, 1e9, 1e9);
  third.compact();
  const brief = third.compact();
  expect(brief).toContain('Add refunds');
  expect(brief).not.toContain('partial');
  for (const path of box.storedFiles()) if (path.includes(first.key) || path.endsWith('inherited.json')) rmSync(path);
  expect(third.compact()).toContain('Nothing is left of Claude Code session');
});

test('a chain that nobody uses is pruned whole', () => {
  const giver = begun('Add refunds to the till.');
  const { box } = giver;
  const heir = heirOf(giver);
  for (const path of box.storedFiles()) utimesSync(path, 1e9, 1e9);
  scene({ box }).start();
  expect([giver, heir].filter(({ key }) => existsSync(join(box.store, 'sessions', key)))).toEqual([]);
});

test('the earlier sessions are not opened again while none of them changes', () => {
  const first = begun('Add refunds to the till.');
  const { box } = first;
  const third = heirOf(heirOf(first));
  third.compact();
  const record = join(box.store, 'sessions', first.key, 'record.json');
  rmSync(record);
  expect(third.compact()).toContain('Add refunds');
  expect(existsSync(record)).toBe(false);
});
