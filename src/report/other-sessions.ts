// The work on a branch that a report leaves out, because its sessions were never joined by a handoff.
import { type Context, createContext, withOwnProblems } from '../context.ts';
import { TRUNK } from '../record/earlier-branches.ts';
import { chainOf } from '../session/chain.ts';
import { findSessions } from '../session/find.ts';
import { loadSession } from '../session/load.ts';
import { saveSessionIfPossible } from '../session/save.ts';
import { keyOf, type Session, storeOf } from '../session/session.ts';

/** Each may have a long transcript to read. */
const MOST_READ = 12;

/** The chains that last edited or committed on `branch`, the newest first. A trunk holds everyone's work, so it has none. */
export async function otherChainsOn(branch: string, own: Session[], context: Context): Promise<Session[][]> {
  if (TRUNK.test(branch)) return [];
  const covered = new Set(own.map(keyOf));
  const chains: Session[][] = [];
  let read = 0;
  for (const session of await findSessions(context, context.project)) {
    if (covered.has(keyOf(session))) continue;
    const listed = storeOf(session, context).listing()?.profile?.branch;
    if (listed && listed !== branch && !TRUNK.test(listed)) continue;
    if (++read > MOST_READ) break;
    const its = await createContext({ ...withOwnProblems(context), project: session.project, secrets: new Map() });
    const loaded = await its.problems.attempt(() => loadSession(session, its));
    if (!loaded) continue;
    await saveSessionIfPossible(loaded, its);
    if (loaded.state.workPlace?.branch !== branch) continue;
    const chain = chainOf(session, its, loaded.links).filter((one) => !covered.has(keyOf(one)));
    for (const one of chain) covered.add(keyOf(one));
    chains.push(chain);
  }
  return chains;
}
