import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { projectAt } from '../../src/disk/project.ts';
import { parseSince } from '../../src/log/filter.ts';
import { Scan } from '../../src/log/scan.ts';
import { queryTerms } from '../../src/log/terms.ts';
import { projectPaths } from '../../src/store/layout.ts';
import { codexSession } from '../support/codex-session.ts';
import { hasCreationTimes } from '../support/platform.ts';
import { sandbox } from '../support/sandbox.ts';
import { scene } from '../support/scene.ts';

const DAY = 86_400_000;

/** A session that began `days` ago. */
function past(box, days, work, options = {}) {
  const it = scene({ box, start: Date.now() - days * DAY, ...options });
  work(it.session);
  it.save();
  return it;
}

const sessionsOf = (box, ...args) => box.json(['log', '--project', ...args]).map(({ session }) => session);
const idOf = (it) => it.session.sessionId;

describe('log --project', () => {
  test('searches every host and work tree, and no other project', () => {
    const box = sandbox({ git: true });
    box.git('commit', '--allow-empty', '--message', 'Start');
    const [tree, other] = [join(box.home, 'elsewhere'), join(box.home, 'shop-other')];
    box.git('worktree', 'add', tree);
    mkdirSync(other);
    const here = past(box, 3, (s) => s.prompt('Tune the heron cache.'));
    const there = past({ ...box, project: tree }, 2, (s) => s.prompt('Go.').bash('make', 'heron cache is cold'));
    past({ ...box, project: other }, 1, (s) => s.prompt('Feed the heron.'));
    const codex = codexSession({ folder: box.project, start: Date.now() - DAY })
      .prompt('Go.')
      .reply('A heron flew by.');
    box.write(join(box.home, '.codex', codex.file), codex.toString());
    expect(sessionsOf(box, 'heron', 'cache')).toEqual([idOf(here), idOf(there), codex.sessionId]);
    expect(box.run(['log', '--project', 'tune']).stdout).toMatch(
      /^\d+ \w{3} (\d{4} )?\d\d:\d\d user +claude \w+\n +> Tune the heron cache.\n\nTo resume:\n.*\n$/,
    );
  });

  test.each([['PR 212'], ['#212'], ['212'], ['pull/212'], ['which session opened PR 212'], ['--kind=action', '212']])(
    'answers %s with the session that opened it',
    (...words) => {
      const box = sandbox();
      const url = 'https://github.com/dev/shop/pull/';
      const opener = past(box, 9, (s) => s.prompt('Ship it.').bash('gh pr create --fill', `${url}212`));
      past(box, 7, (s) => s.prompt('Say so.').bash('gh pr comment 212 --body Done', `${url}212#issuecomment-7`));
      past(box, 5, (s) => s.prompt('Ship more.').bash('gh pr create --fill', `${url}2120`));
      past(box, 1, (s) => s.prompt('Which session opened PR 212?').bash('wc -l a.ts', '212 a.ts'));
      const hits = box.json(['log', '--project', ...words]);
      expect(hits[0]).toMatchObject({ kind: 'action', session: idOf(opener), host: 'claude' });
      expect(JSON.stringify(hits)).not.toContain('2120');
    },
  );

  test('--kind and --since narrow a search and a listing', () => {
    const box = sandbox();
    const old = past(box, 9, (s) => s.prompt('Fix the heron.').bash('npm test -- heron', 'not ok', 1));
    const recent = past(box, 2, (s) => s.prompt('Go on.').bash('ls', 'heron.ts').read('a.ts', 'heron'));
    expect(sessionsOf(box, 'heron', '--kind', 'user')).toEqual([idOf(old)]);
    expect(sessionsOf(box, 'failed', '--kind', 'check')).toEqual([idOf(old)]);
    expect(sessionsOf(box, 'heron', '--kind', 'output')).toEqual([idOf(recent)]);
    expect(sessionsOf(box, 'heron', '--kind', 'write')).toEqual([]);
    expect(sessionsOf(box, 'heron', '--since', '3d')).toEqual([idOf(recent), idOf(recent)]);
    expect(sessionsOf(box, '--kind', 'user')).toEqual([idOf(old), idOf(recent)]);
    expect(sessionsOf(box, '--kind', 'user', '--since', '3d')).toEqual([idOf(recent)]);
    expect(box.run(['log', '--project', '--since', 'yesterday']).stdout).toBe('Nothing from that time is on record.\n');
    expect(box.run(['log', '--since', 'soon'])).toMatchObject({ status: 1, stderr: expect.stringContaining('3d') });
  });

  test('a listing is bounded, and says so', () => {
    const box = sandbox();
    past(box, 3, (s) => s.prompt('First.'));
    past(box, 2, (s) => {
      for (let index = 0; index < 70; index++) s.prompt(`Step ${index} ${'word '.repeat(500)}`);
    });
    const { stdout } = box.run(['log', '--project']);
    expect(stdout).toMatch(
      /^Claude Code session \w+\n.* Step 10 [\s\S]* Step 69 .*\n\nTo resume:\n.*\n\nThese are the last 60 entries/,
    );
    expect(stdout.length).toBeLessThan(21_000);
  });

  test.runIf(hasCreationTimes())(
    "a fork's copy of a hit belongs to its parent, and the same words in another session are a hit too",
    () => {
      const box = sandbox();
      const start = Date.now() - 2 * DAY;
      const opening = (s) => s.prompt('Count the herons.');
      const parent = past(box, 0, opening, { start });
      const unrelated = past(box, 1, opening);
      const fork = past(box, 0, (s) => opening(s).prompt('Now the egrets.'), { start });
      parent.session.reply('Seven.');
      parent.save();
      expect(sessionsOf(box, 'herons')).toEqual([idOf(unrelated), idOf(parent)]);
      expect(sessionsOf(box, '--kind', 'user')).toEqual([idOf(parent), idOf(fork), idOf(unrelated)]);
      box.run(['reset', '--session', idOf(parent), '--yes']);
      expect(sessionsOf(box, 'herons')).toEqual([idOf(unrelated)]);
      box.run(['reset', '--yes']);
      expect([...sessionsOf(box, 'herons'), ...sessionsOf(box)]).toEqual([]);
    },
  );

  test("one session's secret is masked in another's output, and nothing is stored", () => {
    const box = sandbox();
    past(box, 9, (s) => s.prompt('The heron login has DB_PASSWORD=Vx81kq77Lm2p.'));
    for (let days = 2; days < 8; days++)
      past(box, days, (s) => s.prompt('Go.').bash('make', 'heron used Vx81kq77Lm2p'));
    const { stdout } = box.run(['log', '--project', 'heron']);
    expect(stdout).toContain('heron used');
    expect(stdout).not.toContain('Vx81');
    expect(sessionsOf(box, 'Vx81kq77Lm2p')).toEqual([]);
    expect(() => box.storedFiles()).toThrow('ENOENT');
  });

  test('a rare word is not crowded out by a common one, and a whole word beats a longer one', () => {
    const box = sandbox();
    past(box, 9, (s) => s.prompt('Go.').bash('make', 'a heron'));
    past(box, 2, (s) => {
      for (let index = 0; index < 3100; index++) s.reply(`cache ${index}`);
      s.bash('make', 'cached');
    });
    expect(box.json(['log', '--project', 'heron', 'cache'])[0].excerpts).toEqual(['a heron']);
    expect(box.json(['log', '--project', 'cache'])[0].kind).toBe('reply');
  });

  test('a common word stops the search early, which it says, while a rare one is found in the oldest session', () => {
    const box = sandbox();
    const oldest = past(box, 9, (s) => s.prompt('Cache the heron.'));
    past(box, 2, (s) => {
      for (let index = 0; index < 12; index++) s.prompt(`Cache ${index}.`);
      for (let index = 0; index < 33; index++) s.add({ type: 'system', padding: 'x'.repeat(1 << 20) });
    });
    expect(box.run(['log', '--project', 'cache']).stdout).toContain('stopped before 1 more session that');
    expect(sessionsOf(box, 'cache', '--limit', '13')).toContain(idOf(oldest));
    expect(sessionsOf(box, 'cache', 'heron')[0]).toBe(idOf(oldest));
  });

  test('the record stands in for a transcript that the host has deleted', () => {
    const it = past(sandbox(), 1, (s) => s.prompt('Tune the heron cache.'));
    it.preCompact();
    rmSync(it.transcript);
    expect(it.box.run(['log', '--project', 'heron'])).toMatchObject({
      stdout: expect.stringContaining('> Tune the heron cache.'),
      stderr: '',
    });
  });

  test.each([
    ['GRÖSSE', 'die grösse stimmt'],
    ['İzmir', 'depo İzmir'],
    ['"=>"', 'got "=>" here'],
    ['\\n', 'split on \\n first'],
    ['C:\\temp\\new', 'in C:\\temp\\new'],
    ['🦆', 'a 🦆 left'],
  ])('finds %s, which JSON escapes', (words, output) => {
    const it = past(sandbox(), 1, (s) => s.prompt('Go.').bash('make', output));
    it.box.write(it.transcript, asciiJson(it.session.toString()));
    expect(it.box.json(['log', '--project', words])[0].excerpts).toEqual([output]);
  });
});

