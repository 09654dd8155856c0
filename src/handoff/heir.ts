// Which session `dogear handoff --from` is run for.

import type { Context } from '../context.ts';
import { callingHosts } from '../hosts/list.ts';
import { Failure } from '../runtime/failure.ts';
import type { Selection } from '../session/choose.ts';
import { chooseSession } from '../session/choose.ts';
import { findSessions } from '../session/find.ts';
import type { Session } from '../session/session.ts';
import { keyOf, nameOfSession, shortIdOf } from '../session/session.ts';
import { currentTreeOf } from '../session/work-tree.ts';

/** The session that is named or is calling, else the only other live one of this work tree. */
export async function requireHeir(giver: Session, selection: Selection, context: Context): Promise<Session> {
  const choice = await chooseSession(selection, context, 'write');
  if (choice && !choice.guessed) return choice.session;
  const callers = callingHosts(context.env);
  const live = [...(await findSessions(context, context.project))].filter(
    (session) =>
      session.isLive &&
      currentTreeOf(session) === context.project.root &&
      keyOf(session) !== keyOf(giver) &&
      (callers.length === 0 || callers.includes(session.host)),
  );
  if (live.length === 1 && live[0]) return live[0];
  const names = live.map((session) => `  ${nameOfSession(session)}`).join('\n');
  throw new Failure(
    names
      ? `Several sessions are live here:\n${names}\nName the one that takes over with --session ID.`
      : `No other session is live here. Run this inside the new session, or leave the work for the next one with \`dogear handoff --session ${shortIdOf(giver)}\`.`,
  );
}
