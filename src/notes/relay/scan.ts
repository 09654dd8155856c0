// A quick look for relayed changes that nobody has applied. It parses nothing, so most hooks and commands stop after it.

import type { Context } from '../../context.ts';
import { withFile } from '../../disk/head-and-tail.ts';
import type { Session } from '../../session/session.ts';
import { sessionWithKey, sourcesOf } from '../../session/session.ts';
import type { ProjectStore } from '../../store/project-store.ts';
import { RELAY_MARK } from './format.ts';

const ID_LENGTH = 12;
const CHUNK_BYTES = 1 << 20;
const RECENT_MS = 12 * 3_600_000;
const RECENT_BYTES = 1 << 18;

/** The ids of whatever looks like a relayed change in a transcript. */
function relayedIdsIn(path: string, lastBytes: number): string[] {
  return withFile(path, (file) => {
    const ids: string[] = [];
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES + RELAY_MARK.length + ID_LENGTH);
    for (let offset = Math.max(0, file.size - lastBytes); offset < file.size; offset += CHUNK_BYTES) {
      const chunk = file.bytes(offset, file.size, buffer);
      for (let at = chunk.indexOf(RELAY_MARK); at >= 0 && at < CHUNK_BYTES; at = chunk.indexOf(RELAY_MARK, at + 1))
        ids.push(chunk.toString('latin1', at + RELAY_MARK.length, at + RELAY_MARK.length + ID_LENGTH));
    }
    return ids.filter((id) => /^[0-9a-f]+$/.test(id));
  });
}

function showsUnapplied(path: string, project: ProjectStore, lastBytes = Number.POSITIVE_INFINITY): boolean {
  const ids = relayedIdsIn(path, lastBytes);
  const applied = project.appliedChanges();
  return ids.some((id) => !applied.has(id));
}

export async function mayHavePendingChanges(session: Session, { store }: Context): Promise<boolean> {
  const project = store.project(session.project.id);
  return (await sourcesOf(session)).some(({ path }) => showsUnapplied(path, project));
}

/** The project's sessions that may still be open, with an unapplied change near their end. The oldest is first. */
export function recentSenders({ project: { id }, store, clock }: Context): Session[] {
  const project = store.project(id);
  return project
    .recentSessions()
    .flatMap((key) => sessionWithKey(key, store) ?? [])
    .filter(
      ({ session, modifiedAt }) =>
        clock.now() - modifiedAt < RECENT_MS && showsUnapplied(session.transcript ?? '', project, RECENT_BYTES),
    )
    .sort((a, b) => a.modifiedAt - b.modifiedAt)
    .map(({ session }) => session);
}
