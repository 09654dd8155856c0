import { fileStats } from '../disk/files.ts';
import { readTextFile } from '../disk/text-file.ts';
import type { Note } from '../notes/note.ts';
import type { Situation } from '../progress/situation.ts';
import { blankState } from '../record/session-state.ts';
import { ownCommand } from './own-command.ts';
import { type Run, type Session, shortIdOf } from './session.ts';
import { pinnedPaths } from './snapshot.ts';

const QUOTABLE_LENGTH = 1500;

export function zoneOffset(at: number): number {
  return -new Date(at).getTimezoneOffset();
}

/** The text of a document that is short enough to go into a brief whole. */
export function quotableText(path: string, run: Run): string | undefined {
  const file = readTextFile(path);
  return 'text' in file && file.text.length <= QUOTABLE_LENGTH ? run.redact(file.text) : undefined;
}

/** The situation of a session in which nothing has happened yet. Without a session, that of the project alone. */
export function notesSituation(root: string, notes: Note[], session: Session | undefined, run: Run): Situation {
  const pinned = pinnedPaths(root, notes).filter(fileStats);
  const selector = session && !session.host.shellKnowsSession ? `--session ${shortIdOf(session)}` : '';
  return {
    root,
    folder: root,
    home: '~',
    modifiedAt: new Map(pinned.map((path) => [path, 0])),
    drifts: new Map(),
    documents: pinned.map((path) => ({ path, reason: 'pinned', text: quotableText(path, run) })),
    state: blankState(),
    // A secret pattern may be newer than the note.
    notes: notes.map((note) => ({ ...note, text: run.redact(note.text) })),
    keptPromptBytes: session?.host.keptPromptBytes ?? 0,
    reloaded: session?.host.instructionFiles.map((name) => `${root}/${name}`) ?? [],
    problems: [],
    command: { program: ownCommand(), selector },
    zoneOffset,
    budget: run.config.budget,
  };
}
