import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { pathWord } from '../../src/text/shell-quote.ts';
import { claudeSession } from '../support/claude-session.ts';
import { slashed } from '../support/platform.ts';
import { scene } from '../support/scene.ts';

const AFTER = { hook_event_name: 'SessionStart', source: 'compact' };

describe('around a compaction', () => {
  test('the hook before prints nothing, and the one after gives the brief and one line for the user', () => {
    const it = scene();
    it.session.prompt('Add refunds.').write('refunds.ts', it.put('refunds.ts', 'x'));
    expect(it.preCompact().stdout).toBe('');
    it.session.bash('git commit -am Refunds', '[main 4be91c2] Refunds');
    it.save();
    const { context, notice } = it.start('compact');
    expect(context).toMatch(
      /^Session record from dogear.*compaction 1\.[\s\S]*commit 4be91c2[\s\S]*refunds\.ts \(new\)/,
    );
    expect(notice).toMatch(/^dogear gave the agent a brief[^\n]*$/);
    expect(it.box.json(['status'])).toMatchObject({
      lastBrief: { compaction: 1 },
      lastError: null,
      lastSave: expect.any(Number),
    });
  });

  test('the hook before is optional, and may fire twice', () => {
    const [never, twice] = [scene(), scene()];
    for (const it of [never, twice])
      it.session.prompt('Add refunds.').bash('git commit -am Refunds', '[main 4be91c2] Refunds');
    never.save();
    twice.preCompact();
    twice.preCompact();
    expect(twice.start('compact').context).toBe(never.start('compact').context);
  });

  test('each compaction has its number, whether or not the client has written it yet', () => {
    const it = scene();
    it.session.prompt('Add refunds.').bash('ls');
    expect(it.compact()).toContain('compaction 1.');
    expect(it.compact()).toContain('compaction 2.');
    it.session.bash('ls').compaction();
    it.save();
    expect(it.start('compact').context).toContain('compaction 3.');
  });

  test('twin registrations deliver once', async () => {
    const it = scene();
    it.session.prompt('Add refunds.');
    it.save();
    const twins = await Promise.all(
      [1, 2, 3].map(() => it.box.start(['hook', 'claude'], { input: JSON.stringify(it.payload(AFTER)) })),
    );
    expect(twins.filter(({ stdout }) => stdout !== '')).toHaveLength(1);
  });

  test('hooks leave the work tree as it was', () => {
    const it = scene({ git: true });
    it.session.prompt('Read the plan.').read('PLAN.md', it.put('PLAN.md', '- [ ] One\n'));
    it.start();
    it.compact();
    expect(it.box.git('status', '--porcelain', '--ignored')).toBe('?? PLAN.md');
  });

  test('the hint names a command that works where dogear is not on the PATH', () => {
    const it = scene();
    it.session.prompt('Add refunds.');
    it.box.run(['init', '--host', 'claude']);
    expect(it.compact()).toContain(`\`${pathWord(it.box.launcher)} log WORDS\``);
  });
});

describe('whose state', () => {
  test('two sessions in one project get only their own', () => {
    const billing = scene();
    const docs = scene({ box: billing.box });
    billing.session.prompt('Fix the billing totals.');
    docs.session.prompt('Rewrite the guide.');
    billing.compact();
    expect(docs.compact()).not.toContain('billing');
  });

  test.each(['startup', 'clear', 'fork'])('%s brings back no other session', (source) => {
    const friday = scene();
    friday.session.prompt('Refactor the ledger.');
    friday.compact();
    expect(scene({ box: friday.box }).start(source).stdout).toBe('');
  });

  test("a subagent gets its own brief or none, and its work counts in its parent's", () => {
    const it = scene();
    it.session.prompt('Never change the public API.').subagent('Fix the cart');
    it.save();
    expect(it.hook({ ...AFTER, agent_id: 'a1' }).stdout).toBe('');
    const child = claudeSession({ folder: it.box.project, agentId: 'a1', start: it.session.now }).prompt(
      'Fix the cart total.',
    );
    child.read('other.ts').write('cart.ts', it.put('cart.ts', 'x')).bash('git commit -am Cart', '[main 4be91c2] Cart');
    it.box.write(it.transcript.replace('.jsonl', '/subagents/agent-a1.jsonl'), child.toString());
    const own = it.hook({ ...AFTER, agent_id: 'a1' }).context;
    expect(own).toContain('> Fix the cart total.');
    expect(own).not.toContain('public API');
    const parents = it.compact();
    expect(parents).toMatch(/commit 4be91c2[\s\S]*cart\.ts: edited by a subagent/);
    expect(parents).not.toContain('Fix the cart total.');
  });

  test('the session is still found after the agent leaves the project', () => {
    const it = scene({ git: true });
    it.box.run(['pin', 'The staging database is the throwaway one.']);
    it.session.prompt('Add refunds.');
    it.preCompact();
    expect(it.hook({ ...AFTER, cwd: it.box.home }).context).toContain('The staging database is the throwaway one.');
  });
});

