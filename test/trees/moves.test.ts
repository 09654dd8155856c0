import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hasCreationTimes, slashed } from '../support/platform.ts';
import { repository } from './support.ts';

const PIN = 'Amounts are in cents';

function pinned() {
  const box = repository();
  box.run(['pin', PIN]);
  const move = (from, to) => {
    renameSync(from, box.at(to));
    return box.at(to);
  };
  return {
    ...box,
    move,
    clone(from, to) {
      execFileSync('git', ['clone', from, box.at(to)], { env: box.env, stdio: 'ignore' });
      return box.at(to);
    },
    copy(from, to) {
      cpSync(from, box.at(to), { recursive: true, preserveTimestamps: true });
      return box.at(to);
    },
  };
}

test('pins, tasks and sessions follow a repository, there and back', () => {
  const box = pinned();
  box.run(['task', 'add', 'Update the guide']);
  const session = box.session(box.project, 'Add refunds');
  box.run(['pin', 'Not a timeout', '--session', session.id]);
  const moved = box.move(box.project, 'store');
  const brief = session.start('compact', moved);
  for (const fact of [PIN, 'Update the guide', 'Not a timeout', 'Add refunds']) expect(brief).toContain(fact);
  expect(box.run(['status'], { cwd: moved })).toMatchObject({ stdout: expect.stringContaining('refunds'), stderr: '' });
  expect(box.pinsIn(box.move(moved, 'shop'))).toEqual([PIN, 'Not a timeout']);
});

test("a moved session's files and documents are found in the new folder", () => {
  const box = pinned();
  for (const path of ['docs/specs/refunds.md', 'src/refund.js']) box.write(path, 'Round half up.\n');
  const work = (builder) => builder.write('src/refund.js', 'Round half up.\n');
  const [saved, unread] = [1, 2].map(() => box.session(box.project, 'Add refunds', { work }));
  saved.start('compact');
  const cwd = box.move(box.project, 'store');
  box.write(join(cwd, 'docs/specs/refunds.md'), 'Round half to even.\n');
  for (const { id } of [saved, unread]) {
    const { text } = box.json(['brief', '--session', id], { cwd });
    expect(text).toContain('refund.js');
    expect(text).not.toContain('shop');
    expect(box.run(['diff', '--session', id], { cwd }).stdout).toContain('+Round half to even.');
  }
});

test('a waiting handoff follows too', () => {
  const box = pinned();
  box.run(['handoff', '--session', box.session(box.project, 'Add refunds').id]);
  expect(box.session(box.move(box.project, 'store'), 'Go on').opening).toContain('Add refunds');
});

test('commands that meet the move at once all see the pins', async () => {
  const box = pinned();
  const cwd = box.move(box.project, 'store');
  const runs = await Promise.all([1, 2, 3, 4].map(() => box.start(['pin'], { cwd })));
  expect(runs.map(({ stdout }) => stdout.includes(PIN))).toEqual([true, true, true, true]);
});

test.each(['clone', 'copy'])('a %s gets none, even once the original has gone', (way) => {
  const box = pinned();
  const second = box[way](box.project, 'second');
  expect(box.pinsIn(second)).toEqual([]);
  const moved = box.move(box.project, 'store');
  expect([box.pinsIn(second), box.pinsIn(moved)]).toEqual([[], [PIN]]);
  rmSync(moved, { recursive: true });
  expect(box.pinsIn(box.move(second, 'third'))).toEqual([]);
});

test('a clone at the old path gets none, and does not cost the original its own', () => {
  const box = pinned();
  const moved = box.move(box.project, 'store');
  box.clone(moved, 'shop');
  box.run(['pin', 'Only for the clone']);
  expect([box.pinsIn(box.project), box.pinsIn(moved)]).toEqual([['Only for the clone'], [PIN]]);
});

test('a fresh clone is told of the pins and tasks of the folder that it replaced, and can take them', () => {
  const box = pinned();
  box.run(['task', 'add', 'Update the guide']);
  const origin = box.clone(box.project, 'origin');
  rmSync(box.project, { recursive: true });
  box.clone(origin, 'shop');
  for (const command of ['status', 'pin']) expect(box.run([command]).stderr).toContain('dogear pin --restore');
  expect(box.json(['pin', '--restore'], { cwd: origin })).toEqual([]);
  expect(box.json(['pin', '--restore'])).toHaveLength(2);
  expect(box.run(['pin'])).toMatchObject({ stdout: expect.stringContaining(PIN), stderr: '' });
  expect(box.run(['task']).stdout).toContain('Update the guide');
});

test.each([
  ['the original has turned up', (box, moved) => box.pinsIn(moved)],
  ['a reset', (box) => box.run(['reset', '--yes'])],
])('nothing is set aside after %s', (_, change) => {
  const box = pinned();
  const moved = box.move(box.project, 'store');
  box.clone(moved, 'shop');
  expect(box.run(['pin']).stderr).toContain('--restore');
  change(box, moved);
  expect(box.json(['pin', '--restore'])).toEqual([]);
});

test('two repositories that swap names keep their own', () => {
  const box = pinned();
  const second = box.clone(box.project, 'second');
  box.run(['pin', 'Only for the clone'], { cwd: second });
  const spare = box.move(box.project, 'spare');
  box.move(second, 'shop');
  box.move(spare, 'second');
  expect([box.pinsIn(box.project), box.pinsIn(second)]).toEqual([['Only for the clone'], [PIN]]);
});

