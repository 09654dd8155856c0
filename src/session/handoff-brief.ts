import { composeBrief } from '../brief/compose.ts';
import { attempt } from '../failure.ts';
import { readNotes, writeNote } from '../store/notes.ts';
import { hashOf } from '../text/hash.ts';
import { loadSession } from './load.ts';
import { keyOf, type Run, type Session, shortIdOf } from './session.ts';
import { survey } from './survey.ts';

/** The brief with which `to` takes over from `from`. The new session has none of the old one's prompts or files. */
export async function briefFor(from: Session, to: Session, run: Run, folder: string): Promise<string> {
  const situation = await survey(await loadSession(from, run), run, folder);
  const command = { ...situation.command, selector: `--session ${shortIdOf(from)}` };
  const reloaded = to.host.instructionFiles.map((name) => `${situation.root}/${name}`);
  return composeBrief(
    { ...situation, keptPromptBytes: 0, command, reloaded },
    { occasion: 'handoff', fromHost: from.host.title },
  ).text;
}

/** The old session's own pins and tasks go with the work, so that the new session's briefs carry them. */
export async function copyNotes(from: Session, to: Session, run: Run): Promise<void> {
  const notes = readNotes(from.project.id, []).filter(({ session }) => session === keyOf(from));
  await attempt(run.problems, () => {
    for (const note of notes)
      writeNote(to.project.id, {
        ...note,
        id: hashOf(note.id + keyOf(to)).slice(0, note.id.length),
        session: keyOf(to),
      });
  });
}
