import { expect, test } from 'vitest';
import { claudeSession } from '../support/claude-session.ts';
import { readIn } from '../support/read-in-parts.ts';

test('a secret that is named after a failed command held it is masked in what is remembered of that command', async () => {
  const secret = 'Tr0ub4dor-x9Qz';
  const session = claudeSession().prompt('Go.').bash(`acme connect ${secret}`, 'Error: refused', 1);
  const { record } = await readIn('claude', [session.prompt(`The password is ${secret}`).toString()]);
  expect(JSON.stringify(record.conversations)).toContain('acme connect');
  expect(JSON.stringify(record)).not.toContain(secret);
});
