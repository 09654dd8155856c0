// A session's secrets are known to its context, so `context.redact` masks them in whatever else is handled with it.

import type { Context } from '../context.ts';
import { foldSettingsOf } from '../context.ts';
import type { LearningSettings } from '../record/learn-secrets.ts';
import { KnownSecrets } from '../secrets/known.ts';
import type { Session } from './session.ts';
import { keyOf, storeOf } from './session.ts';

/** A listing loads many sessions in turn, and each one that is kept makes redaction slower. */
const MOST_SESSIONS = 4;

/** One set serves a session and its subagents. */
export function secretsOf(session: Session, { secrets }: Context): KnownSecrets {
  const key = keyOf(session);
  const known = secrets.get(key) ?? new KnownSecrets(key);
  secrets.delete(key);
  secrets.set(key, known);
  for (const oldest of [...secrets.keys()].slice(0, -MOST_SESSIONS)) secrets.delete(oldest);
  return known;
}

/** For messages that are masked before they are logged. No rebuild can find their secrets again, so the record is told now. */
export async function whileLearningSecrets<T>(
  session: Session,
  context: Context,
  work: (settings: LearningSettings) => Promise<T>,
): Promise<T> {
  const stored = storeOf(session, context);
  const secrets = secretsOf(session, context).recall(stored.secrets());
  const { additions } = secrets;
  const result = await work({ ...foldSettingsOf(context), secrets });
  if (secrets.additions > additions) {
    const record = stored.record('') ?? stored.newRecord('');
    stored.saveRecord({ ...record, secrets: secrets.recall(record.secrets ?? []).digests });
  }
  return result;
}
