import { expect, test } from 'vitest';
import { claudeSession } from '../../support/claude-session.ts';
import { briefOf } from '../../support/situation.ts';

test('a tool of the client that keeps failing is named, but not a read of a missing file', () => {
  const session = claudeSession().prompt('Find the rounding.');
  for (const pattern of ['round', 'floor']) {
    session
      .failed('Grep', { pattern }, 'spawn rg ENOENT')
      .failed('Read', { file_path: 'gone.ts' }, 'File does not exist.');
  }
  expect(briefOf(session)).toContain('The tool Grep failed twice');
  expect(briefOf(session)).not.toContain('The tool Read');
  expect(briefOf(session.tool('Grep', { pattern: 'ceil' }, 'src/cart.ts'))).not.toContain('The tool');
});
