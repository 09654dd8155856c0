import { composeOpening } from '../brief/openings.ts';
import { attempt } from '../failure.ts';
import type { HookAnswer, HookCall } from '../hosts/contract/hooks.ts';
import type { Note } from '../notes/note.ts';
import { notesSituation } from '../session/notes-situation.ts';
import { type Run, type Session, shortIdOf } from '../session/session.ts';
import { type Handoff, takeHandoff } from '../store/handoffs.ts';

export function opening(root: string, notes: Note[], session: Session, run: Run): HookAnswer {
  const context = composeOpening(notesSituation(root, notes, session, run));
  return context ? { context, notice: "dogear gave the agent this project's pins and open tasks." } : {};
}

/** Undefined when another new session took the handoff first. */
export async function handedOver(
  handoff: Handoff,
  call: HookCall,
  session: Session,
  run: Run,
): Promise<HookAnswer | undefined> {
  const [{ locate, sessionOf }, { briefFor, copyNotes }] = await Promise.all([
    import('../session/list.ts'),
    import('../session/handoff-brief.ts'),
  ]);
  const from = sessionOf(handoff.from);
  if (!from) return undefined;
  const context = await attempt(run.problems, async () => briefFor(await locate(from), session, run, call.folder));
  if (!context || (await attempt(run.problems, () => takeHandoff(session.project.id))) === false) return undefined;
  await copyNotes(from, session, run);
  return { context, notice: `dogear handed over ${from.host.title} session ${shortIdOf(from)}.` };
}
