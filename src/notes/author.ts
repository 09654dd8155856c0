// Who is entering a note, which notes they see, and where a new one goes.

import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Context } from '../context.ts';
import { inProject } from '../context.ts';
import { callingHosts } from '../hosts/list.ts';
import { requireOneSession } from '../session/choose.ts';
import { keyOf } from '../session/session.ts';
import { applyNoteChange, draftOf } from './change.ts';
import type { Note } from './note.ts';
import { notesFor } from './note.ts';
import type { NoteChange } from './relay/format.ts';
import { dogearRunsIn } from './relay/in-output.ts';
import { withPendingChanges } from './relay/pending.ts';
import type { Relay } from './relay/send.ts';
import { applyOrRelay, openRelay, sharedWith } from './relay/send.ts';

export interface NoteScope {
  /** True for the current session, or an id. */
  session?: string | true;
  project?: boolean;
}

export interface Author {
  by: Note['by'];
  /** The key of the session that new notes belong to. Without it, they are the project's. */
  session?: string;
  /** In the project that the notes belong to. */
  context: Context;
  relay: Relay;
  /** All the project's notes, as they will be once the relayed changes are applied. */
  projectNotes: Note[];
}

/** What a command did to a note. With `relayLine`, it takes effect only if that line reaches the transcript. */
export interface NoteResult<Kind extends Note> {
  note: Kind;
  relayLine?: string;
}

/** A line that the user types in a host with `!` runs in the agent's environment, so the host is asked about it. */
async function whoRuns(args: string[], { env, clock, folder }: Context): Promise<Note['by']> {
  const hosts = callingHosts(env);
  for (const host of hosts) {
    const line = (await host.transcripts()).typedCommand(env, clock.now());
    const runs = line === undefined ? [] : dogearRunsIn({ line, folder, dialect: 'posix' });
    if (runs.some((typed) => isDeepStrictEqual(typed, args))) return 'user';
  }
  return hosts.length > 0 ? 'agent' : 'user';
}

/** `args` are those with which dogear was run. */
export async function authorOf(scope: NoteScope, args: string[], here: Context): Promise<Author> {
  const by = await whoRuns(args, here);
  const isForSession = scope.session !== undefined || (by === 'agent' && !scope.project);
  const id = scope.session === true ? undefined : scope.session;
  const session = isForSession ? await requireOneSession({ session: id }, here) : undefined;
  const context = await inProject(here, session?.project ?? here.project);
  const relay = await openRelay(context);
  const stored = context.store.project(context.project.id).notes(context.problems);
  const projectNotes = relay.senders.reduce((notes, sender) => withPendingChanges(notes, sender, context), stored);
  return { by, session: session && keyOf(session), context, relay, projectNotes };
}

/** A person sees the notes of every session, and an agent those of its own chain. */
export function visibleNotes({ by, session, context, relay, projectNotes }: Author): Note[] {
  const notes = projectNotes.map((note) => ({ ...note, text: context.redact(note.text) }));
  return by === 'user' && session === undefined ? notes : notesFor(notes, sharedWith(session, relay, context));
}

export function newNote(
  { by, session, context }: Author,
  text: string,
): Pick<Note, 'id' | 'at' | 'by' | 'session' | 'text'> {
  return {
    id: randomBytes(3).toString('hex'),
    at: context.clock.now(),
    by,
    session,
    text: context.redact(text.trim()),
  };
}

/** Returns the line to print if the change could only be relayed. */
export function makeChange(
  { context, relay, projectNotes }: Author,
  change: NoteChange,
  at: number,
): Promise<string | undefined> {
  // Tried on a draft first, so that a change which breaks a rule is refused now, and not later by a hook.
  applyNoteChange(draftOf(projectNotes), change, at, context);
  return applyOrRelay(change, at, relay, context);
}
