import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scene } from '../support/scene.ts';

test('the command in the notice prints the very brief, whatever has happened since', () => {
  const it = scene();
  it.session.prompt('Add refunds.');
  it.preCompact();
  const { context, notice } = it.start('compact');
  it.session.compaction().prompt('Add the export.');
  it.save();
  const other = scene({ box: it.box });
  other.session.prompt('Write the guide.');
  other.compact();
  const args = /`.* (brief --delivered.*)`/.exec(notice)[1].split(' ');
  expect(it.box.run(args).stdout).toBe(`${context}\n`);
  expect(notice).toContain(`${(Buffer.byteLength(context) / 1000).toFixed(1)} kB`);
});

test('an earlier brief is picked by its compaction, and only the newest twenty are kept', () => {
  const it = scene();
  it.session.prompt('Add refunds.');
  const first = it.compact();
  it.session.prompt('Add the export.').bash('ls');
  const second = it.compact();
  expect(it.box.json(['brief', '--delivered'])).toMatchObject({ text: second, compaction: 2, at: expect.any(Number) });
  expect(it.box.json(['brief', '--delivered', '1'])).toMatchObject({ text: first, bytes: Buffer.byteLength(first) });
  expect(it.box.run(['brief', '--delivered', '7'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Choose from: 1, 2.'),
  });
  for (let at = 1e12; at < 1e12 + 25; at++)
    it.box.write(join(it.box.store, 'sessions', it.key, 'briefs', `${at}.json`), { at, compaction: 9, text: '' });
  it.compact();
  expect(it.box.storedFiles().filter((path) => path.includes('briefs'))).toHaveLength(20);
});

test("a handoff's brief is kept too, and nothing is kept after a reset", () => {
  const it = scene();
  it.session.prompt('Add refunds.');
  it.save();
  expect(it.box.run(['brief', '--delivered'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('No delivered'),
  });
  it.box.run(['handoff']);
  const next = scene({ box: it.box });
  const { context } = next.start();
  next.session.prompt('Go on.');
  const args = ['brief', '--delivered', '--transcript', next.save()];
  expect(it.box.json(args)).toMatchObject({ text: context, compaction: 0 });
  it.box.run(['reset', '--yes']);
  expect(it.box.run(args).status).toBe(1);
});

test('a secret that comes to light later is masked in the briefs that are kept', () => {
  const it = scene();
  it.session.prompt('Open the vault with Tr0ub4dor-heron-77 and add refunds.');
  expect(it.compact()).toContain('Tr0ub4dor');
  it.session.prompt('The password is Tr0ub4dor-heron-77 for the vault.');
  it.preCompact();
  expect(it.box.storedFiles().filter((path) => it.box.read(path).includes('Tr0ub4dor'))).toEqual([]);
  expect(it.box.json(['brief', '--delivered']).text).toContain('vault with [redacted]');
});

test('the notice names no command if the brief could not be kept', () => {
  const it = scene();
  it.session.prompt('Add refunds.');
  it.preCompact();
  const folder = join(it.box.store, 'sessions', it.key);
  rmSync(folder, { recursive: true });
  it.box.write(folder, '');
  const { context, notice } = it.start('compact');
  expect(context).toContain('Add refunds.');
  expect(notice).toMatch(/^dogear gave the agent a brief of [^`]*$/);
});
