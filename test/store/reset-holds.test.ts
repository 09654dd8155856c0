import { readdirSync, renameSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scene } from '../support/scene.ts';

/** A session whose transcript starts as a copy of another's. */
function forkOf(parent) {
  const fork = scene({ box: parent.box });
  const { records, sessionId } = parent.session;
  Object.assign(fork.session, parent.session, { sessionId: fork.session.sessionId });
  fork.session.records = JSON.parse(JSON.stringify(records).replaceAll(sessionId, fork.session.sessionId));
  return fork;
}

test("a fork loses what its parent's reset forgot and keeps its own work, and other sessions lose nothing", () => {
  const parent = scene();
  parent.session.prompt('Build the invoice page.').reply('Built.');
  parent.save();
  const fork = forkOf(parent);
  fork.session.prompt('Start on the search.');
  expect(fork.compact()).toContain('invoice');
  const other = scene({ box: parent.box });
  other.session.now += 137;
  other.session.prompt('Build the invoice page.');

  parent.box.run(['reset', '--session', parent.session.sessionId, '--yes']);
  const brief = fork.compact();
  expect(brief).toContain('Start on the search.');
  expect(brief).not.toContain('invoice');
  expect(other.compact()).toContain('invoice');
});

test('a reset holds for a session that is resumed after its folder was renamed', () => {
  const it = scene({ git: true });
  it.session.now = Date.now() - 60_000;
  it.session.prompt('Build the invoice page.');
  it.save();
  it.box.run(['reset', '--yes']);
  const renamed = `${it.box.project}-2`;
  renameSync(it.box.project, renamed);
  const { context } = it.hook({ hook_event_name: 'SessionStart', source: 'compact', cwd: renamed }, { cwd: renamed });
  expect(context).toContain('no work is on record');
});

test('a reset made while the clock was a day fast forgets nothing that comes after it', () => {
  const it = scene();
  it.box.run(['reset', '--yes']);
  const folder = join(it.box.store, 'cutoffs');
  const tomorrow = Date.now() + 86_400_000;
  for (const name of readdirSync(folder)) {
    utimesSync(join(folder, name), new Date(tomorrow), new Date(tomorrow));
    renameSync(join(folder, name), join(folder, name.replace(/\d+$/, String(tomorrow))));
  }
  it.start();
  it.box.run(['pin', 'Amounts are in cents.']);
  it.session.now = Date.now();
  it.session.prompt('Start on the search.');
  expect(it.compact()).toMatch(/Start on the search.*Amounts are in cents/s);
});
