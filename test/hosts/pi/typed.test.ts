// A command that the user types with `!`, whose session the extension names.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { piSession } from '../../support/pi-session.ts';
import { sandbox } from '../../support/sandbox.ts';

function withSessions(...ids) {
  const box = sandbox({ git: true });
  for (const sessionId of ids) {
    const session = piSession({ folder: box.project, sessionId }).prompt(`Work on ${sessionId}.`).reply('Done.');
    box.write(join(box.home, session.path), session.toString());
  }
  return (id, ...args) => box.run(args, { env: { DOGEAR_PI_SESSION: id } }).stdout;
}

test('it means its own session among several, and a pin counts as typed by the user', () => {
  const typedIn = withSessions('refunds', 'coupons');
  for (const id of ['refunds', 'coupons']) expect(typedIn(id, 'status')).toContain(`Work on ${id}.`);
  typedIn('refunds', 'pin', 'Use cents.');
  expect(JSON.parse(typedIn('coupons', 'pin', '--json'))).toMatchObject([{ by: 'user' }]);
});

test('before the first prompt it reads the last session, and writes to its own', () => {
  const typedIn = withSessions('refunds');
  expect(typedIn('fresh', 'status')).toContain('Work on refunds.');
  expect(JSON.parse(typedIn('fresh', 'handoff', '--from', 'refunds', '--json'))).toMatchObject({
    from: 'refunds',
    to: 'fresh',
  });
});