function asciiJson(json) {
  return json.replace(/[\u0080-\uffff<>]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

test('a term is found in the bytes wherever it is found in the text', () => {
  const word = fc.string({ unit: fc.constantFrom(...'aZ7_"\\/<#+.éÉßẞσςΣяЯİ金🦆'), minLength: 1, maxLength: 6 });
  fc.assert(
    fc.property(word, (typed) => {
      for (const text of [typed, typed.toUpperCase(), typed.toLowerCase()]) {
        const json = JSON.stringify(`\n${text}`);
        const spellings = [json, asciiJson(json), json.replaceAll('/', '\\/')].flatMap((one) => [
          one,
          JSON.stringify(one),
        ]);
        for (const { inBytes } of queryTerms(typed).filter(({ inText }) => inText.test(text)))
          for (const spelling of spellings) expect(Buffer.from(spelling).toString('latin1')).toMatch(inBytes);
      }
    }),
    { seed: 12, numRuns: 500 },
  );
});

test.each([
  ['on two lines', 'heron\negret\n', 1],
  ['far apart on one line', `a\nheron ${'x'.repeat(300_000)} egret\n`, 2],
  ["across a chunk's end", `${'x\n'.repeat((48 << 10) - 1)}heron egret\n`, 2],
])('a scan counts the words that are %s', (_, text, together) => {
  const path = sandbox().write('a.jsonl', text);
  const scan = new Scan([/heron/, /egret/], []).through([{ path }], () => {});
  expect([scan.found.size, scan.together]).toEqual([2, together]);
});

test('--since counts days from local midnight, and refuses a day that does not exist', () => {
  const now = new Date(2026, 2, 1, 9, 30).getTime();
  expect(
    ['yesterday', '2026-02-20', '2026-02-20 14:05', '3d', '2 weeks ago'].map((text) => parseSince(text, now)),
  ).toEqual([
    new Date(2026, 1, 28).getTime(),
    new Date(2026, 1, 20).getTime(),
    new Date(2026, 1, 20, 14, 5).getTime(),
    now - 3 * DAY,
    now - 14 * DAY,
  ]);
  for (const text of ['2026-02-30', '2026-13-01', '3', '3 months']) expect(parseSince(text, now)).toBeUndefined();
});

test('plain log covers the sessions that were handed over', () => {
  const box = sandbox();
  const giver = past(box, 2, (s) => s.prompt('Tune the cache.').bash('make', 'heron index unused'));
  const receiver = past(box, 1, (s) => s.prompt('Carry on.'));
  const project = projectAt(box.project);
  const [from, to] = [giver, receiver].map((it) => ({
    host: 'claude',
    id: idOf(it),
    transcript: it.transcript,
    project,
  }));
  const link = { at: Date.now() - DAY, from, to, turn: 0 };
  box.write(join(projectPaths(box.store, project.id).links, `${receiver.key}.json`), link);
  const log = (...args) => box.json(['log', '--session', idOf(receiver), ...args]).map(({ session }) => session);
  expect(log('heron')).toEqual([idOf(giver)]);
  expect(log('--kind', 'user')).toEqual([idOf(giver), idOf(receiver)]);
  expect(sessionsOf(box, '--kind', 'user')).toEqual([idOf(giver), idOf(receiver)]);
});

test('a summary that concludes nothing is not listed among the conclusions', () => {
  const it = past(sandbox(), 1, (s) => s.prompt('Go.').reply('Gone.').compaction());
  expect(it.box.json(['log', '--kind', 'conclusions'])).toEqual([]);
});
