import { rmSync, symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { HAS_SYMLINKS } from '../support/platform.ts';
import { scene } from '../support/scene.ts';

// No built-in pattern takes this for a secret, so redaction cannot hide a fault.
const SECRET = 'plum-orchard-seven';

test('a secret pattern that is added later applies to what was already recorded', () => {
  const it = scene();
  it.session.prompt(`Open the vault with ${SECRET} and add refunds.`);
  expect(it.compact()).toContain(SECRET);

  it.box.write('.dogear.json', { secretPatterns: ['plum-\\w+-\\w+'] });
  const brief = it.compact();
  expect(brief).toContain('Open the vault with [redacted] and add refunds.');
  expect(brief).not.toContain(SECRET);
  expect(it.box.storedFiles().filter((path) => it.box.read(path).includes(SECRET))).toEqual([]);
});

test.runIf(HAS_SYMLINKS).each([
  ['a secret file', '.env'],
  ['a file outside the project', '../diary.md'],
])('diff does not follow a document that has become a link to %s', (_, target) => {
  const it = scene();
  const spec = it.put('SPEC.md', '# Refunds\n\nRound half up.\n');
  it.session.prompt('Add refunds.').read('SPEC.md', spec);
  it.compact();
  const link = `${it.box.project}/SPEC.md`;
  rmSync(link);
  symlinkSync(it.box.write(target, `VAULT=${SECRET}\n`), link);

  for (const args of [['diff'], ['diff', 'SPEC.md']]) {
    const { stdout, stderr } = it.box.run(args);
    expect(stdout + stderr).not.toContain(SECRET);
    expect(stdout).toContain('Round half up.');
  }
});
