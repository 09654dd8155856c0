import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { begun, heirOf, PULL } from '../handoff/support.ts';
import { codexSession } from '../support/codex-session.ts';
import { guarded } from './support.ts';

const ISSUE = 'gh issue create --title "Till is slow" --body a';
const DAY_MS = 86_400_000;

/** A Codex session for which no hook has ever run. */
function elsewhere(box, { ago = DAY_MS, folder = box.project } = {}) {
  const session = codexSession({ folder, start: Date.now() - ago, sessionId: '01a2d680-0000-7000-8000-00000000beef' });
  const run = (command, output) =>
    box.write(join(box.home, '.codex', session.file), String(session.bash(command, output)));
  session.prompt('File the issue.');
  run(ISSUE, 'https://github.com/acme/shop/issues/77');
  return { session, run };
}

test("another host's action is refused once, and so is one that it does later", () => {
  const box = guarded();
  const { run } = elsewhere(box);
  expect(box.bash(ISSUE)).toMatch(/in another session \(Codex, 0000beef\).*77/);
  expect(box.bash(ISSUE)).toBeUndefined();
  expect(box.bash('gh release create v2.0.0')).toBeUndefined();
  run('gh release create v2.0.0', 'https://github.com/acme/shop/releases/tag/v2.0.0');
  expect(box.bash('gh release create v2.0.0')).toContain('v2.0.0');
});

test('a session that has not changed is not read again', () => {
  const box = guarded();
  elsewhere(box);
  expect(box.bash(ISSUE)).toContain('77');
  const record = box.storedFiles().find((path) => path.endsWith('record.json'));
  rmSync(record);
  box.session.compaction();
  expect(box.bash(ISSUE)).toContain('77');
  expect(existsSync(record)).toBe(false);
});

test('it is let through after a week, in another project, after a reset, or when the agent knows of its own', () => {
  const [old, apart, forgotten, known] = [1, 2, 3, 4].map(() => guarded());
  elsewhere(old, { ago: 8 * DAY_MS });
  elsewhere(apart, { folder: join(apart.home, 'blog') });
  const { session } = elsewhere(forgotten);
  expect(forgotten.bash('gh release create v2.0.0')).toBeUndefined();
  forgotten.run(['reset', '--session', session.sessionId, '--yes']);
  elsewhere(known);
  known.session.bash(ISSUE, 'https://github.com/acme/shop/issues/78');
  for (const box of [old, apart, forgotten, known]) expect(box.bash(ISSUE)).toBeUndefined();
});

test('a pull request from a work tree that has been removed is known by its branch', () => {
  const box = guarded();
  const tree = join(box.home, 'refunds');
  box.commit({});
  box.git('worktree', 'add', tree);
  const other = begun('Open the pull request.', {
    box: { ...box, project: tree },
    branch: 'refunds',
    sessionId: 'in-the-tree',
  });
  other.start();
  other.session.bash('gh pr create --fill', PULL);
  other.save();
  box.git('worktree', 'remove', tree);
  expect(box.bash('gh pr create --fill')).toBeUndefined();
  box.git('switch', 'refunds');
  expect(box.bash('gh pr create --fill')).toContain('431');
});

test('what a chain has done counts however old it is', () => {
  const giver = begun('File the issue.', { git: true, start: Date.now() - 20 * DAY_MS });
  giver.session.bash(ISSUE, 'https://github.com/acme/shop/issues/77');
  const call = { hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command: ISSUE } };
  expect(heirOf(giver).hook(call).stdout).toMatch(/in a session that this one continues.*77/);
});

test('a pull request that one session opened and another closed may be opened again', () => {
  const box = guarded(undefined, { start: Date.now() - 2 * DAY_MS });
  box.session.bash('gh pr create --fill', PULL).compaction();
  elsewhere(box).run('gh pr close 431', '');
  expect(box.bash('gh pr create --fill')).toBeUndefined();
});
