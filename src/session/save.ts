import type { Context } from '../context.ts';
import { withOwnProblems } from '../context.ts';
import { workTreeOf } from '../disk/project.ts';
import { documentsAmong } from '../documents/used.ts';
import { thinRecord } from '../record/thin.ts';
import { listingOf } from './listing.ts';
import type { LoadedSession } from './load.ts';
import { labelOf } from './session.ts';

/** Stores what was read. A store that cannot be written costs only time, so the failure is added to the problems. */
export async function saveSession(loaded: LoadedSession, context: Context): Promise<void> {
  const { session, stored, record, state, seen } = loaded;
  if (loaded.newBytes === 0) return;
  await context.problems.attempt(async () => {
    stored.saveLabel(labelOf(session));
    // The copies go first: once the record has moved on, their texts are not read again.
    const root = workTreeOf(session.project, state.place?.folder);
    for (const { path } of await documentsAmong([...seen.keys()], root, state, context)) {
      const copy = seen.get(path);
      if (copy) stored.saveCopy(copy.fingerprint, () => context.redact(copy.text));
    }
    thinRecord(record);
    stored.saveRecord(record, session.agentId);
    if (session.agentId !== undefined) return;
    // A record is rebuilt when a secret pattern is added.
    for (const brief of loaded.hasNewSecrets || loaded.rebuilt ? stored.deliveredBriefs() : []) {
      const text = context.redact(brief.text);
      if (text !== brief.text) stored.saveDeliveredBrief({ ...brief, text });
    }
    stored.saveListing(listingOf(loaded));
  });
}

/** For a command that only looks. An agent's sandbox may forbid the write, and the answer stands without it. */
export function saveSessionIfPossible(loaded: LoadedSession, context: Context): Promise<void> {
  return saveSession(loaded, withOwnProblems(context));
}
