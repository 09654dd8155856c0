import { expect } from 'vitest';
import { scene } from '../support/scene.ts';

export const PULL = 'https://github.com/acme/shop/pull/431';

/** A session that began an hour ago. */
export function begun(request, options = {}) {
  const it = scene({ start: Date.now() - 3_600_000, ...options });
  it.session.prompt(request);
  it.save();
  return it;
}

export function leave(giver) {
  giver.save();
  expect(giver.box.run(['handoff', '--session', giver.session.sessionId]).status).toBe(0);
}

/** The session that takes `giver` over. Its clock goes on from the giver's. */
export function heirOf(giver, request = 'Go on.') {
  leave(giver);
  const heir = scene({ box: giver.box, start: giver.session.now });
  expect(heir.start().context).toContain('handed over');
  heir.session.prompt(request);
  heir.save();
  return heir;
}

export function statusOf({ box, session }) {
  return box.json(['status', '--session', session.sessionId]);
}
