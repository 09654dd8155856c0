import { utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { scene } from '../support/scene.ts';

test('a hook that comes minutes later gives a brief, though the transcript has not grown', () => {
  const it = scene();
  it.session.prompt('Add refunds.');
  it.preCompact();
  expect(it.start('compact').context).toContain('Add refunds.');

  const earlier = new Date(Date.now() - 5 * 60_000);
  for (const path of it.box.storedFiles()) utimesSync(path, earlier, earlier);
  expect(it.start('compact').context).toContain('Add refunds.');
});
