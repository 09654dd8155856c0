import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Context } from '../context.ts';
import { fileStats } from '../disk/files.ts';
import { pinnedDocument, pinnedPaths } from '../documents/pinned.ts';
import type { Note } from '../notes/note.ts';
import type { Situation } from '../progress/situation.ts';
import { blankState } from '../record/session-state.ts';
import type { Session } from '../session/session.ts';
import { budgetOf, shortIdOf } from '../session/session.ts';
import { Passage } from '../text/passage.ts';
import { pathWord } from '../text/shell-quote.ts';

/** How to run dogear from a shell that has this process's PATH. */
export function ownCommand({ env, store }: Context): string {
  // npx and npm scripts lend their own folder to this one process only.
  const folders = (env.PATH ?? '').split(delimiter).filter((folder) => !folder.includes('_npx'));
  if (folders.some((folder) => existsSync(join(folder, 'dogear')))) return 'dogear';
  const { launcher } = store.paths;
  return (existsSync(launcher) ? [launcher] : [process.execPath, process.argv[1] ?? '']).map(pathWord).join(' ');
}

/** The situation of a session in which nothing has happened yet. Without a session, that of the project alone. */
export function blankSituation(root: string, notes: Note[], session: Session | undefined, context: Context): Situation {
  const pinned = pinnedPaths(root, notes).filter(fileStats);
  const selector = session && !session.host.shellKnowsSession ? `--session ${shortIdOf(session)}` : '';
  return {
    root,
    folder: root,
    home: '~',
    modifiedAt: new Map(pinned.map((path) => [path, 0])),
    drifts: new Map(),
    documents: pinned.map((path) => pinnedDocument(path, context)),
    state: blankState(),
    // A secret pattern may be newer than the note.
    notes: notes.map((note) => ({ ...note, text: context.redact(note.text) })),
    summary: new Passage(''),
    keptPromptBytes: session?.host.keptPromptBytes ?? 0,
    reloaded: session?.host.instructionFiles.map((name) => `${root}/${name}`) ?? [],
    gaps: [],
    command: { program: ownCommand(context), selector },
    zoneOffset: context.clock.zoneOffset,
    budget: budgetOf(session, context),
  };
}