describe('the checkout', () => {
  function committed() {
    const it = scene({ git: true });
    it.session.prompt('Fix rounding.').write('a.ts', it.put('a.ts', 'x'));
    it.box.git('add', '.');
    it.box.git('commit', '-qm', 'Start');
    return it;
  }

  test('a change of branch leads the brief', () => {
    const it = committed();
    it.box.git('checkout', '-qb', 'other');
    it.box.write('b.ts', 'x');
    const brief = it.compact();
    expect(brief.split('\n')[2]).toBe('The branch has changed: it was main at the latest work, and is now other.');
    expect(brief).toContain(`On other at ${it.box.git('rev-parse', '--short=7', 'HEAD')}, 1 file uncommitted.`);
  });

  test('so does a change of work tree', () => {
    const it = committed();
    const tree = join(it.box.home, 'tree');
    it.box.git('worktree', 'add', '-qb', 'fix', tree);
    it.session.moveTo({ folder: tree, branch: 'fix' }).edit('a.ts');
    expect(it.compact().split('\n')[2]).toBe(
      `The latest work was done in another work tree, ${slashed(tree)}. The session's folder is now in ${slashed(it.box.project)}.`,
    );
  });

  test('so does work in a second work tree that the session never moved to, and its checks go stale there', () => {
    const it = committed();
    const tree = join(it.box.home, 'tree');
    it.box.git('worktree', 'add', '-qb', 'fix', tree);
    it.session.bash(`cd ${slashed(tree)} && npm test`, '4 passed').edit(join(tree, 'a.ts'));
    const brief = it.compact();
    expect(brief.split('\n')[2]).toContain(`another work tree, ${slashed(tree)}.`);
    expect(brief).toContain('`npm test` in ~/tree passed at 10:00, but ~/tree/a.ts changed after that');
  });

  test('no git, no first commit, a detached HEAD and a rebase are each told truly', () => {
    const fresh = scene({ git: true });
    fresh.session.prompt('Start.');
    expect(fresh.compact()).toContain('On main with no commit yet, nothing uncommitted.');
    expect(fresh.hook(AFTER, { env: { PATH: '/nowhere' } }).context).toContain('Last recorded branch: main.');

    const it = committed();
    it.box.git('checkout', '-q', '--detach');
    expect(it.compact()).toContain('On a detached HEAD at');
    it.box.git('checkout', '-q', 'main');
    expect(() => it.box.git('rebase', '--root', '--exec', 'false')).toThrow();
    const brief = it.compact();
    expect(brief).toContain('A rebase is under way.');
    expect(brief).not.toContain('The branch has changed');
  });

  test('a file that a script changed makes a check stale, and one that is gone is not offered', () => {
    const it = committed();
    it.session.read('gone.ts').bash('npm test', 'Tests  4 passed (4)');
    it.box.write('generated.ts', 'x');
    const brief = it.compact();
    expect(brief).toContain('passed at 10:00 (4 passed), but generated.ts changed after that');
    expect(brief).not.toContain('- gone.ts');
  });

  test("someone else's transcript has its paths listed unchecked", () => {
    const { box } = scene();
    const file = box.write(
      'theirs.jsonl',
      claudeSession({ folder: '/no/such/shop' }).prompt('Go.').edit('src/a.ts').toString(),
    );
    const { text, reread } = box.json(['brief', '--transcript', file]);
    expect(text).toContain('- Edited: src/a.ts\n');
    expect(text).toContain('/no/such/shop (branch main) is not on this machine, so nothing was checked.');
    expect(text.match(/not on this machine/g)).toHaveLength(1);
    expect(reread).toEqual([{ path: 'src/a.ts', changedSinceSeen: false }]);
  });
});

