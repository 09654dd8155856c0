// Reads an ended session for the last time, so that the next session's start has nothing left to work out.

import { setTimeout as delay } from 'node:timers/promises';
import { pathOf } from '../brief/notation.ts';
import type { Context } from '../context.ts';
import { branchAt } from '../disk/git/folders.ts';
import { leftWorkUnfinished, planOf } from '../progress/unfinished.ts';
import { wasWithdrawn } from '../progress/withdrawn.ts';
import type { SessionState } from '../record/session-state.ts';
import { placeKey } from '../session/ending.ts';
import { standingWork } from '../session/left-work.ts';
import { listingOf, profileOf, pullRequestsOpened, subjectOf } from '../session/listing.ts';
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

/** Whether more happened than questions, and looking things up to answer them. */
function didWork({ state, links }: LoadedSession): boolean {
  return state.edits.length + state.actions.length + links.length > 0;
}

/** Whether the agent had at least begun on what was asked. */
function hadBegun({ files, todos, checks, plan }: SessionState): boolean {
  return files.size + todos.items.length + checks.length > 0 || plan !== undefined;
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
  const about = profile.title ?? subjectOf(state);
  const situation = await gatherSituation(loaded, context);
  const plan = planOf(situation);
  const standing = state.actions.filter((made) => !wasWithdrawn(made, state.actions, profile.branch));
  const work =
    at && about
      ? { at, about, pullRequest: pullRequestsOpened(standing).at(-1), plan: plan && pathOf(situation, plan) }
      : undefined;
  const leftOff = leftWorkUnfinished(situation) ? work : undefined;
  const presence = stored.presence.read();
  if (presence?.endedAt === undefined) return;
  const isAside = (presence.oneOff || !work) && state.edits.length === 0;
  stored.presence.write({ ...presence, closing: { place, leftOff, finished: leftOff ? undefined : work, isAside } });
  // A one-off run counts only if it left changes half made. Otherwise it is neither named nor hides earlier work.
  if (!work || isAside || (presence.oneOff && !leftOff)) return;
  // Nor does a side question hide it, even one that got no answer.
  const counts = didWork(loaded) || (leftOff && (hadBegun(state) || !standingWork(workTree, place, context)));
  const last = context.store.project(session.project.id).lastSessionAt(place);
  if (counts && work.at >= (last.read()?.at ?? 0)) last.write({ key: stored.key, at: work.at });
}
