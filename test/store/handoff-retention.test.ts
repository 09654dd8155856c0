import { existsSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { slashed } from '../support/platform.ts';
import { scene } from '../support/scene.ts';

test('a session that waits to be handed over is not pruned', () => {
  const waiting = scene();
  const { box } = waiting;
  const [idle, busy] = [scene({ box }), scene({ box })];
  for (const it of [waiting, idle, busy]) it.session.prompt('Add refunds.');
  for (const it of [waiting, idle]) it.preCompact();
  box.run(['handoff', '--session', waiting.session.sessionId]);
  for (const path of box.storedFiles()) utimesSync(path, 1e9, 1e9);
  busy.preCompact();
  expect([waiting, idle].map(({ key }) => existsSync(join(box.store, 'sessions', key)))).toEqual([true, false]);
});

test('a typed handoff replaces one that a fast clock dated later', () => {
  const first = scene();
  const second = scene({ box: first.box });
  for (const it of [first, second]) it.session.prompt('Add refunds.') && it.save();
  const { box } = first;
  const left = box.json(['handoff', '--session', first.session.sessionId]);
  box.write(
    box.storedFiles().find((path) => slashed(path).includes('/handoffs/')),
    { ...left, at: left.at + 60_000 },
  );
  box.run(['handoff', '--session', second.session.sessionId]);
  expect(box.json(['status']).handoff.from).toBe(second.session.sessionId);
});