describe('a transcript in trouble', () => {
  function saved() {
    const it = scene();
    it.session.prompt('Add refunds.').bash('git commit -am Refunds', '[main 4be91c2] Refunds');
    it.preCompact();
    return it;
  }

  test.each([
    ['gone', (it) => rmSync(it.transcript), 'is missing or empty'],
    ['emptied', (it) => it.box.write(it.transcript, ''), 'is missing or empty'],
    ['garbage', (it) => it.box.write(it.transcript, 'not json\n'.repeat(500)), 'holds nothing readable'],
  ])('%s: the saved record stands in, and the cause shows', (_name, damage, cause) => {
    const it = saved();
    damage(it);
    it.hook({ hook_event_name: 'PreCompact' });
    expect(it.start('compact').context).toMatch(new RegExp(`This record is partial\\..*${cause}[\\s\\S]*4be91c2`));
    expect(it.box.json(['status', '--session', it.session.sessionId]).lastError.message).toContain(cause);
  });

  test('never there: the brief has the pins and git, and says that it is partial', () => {
    const it = scene({ git: true });
    it.box.run(['pin', 'Use integer cents.']);
    expect(it.start('compact').context).toMatch(
      /no work is on record[\s\S]*partial[\s\S]*On main[\s\S]*Use integer cents\./,
    );
  });

  test('cut or replaced: the record is rebuilt', () => {
    const it = saved();
    const other = claudeSession({ sessionId: it.session.sessionId, folder: it.box.project }).prompt('Write the guide.');
    it.box.write(it.transcript, other.toString());
    expect(it.start('compact').context).not.toContain('4be91c2');
    it.box.write(it.transcript, it.session.bash('ls').toString());
    expect(it.start('compact').context).toMatch(/> Add refunds\.[\s\S]*4be91c2/);
  });

  test('moved: it is found, even under the old path', () => {
    const it = saved();
    rmSync(it.transcript);
    it.session.prompt('Now the guide.');
    it.box.write(
      join(it.box.home, '.claude/projects/-elsewhere', `${it.session.sessionId}.jsonl`),
      it.session.toString(),
    );
    expect(it.start('compact').context).toMatch(/outrank it\.\n\nLatest request.*\n> Now the guide\./);
  });

  test('a half-written last line waits, and a bad line is counted', () => {
    const it = saved();
    const line = JSON.stringify(it.session.prompt('Now the guide.').records.at(-1));
    appendFileSync(it.transcript, line.slice(0, 40));
    it.hook({ hook_event_name: 'PreCompact' });
    expect(it.start('compact').context).not.toContain('partial');
    appendFileSync(it.transcript, `${line.slice(40)}\n{"cut\n`);
    expect(it.start('compact').context).toMatch(/1 line of the transcript could not be read\.[\s\S]*> Now the guide\./);
  });

  test('a line of 100 MB is skipped and counted, and a long one under the limit is read', () => {
    const it = saved();
    appendFileSync(it.transcript, Buffer.alloc(100 << 20, 'x'));
    it.session.records.length = 0;
    appendFileSync(
      it.transcript,
      `\n${it.session.bash('git commit -am Big', `[main 5ce01d3] Big\n${'y'.repeat(3 << 20)}`)}`,
    );
    expect(it.start('compact').context).toMatch(/1 line of the transcript went over the limit of 32 MB[\s\S]*5ce01d3/);
  });
});
