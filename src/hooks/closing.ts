// Reads an ended session for the last time, so that the next session's start has nothing left to work out.

import { setTimeout as delay } from 'node:timers/promises';
import { pathOf } from '../brief/notation.ts';
import type { Context } from '../context.ts';
import { branchAt } from '../disk/git/folders.ts';
import { leftWorkUnfinished, planOf } from '../progress/unfinished.ts';
import { placeKey } from '../session/ending.ts';
import { listingOf, profileOf, pullRequestsOpened } from '../session/listing.ts';
import type { LoadedSession } from '../session/load.ts';
import { loadSession } from '../session/load.ts';
import { saveSession } from '../session/save.ts';
import type { Session } from '../session/session.ts';
import { currentTreeOf } from '../session/work-tree.ts';
import { gatherSituation } from '../situation/gather.ts';

/** The transcript may lag the hook by 100 ms, and a last reply that is missing would look like unfinished work. */
const LAG_MS = 150;

async function loadToEnd(session: Session, context: Context): Promise<LoadedSession> {
  const load = async (): Promise<LoadedSession> => {
    const loaded = await loadSession(session, context);
    await saveSession(loaded, context);
    return loaded;
  };
  const loaded = await load();
  if (!loaded.isCurrent || loaded.state.progress !== 'under way') return loaded;
  await delay(LAG_MS);
  return load();
}

export async function closeSession(session: Session, context: Context): Promise<void> {
  const loaded = await loadToEnd(session, context);
  const { stored, state } = loaded;
  // Time ran out. What was read is saved, and the next start goes on from there.
  if (!loaded.isCurrent && loaded.newBytes > 0) return;
  const profile = await profileOf(loaded, context);
  stored.saveListing({ ...listingOf(loaded), profile });

  const [workTree, at] = [currentTreeOf(session), profile.lastAt];
  // The user may have switched since the session's last work, so its own word counts, where the host logs one.
  const onDisk = branchAt(workTree);
  const logged = profile.workTree === workTree ? profile.branch : undefined;
  const place = placeKey(workTree, onDisk && (logged ?? onDisk));
  const about = profile.title ?? profile.firstRequest;
  const situation = await gatherSituation(loaded, context);
  const plan = planOf(situation);
  const leftOff =
    at && about && leftWorkUnfinished(situation)
      ? { at, about, pullRequest: pullRequestsOpened(state.actions).at(-1), plan: plan && pathOf(situation, plan) }
      : undefined;
  const presence = stored.presence.read();
  if (presence?.endedAt === undefined) return;
  stored.presence.write({ ...presence, closing: { place, leftOff } });
  // A one-off run counts only if it left changes half made. Otherwise it is neither named nor hides earlier work.
  if (presence.oneOff && !(leftOff && state.edits.length > 0)) return;
  const last = context.store.project(session.project.id).lastSessionAt(place);
  // A session in which nothing was asked does not hide the one before it.
  if (at && about && at >= (last.read()?.at ?? 0)) last.write({ key: stored.key, at });
}
