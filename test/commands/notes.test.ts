import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { slashed } from '../support/platform.ts';
import { sandbox } from '../support/sandbox.ts';
import { scene } from '../support/scene.ts';

function working(box = undefined) {
  const it = scene({ box });
  it.session.prompt('Add refunds.');
  it.save();
  return it;
}

describe('pins', () => {
  test('are in every brief and open each new session, until unpinned', () => {
    const it = working();
    it.box.run(['pin', 'Never', 'touch', 'src/legacy/']);
    expect(it.compact()).toContain('Pinned by the user:\n> - Never touch src/legacy/\n');
    expect(scene({ box: it.box }).start().context).toContain('> - Never touch src/legacy/');
    expect(it.box.run(['unpin', 'legacy']).status).toBe(0);
    expect(it.compact()).not.toContain('legacy');
  });

  test("an agent's pin is marked, and stays in its session unless it says otherwise", () => {
    const it = working();
    const other = working(it.box);
    it.asAgent(['pin', 'The flake is not a timeout.']);
    it.asAgent(['pin', '--project', 'The build needs Java 17.']);
    expect(it.compact()).toContain(
      'Pinned by an agent:\n  | The flake is not a timeout.\n  | The build needs Java 17.',
    );
    expect(other.compact()).toContain('Pinned by an agent:\n  | The build needs Java 17.\n');
  });

  test('a short file is quoted, and one that is secret, outside or mistyped is refused', () => {
    const it = working();
    it.box.write('docs/style.md', 'Use British spelling.\n');
    it.box.run(['pin', 'docs/style.md']);
    expect(it.compact()).toContain('- docs/style.md\n  | Use British spelling.');
    for (const [path, cause] of [
      [it.box.write('.env', 'A=1'), 'holds secrets'],
      [it.box.write('../notes.md', 'x'), 'outside the project'],
      ['docs/stlye.md', 'There is no file'],
    ]) {
      expect(it.box.run(['pin', path])).toMatchObject({ status: 1, stderr: expect.stringContaining(cause) });
    }
  });

  test("one that cannot fit is refused when it is made, counting every session's", () => {
    const it = working();
    it.box.run(['pin', '--session', 'a '.repeat(500)]);
    expect(it.box.run(['pin', 'b '.repeat(500)])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('does not fit'),
    });
    expect(it.box.json(['pin'])).toMatchObject([{ session: it.key }]);
  });

  test('writing to a session stops when several are live, and reading names the others', () => {
    const [one, two] = [working()].flatMap((it) => [it, working(it.box)]);
    // Two files written within one tick of the clock would have the same time.
    utimesSync(one.transcript, new Date(), new Date(Date.now() - 60_000));
    const [first, second] = [one, two].map(({ session }) => session.sessionId.slice(-8));
    for (const args of [['pin', '--session', 'A rule.'], ['handoff']]) {
      expect(one.box.run(args)).toMatchObject({
        status: 1,
        stderr: expect.stringMatching(`${second}[\\s\\S]*${first}`),
      });
    }
    expect(one.box.run(['brief'])).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(`${second}.*Also live: .*${first}`),
    });
    expect(one.box.run(['pin', '--session', first, 'A rule.']).status).toBe(0);
  });
});

describe('tasks', () => {
  test('go from open to done, and only the open ones greet a new session', () => {
    const it = working();
    const { id } = it.box.json(['task', 'add', 'Write the migration']);
    for (const title of ['Update the guide', 'Try GraphQL', 'Ship it']) it.box.run(['task', 'add', title]);
    it.box.run(['task', 'done', id]);
    it.box.run(['task', 'drop', 'graphql']);
    it.box.run(['task', 'start', 'ship it']);
    const brief = it.compact();
    expect(brief).toMatch(
      /Marked done: Write the migration\n[\s\S]*Kept by hand, 1 of 3 done: Ship it \(active, \w+\); Update the guide/,
    );
    expect(brief).not.toContain('GraphQL');
    const opening = scene({ box: it.box }).start().context;
    expect(opening).toContain('Ship it');
    expect(opening).not.toContain('migration');
  });

  test('words that fit several tasks, or none, change nothing', () => {
    const box = sandbox();
    for (const title of ['Test the export', 'Test the import']) box.run(['task', 'add', title]);
    expect(box.run(['task', 'done', 'test'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('Several tasks match'),
    });
    expect(box.run(['task', 'done', 'deploy'])).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('No task matches'),
    });
    expect(box.json(['task']).map(({ status }) => status)).toEqual(['open', 'open']);
  });
});

test('twenty commands at once lose nothing', async () => {
  const box = sandbox();
  const texts = Array.from({ length: 20 }, (_, index) => `Note ${index}`);
  await Promise.all(texts.map((text, index) => box.start(index % 2 ? ['pin', text] : ['task', 'add', text])));
  expect([...box.json(['pin']), ...box.json(['task'])].map(({ text }) => text).sort()).toEqual(texts.sort());
});

describe('handoff', () => {
  test("the next new session starts with this one's brief as it ended, once, and keeps its pins", () => {
    const it = working();
    it.box.run(['pin', '--session', 'Use cents.']);
    it.box.run(['handoff']);
    it.session.bash('git commit -am Refunds', '[main 4be91c2] Refunds');
    it.save();
    const next = scene({ box: it.box });
    expect(scene({ box: it.box }).start('fork').stdout).toBe('');
    expect(next.start('clear').context).toMatch(
      /^Session record from dogear.*handed over[\s\S]*Add refunds\.[\s\S]*4be91c2/,
    );
    expect(scene({ box: it.box }).start().stdout).toBe('');
    next.session.prompt('Go on with it.');
    expect(next.compact()).toContain('Use cents.');
  });

  test('it can be cancelled, it expires, and it stays in its project', () => {
    const it = working();
    it.box.run(['handoff']);
    const elsewhere = join(it.box.home, 'blog');
    it.box.write(join(elsewhere, 'a.txt'), '');
    expect(
      scene({ box: it.box }).hook({ hook_event_name: 'SessionStart', source: 'startup', cwd: elsewhere }).stdout,
    ).toBe('');
    expect(it.box.json(['handoff', '--cancel'])).toEqual({ cancelled: true });
    expect(scene({ box: it.box }).start().stdout).toBe('');

    const left = it.box.json(['handoff']);
    const file = it.box.storedFiles().find((path) => slashed(path).includes('/handoffs/'));
    it.box.write(file, { ...left, expiresAt: Date.now() - 1 });
    expect(scene({ box: it.box }).start().stdout).toBe('');
  });
});
