// A new session takes over the one that was handed to it.

import { composeBrief } from '../brief/compose.ts';
import type { Context } from '../context.ts';
import { locate } from '../session/find.ts';
import { loadSession } from '../session/load.ts';
import type { Session } from '../session/session.ts';
import { keyOf, sessionOfLabel, shortIdOf } from '../session/session.ts';
import { gatherSituation } from '../situation/gather.ts';
import type { ProjectStore } from '../store/project-store.ts';
import type { Handoff } from '../store/schemas.ts';
import { hashOf } from '../text/hash.ts';

/** The new session has none of the old one's prompts or files, whatever its host would keep over a compaction. */
async function handoffBrief(from: Session, to: Session, context: Context): Promise<string> {
  const loaded = await loadSession(await locate(from, context), context);
  const situation = await gatherSituation(loaded, context, context.folder);
  const command = { ...situation.command, selector: `--session ${shortIdOf(from)}` };
  const reloaded = to.host.instructionFiles.map((name) => `${situation.root}/${name}`);
  return composeBrief(
    { ...situation, keptPromptBytes: 0, command, reloaded },
    { occasion: 'handoff', fromHost: from.host.title },
  ).text;
}

/** The old session's own pins and tasks go with the work, so that the new session's briefs carry them. */
function copyNotes(from: Session, to: Session, project: ProjectStore): void {
  for (const note of project.notes().filter(({ session }) => session === keyOf(from))) {
    project.writeNote({ ...note, id: hashOf(note.id + keyOf(to)).slice(0, note.id.length), session: keyOf(to) });
  }
}

/** Undefined when the brief could not be made, or another new session took the handoff first. */
export async function takeHandoff(
  handoff: Handoff,
  to: Session,
  context: Context,
): Promise<{ from: Session; brief: string } | undefined> {
  const { store, problems } = context;
  const project = store.project(to.project.id);
  const from = sessionOfLabel(handoff.from, store);
  const brief = from && (await problems.attempt(() => handoffBrief(from, to, context)));
  if (!from || !brief || (await problems.attempt(() => project.takeHandoff())) === false) return undefined;
  await problems.attempt(() => copyNotes(from, to, project));
  return { from, brief };
}