test('a backup that is restored in place keeps them, and they follow it afterwards', () => {
  const box = pinned();
  const backup = box.copy(box.project, 'backup');
  rmSync(box.project, { recursive: true });
  expect(box.pinsIn(box.move(backup, 'shop'))).toEqual([PIN]);
  expect(box.pinsIn(box.move(box.project, 'store'))).toEqual([PIN]);
});

test('a reset holds after a move, also for a session that dogear had not seen', () => {
  const box = pinned();
  const session = box.session(box.project, 'Add refunds');
  box.run(['reset', '--yes']);
  const moved = box.move(box.project, 'store');
  expect(session.start('compact', moved)).not.toContain('Add refunds');
  expect(box.session(moved, 'Fix the basket').start('compact')).not.toContain('Fix the basket');
});

test('the reset of a repository that was at the new path hides nothing', () => {
  const box = pinned();
  const cwd = box.clone(box.project, 'store');
  box.run(['pin', 'Only for the clone'], { cwd });
  box.run(['reset', '--yes'], { cwd });
  rmSync(cwd, { recursive: true });
  expect(box.pinsIn(box.move(box.project, 'store'))).toEqual([PIN]);
});

describe('in a store that has no places yet', () => {
  function unplaced(prepare = (box) => box.session(box.project, 'Add refunds')) {
    const box = pinned();
    const [clone, copy] = [box.clone(box.project, 'clone'), box.copy(box.project, 'copy')];
    prepare(box);
    rmSync(join(box.store, 'places'), { recursive: true });
    return { box, twins: [clone, copy] };
  }

  function withDocument(box) {
    box.write('docs/specs/refunds.md', '# Refunds\n');
    box.session(box.project, 'Add refunds');
  }

  function withCommit(box) {
    const env = { ...box.env, GIT_COMMITTER_DATE: `${Math.ceil(Date.now() / 1000)} +0000` };
    const commit = ['-c', 'user.name=Dev', '-c', 'user.email=dev@example.com', 'commit', '--allow-empty', '-m', 'Add'];
    const output = execFileSync('git', commit, { cwd: box.project, env, encoding: 'utf8' });
    box
      .session(box.project, 'Commit it', { work: (builder) => builder.bash('git commit -m Add', output) })
      .start('compact');
  }

  test('a clone that is renamed once the original has gone gets nothing', () => {
    const { box, twins } = unplaced();
    rmSync(box.project, { recursive: true });
    expect(box.pinsIn(box.move(twins[0], 'store'))).toEqual([]);
  });

  test.for([withDocument, withCommit])('an older move is known by the work done there: %o', (prepare, { skip }) => {
    skip(prepare === withDocument && !hasCreationTimes());
    const { box, twins } = unplaced(prepare);
    const moved = box.move(box.project, 'store');
    const later = [box.clone(moved, 'later-clone'), box.copy(moved, 'later-copy')];
    expect([...twins, ...later, moved].map(box.pinsIn)).toEqual([[], [], [], [], [PIN]]);
  });

  test('a command in any folder prepares the other projects for a move', () => {
    const { box, twins } = unplaced();
    box.pinsIn(twins[0]);
    const moved = box.move(box.project, 'store');
    mkdirSync(box.at('other'));
    expect(box.pinsIn(moved)).toEqual([PIN]);
  });
});

describe('after a rename', () => {
  test('a whole chain is read in the new folder', () => {
    const box = pinned();
    const plan = '# Plan\n- [x] Form\n- [ ] Receipt mail\n';
    box.write('docs/plans/refunds.md', plan);
    const first = box.session(box.project, 'Add refunds', { work: (it) => it.write('docs/plans/refunds.md', plan) });
    box.run(['handoff', '--session', first.id]);
    const second = box.session(box.project, 'Go on');
    second.start('compact');
    const { text } = box.json(['brief', '--session', second.id], { cwd: box.move(box.project, 'store') });
    expect(text).toContain('Receipt mail');
    expect(text).not.toMatch(/shop|gone/);
  });

  test.each(['main', 'linked'])('the pointer and the list of sessions follow, in the %s work tree', (which) => {
    const box = pinned();
    const linked = which === 'linked' && box.workTree('tax');
    const work = (it) => it.todos({ 'Test it': 'pending' }).reply('Begun.');
    box
      .session(linked || box.project, 'Add refunds', { work, branch: linked ? 'tax' : 'main' })
      .hook({ hook_event_name: 'SessionEnd', reason: 'clear' });
    box.run(['sessions']);
    const cwd = box.move(box.project, 'store');
    execFileSync('git', ['worktree', 'repair'], { cwd, env: box.env, stdio: 'ignore' });
    expect(box.json(['sessions'], { cwd }).map(({ workTree }) => workTree)).toEqual([slashed(linked || cwd)]);
    expect(box.session(linked || cwd, 'Hello').opening).toContain('ended with work unfinished');
  });

  test.each(['store', 'new store'])('commands that spelled out the old path count for "%s"', (name) => {
    const box = pinned();
    const work = (it) =>
      it.bash(`cd ${slashed(box.project)} && npm test`, '3 passed').bash('cd ~/shop && npm run lint', '');
    const sessions = [box.project, box.workTree('tax')].map((tree) => box.session(tree, 'Run the tests', { work }));
    const cwd = box.move(box.project, name);
    execFileSync('git', ['worktree', 'repair'], { cwd, env: box.env, stdio: 'ignore' });
    for (const { id } of sessions) {
      const { text } = box.json(['brief', '--session', id], { cwd });
      expect(text).toContain('npm test');
      expect(text).not.toContain('shop');
    }
  });
});
