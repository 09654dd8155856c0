import { expect, test } from 'vitest';
import { scene } from '../support/scene.ts';

const SPEC = '# Refunds\n\nRound half up.\n';

test('a changed document is reported even if it kept an old modification time', () => {
  const it = scene();
  it.session.prompt('Add refunds.');
  // As `cp -p` and `rsync -t` do, this dates the new text before the agent's read.
  it.put('SPEC.md', SPEC.replace('half up', 'half down'));
  it.session.read('SPEC.md', SPEC);
  expect(it.compact()).toMatch(/- SPEC\.md: changed on disk since it was read.*\+ Round half down\./s);
});
