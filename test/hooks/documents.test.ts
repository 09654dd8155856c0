import { readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { HAS_SYMLINKS } from '../support/platform.ts';
import { scene } from '../support/scene.ts';

const SPEC = '# Refunds\n\n## Rounding\n\nRound half up.\n\n## Limits\n\nNone.\n';
const EDITED = SPEC.replace('half up', 'half to even');
const PLAN = '# Plan\n\n- [x] Refund model\n- [ ] Export column\n  - Put it after the total.\n- [ ] Update the guide\n';
const stored = (it) => it.box.storedFiles().map((path) => readFileSync(path, 'utf8'));

function withSpec() {
  const it = scene();
  it.put('docs/specs/refunds.md', SPEC);
  it.start();
  it.session.prompt('Add refunds.');
  return it;
}

describe('drift', () => {
  test('a plan is followed, the spec is edited from outside, and the brief reports both', () => {
    const it = withSpec();
    it.session
      .read('docs/specs/refunds.md', SPEC)
      .write('docs/plans/refunds.md', it.put('docs/plans/refunds.md', PLAN));
    it.box.write('docs/specs/refunds.md', EDITED);
    const brief = it.compact();
    expect(brief).toContain('- Marked done in docs/plans/refunds.md: Refund model');
    expect(brief).toContain(
      '- docs/plans/refunds.md, 1 of 3 done: Export column; Update the guide\n  | Export column\n  | - Put it after the total.',
    );
    expect(brief).toContain(
      '- docs/specs/refunds.md: changed on disk since it was read (+1 -1 under "Rounding")\n  | - Round half up.\n  | + Round half to even.',
    );
    expect(it.box.json(['brief']).reread[0]).toEqual({ path: 'docs/specs/refunds.md', changedSinceSeen: true });
    expect(it.box.run(['diff', 'docs/specs/refunds.md']).stdout).toMatch(
      /^--- docs\/specs\/refunds\.md\tas the agent saw it[\s\S]*\n-Round half up\.\n\+Round half to even\.\n/,
    );
    // It stays changed until the agent has read it again.
    expect(it.compact()).toContain('+ Round half to even.');
    it.session.read('docs/specs/refunds.md', EDITED);
    expect(it.compact()).not.toContain('changed on disk');
  });

  test('a file that changed before it was read, or was only touched, has not drifted', () => {
    const it = withSpec();
    it.session.read('docs/specs/refunds.md', EDITED).read('a.ts', 'one\ntwo');
    it.box.write('docs/specs/refunds.md', EDITED);
    it.box.write('a.ts', 'one\r\ntwo\r\n');
    expect(it.compact()).not.toContain('changed on disk');
    expect(it.box.run(['diff']).stdout).toContain('No key document has changed');
  });

  test("the agent's own edit is not drift, and code that others changed is", () => {
    const it = withSpec();
    it.session
      .read('docs/specs/refunds.md', SPEC)
      .edit('docs/specs/refunds.md', 'half up', 'half to even', SPEC)
      .read('a.ts', 'one');
    it.box.write('docs/specs/refunds.md', EDITED);
    it.box.write('a.ts', 'two');
    expect(it.compact().match(/.*changed on disk.*/g)).toEqual(['- a.ts: changed on disk since it was read']);
  });

  test('after a read of only some lines, the comparison names its snapshot', () => {
    const it = scene({ start: Date.now() + 60_000 });
    it.box.write('SPEC.md', SPEC);
    it.start();
    it.session.prompt('Add refunds.').read('SPEC.md', SPEC, [3, 5]).wait(60);
    it.put('SPEC.md', EDITED);
    expect(it.compact()).toMatch(
      /SPEC\.md: changed on disk since it was read \(\+1 -1 under "Rounding", against the snapshot of /,
    );
  });

  test('a document that has gone is named, and its copy can be printed', () => {
    const it = withSpec();
    it.session.read('docs/specs/refunds.md', SPEC);
    it.preCompact();
    rmSync(join(it.box.project, 'docs/specs/refunds.md'));
    expect(it.compact()).toMatch(/Gone from the disk: docs\/specs\/refunds\.md\. .* prints the saved copy\./);
    expect(it.box.run(['diff', 'docs/specs/refunds.md']).stdout).toBe(SPEC);
  });

  test('past the size limit a document is fingerprinted but not copied, and the output says so', () => {
    const it = scene();
    it.put('SPEC.md', 'large line\n'.repeat(120_000));
    it.session.prompt('Go.').read('SPEC.md', '', [1, 2]);
    it.start();
    it.box.write('SPEC.md', 'other line\n'.repeat(120_000));
    expect(it.compact()).toContain('SPEC.md: changed on disk since it was read (too large to compare)');
    expect(it.box.run(['diff']).stdout).toContain('over 1 MB, so it is fingerprinted but not copied');
    expect(stored(it).join('')).not.toContain('large line');
  });

  test('on resume the hook speaks only if something changed', () => {
    const it = withSpec();
    it.session.read('docs/specs/refunds.md', SPEC).reply('Read.');
    it.save();
    expect(it.start('resume').stdout).toBe('');
    it.session.prompt('Thanks.').reply('Welcome.');
    it.save();
    it.box.write('docs/specs/refunds.md', EDITED);
    expect(it.start('resume').context).toMatch(
      /while this session was away\.\n\n- docs\/specs\/refunds\.md: changed on disk/,
    );
  });

  test('a brief that never arrived comes on resume, and one that did is not repeated', () => {
    const [missed, delivered] = [withSpec(), withSpec()];
    missed.session.compaction();
    missed.save();
    expect(missed.start('resume').context).toMatch(/^Session record from dogear.*compaction 1\./);
    delivered.compact();
    expect(delivered.start('resume').stdout).toBe('');
  });
});

describe('which documents', () => {
  test('a plan that the session never used is not named, however new', () => {
    const it = withSpec();
    it.box.write('docs/plans/abandoned.md', PLAN);
    expect(it.compact()).not.toMatch(/abandoned|refunds\.md/);
  });

  test('the plan that the session keeps wins over one that it only looked at', () => {
    const it = withSpec();
    it.session
      .write('PLAN.md', it.put('PLAN.md', PLAN))
      .read('docs/plans/old.md', it.put('docs/plans/old.md', '- [ ] Old idea\n'));
    expect(it.compact()).not.toContain('Old idea');
  });

  test('boxes that are older than the work are said to be', () => {
    const it = withSpec();
    it.session.read('PLAN.md', it.put('PLAN.md', PLAN)).write('export.ts', it.put('export.ts', 'x'));
    it.session.bash('git commit -am Export', '[main 4be91c2] Add the export column');
    expect(it.compact()).toContain('Last updated at 10:00 (1 file edited, 1 commit since), so some may be done.');
  });

  test('the plan-mode file is named with its approval, and watched', () => {
    const it = withSpec();
    const filePath = join(it.box.home, '.claude/plans/calm-otter.md');
    it.session.tool('ExitPlanMode', { plan: it.put(filePath, PLAN) }, 'User has approved your plan.', {
      plan: PLAN,
      filePath,
    });
    expect(it.compact()).toMatch(
      /The plan "Plan" was approved at 10:00: ~\/\.claude\/plans\/calm-otter\.md[\s\S]*1 of 3 done/,
    );
    it.box.write(filePath, PLAN.replace('Update the guide', 'Drop the guide'));
    expect(it.compact()).toContain('| + - [ ] Drop the guide');
  });

  test('what the host reloads is left out, and what is configured is named', () => {
    const it = withSpec();
    it.box.write('.dogear.json', { documents: { include: ['notes/*.txt'] } });
    it.put('notes/api.txt', 'x');
    it.session.read('CLAUDE.md', it.put('CLAUDE.md', 'Be brief.')).reply('Read.');
    const brief = it.compact();
    expect(brief).toContain("The project's key documents: notes/api.txt.");
    expect(brief).not.toContain('CLAUDE.md');
  });

  test.runIf(HAS_SYMLINKS)('a text is stored once, and secret files and links that leave the project never', () => {
    const it = withSpec();
    it.box.write('docs/specs/copy.md', SPEC);
    symlinkSync(it.box.write(join(it.box.home, 'diary.md'), 'private words'), join(it.box.project, 'PLAN.md'));
    it.session.read('PLAN.md', 'private words').read('.env', it.put('.env', 'COLOUR=private words'));
    it.compact();
    expect(stored(it).filter((text) => text.includes('Round half up.'))).toHaveLength(1);
    expect(stored(it).join('')).not.toContain('private words');
  });
});
