import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { DOGEAR } from '../support/sandbox.ts';
import { scene } from '../support/scene.ts';

function withStoredRecord(change) {
  const it = scene();
  it.session.prompt('Add refunds to the export.');
  it.preCompact();
  const path = join(it.box.store, 'sessions', it.key, 'record.json');
  it.box.write(path, change(JSON.parse(it.box.read(path))));
  return it;
}

test('a record that another build wrote in another shape is rebuilt in silence', () => {
  const it = withStoredRecord(({ entries, ...record }) => ({ ...record, recipe: 'another build', facts: entries }));
  const { context, notice } = it.start('compact');
  expect(context).toContain('> Add refunds to the export.');
  expect(context).not.toContain('partial');
  expect(notice).not.toContain('damaged');
  expect(it.box.json(['status']).lastError).toBeNull();
});

test("this build's own record is called damaged when it has lost its shape", () => {
  const it = withStoredRecord(({ entries, ...record }) => ({ ...record, facts: entries }));
  expect(it.start('compact').notice).toContain('record.json is damaged');
});

test('another build of the same version does not trust the record', () => {
  const it = withStoredRecord((record) => JSON.stringify(record).replaceAll('Add refunds', 'Add nothing'));
  const other = join(it.box.folder, 'dist');
  cpSync(dirname(DOGEAR), other, { recursive: true });
  for (const file of readdirSync(other).map((name) => join(other, name)))
    writeFileSync(file, readFileSync(file, 'utf8').replace(/(["`])[0-9a-f]{20}\1/, '"another build"'));
  const briefBy = (program) =>
    spawnSync(process.execPath, [program, 'brief'], { cwd: it.box.project, env: it.box.env, encoding: 'utf8' }).stdout;
  expect(briefBy(DOGEAR)).toContain('> Add nothing to the export.');
  expect(briefBy(join(other, 'dogear.cjs'))).toContain('> Add refunds to the export.');
});
