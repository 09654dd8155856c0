import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { slashed } from '../support/platform.ts';
import { scene } from '../support/scene.ts';

function busy(box = undefined, name = 'ledger') {
  const it = scene({ box });
  it.session.prompt(`Refactor the ${name}.`).read('PLAN.md', it.put('PLAN.md', `The ${name} plan.`));
  it.compact();
  it.asAgent(['pin', `A ${name} rule.`]);
  it.asAgent(['task', 'add', `A ${name} task`]);
  it.asAgent(['handoff']);
  return it;
}

function goOn(it) {
  it.session.now = Date.now() + 1000;
  it.session.prompt('Write the guide.');
  return it.compact();
}

const storedText = (box) =>
  box
    .storedFiles()
    .map((path) => readFileSync(path, 'utf8'))
    .join('\n');

test('off a terminal it says what it would remove, and needs --yes', () => {
  const it = busy();
  const { status, stdout, stderr } = it.box.run(['reset']);
  expect([status, stdout, stderr]).toEqual([
    1,
    expect.stringContaining('1 session record, 1 pin, 1 task, 1 snapshot, 1 handoff'),
    expect.stringContaining('--yes'),
  ]);
  expect(it.compact()).toContain('ledger');
});

test('it removes all of this project and nothing of another, and the next compaction rebuilds none of it', () => {
  const it = busy();
  // The same last folder name, so that only the whole path tells them apart.
  const other = { cwd: join(it.box.write('../client/shop/a.txt', ''), '..') };
  it.box.run(['pin', 'A rule of the other shop.'], other);
  expect(it.box.run(['reset', '--yes']).status).toBe(0);
  expect(storedText(it.box)).not.toContain('ledger');
  expect(it.box.json(['sessions'])).toEqual([]);
  expect(it.box.json(['pin'], other)).toHaveLength(1);
  const brief = goOn(it);
  expect(brief).toContain('Write the guide.');
  expect(brief + it.box.run(['log']).stdout + it.box.run(['log', 'refactor']).stdout).not.toContain('ledger');
});

test('one session can be forgotten alone', () => {
  const kept = busy(undefined, 'billing');
  const forgotten = busy(kept.box);
  kept.box.run(['reset', '--session', forgotten.session.sessionId, '--yes']);
  expect(storedText(kept.box)).not.toContain('ledger');
  expect(goOn(forgotten)).not.toContain('ledger');
  expect(kept.compact()).toMatch(/Refactor the billing[\s\S]*A billing rule/);
});

test('a hook that was already running cannot write forgotten state back', () => {
  const it = busy();
  const before = join(it.box.folder, 'before');
  cpSync(it.box.store, before, { recursive: true });
  it.box.run(['reset', '--yes']);
  cpSync(before, it.box.store, { recursive: true });
  expect(scene({ box: it.box }).start().stdout).toBe('');
  expect(goOn(it)).not.toContain('ledger');
});

test('a reset of everything keeps the cut-offs and the launcher', () => {
  const it = busy();
  it.box.run(['init', '--host', 'claude']);
  it.box.run(['reset', '--yes']);
  it.box.run(['reset', '--all', '--yes']);
  expect(it.box.storedFiles().filter((path) => /cutoffs|bin\/dogear/.test(slashed(path)))).toHaveLength(4);
  expect(goOn(it)).not.toContain('ledger');
});
