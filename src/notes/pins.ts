// The work behind `dogear pin` and `dogear unpin`.

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Context } from '../context.ts';
import { fileStats } from '../disk/files.ts';
import { workTreeOf } from '../disk/project.ts';
import { realPathInProject } from '../disk/real-path.ts';
import { Failure } from '../runtime/failure.ts';
import type { Author, NoteResult } from './author.ts';
import { makeChange, newNote, visibleNotes } from './author.ts';
import type { Note } from './note.ts';
import { isPin } from './note.ts';
import { findNote, isSameNote, pinnablePath } from './rules.ts';

/** A document's name, or any name with an extension inside a folder. "Next.js" is neither. */
const LOOKS_LIKE_A_PATH = /^(?:[\w.-]+\.(?:md|mdx|txt|json|ya?ml)|[\w.~-]*[/\\]\S*\.[a-z]+)$/i;
const AS_TEXT = 'To pin those very words, add --text.';

/** The path below the project's root, or undefined for plain words. What was surely meant as a file is never pinned as words. */
function fileNamedBy(words: string[], { project, folder }: Context): string | undefined {
  const root = workTreeOf(project, folder);
  // A brief's paths start at the root, and are copied from there into any folder.
  const fileAt = (text: string): string | undefined => [resolve(folder, text), resolve(root, text)].find(fileStats);
  const text = words.join(' ');
  const file = fileAt(text);
  if (file) return pinnablePath(root, file, text);
  if (words.length > 1 && words.every(fileAt)) throw new Failure(`Pin one file at a time. ${AS_TEXT}`);
  if (LOOKS_LIKE_A_PATH.test(text)) throw new Failure(`There is no file at ${text}. ${AS_TEXT}`);
  if (text && existsSync(resolve(folder, text)))
    throw new Failure(`${text} is a folder. Pin a file in it, or a sentence that names it. ${AS_TEXT}`);
  return undefined;
}

export function listPins(author: Author): Note[] {
  return visibleNotes(author).filter(isPin);
}

/** `asText` takes the words as they are, even if they name a file. */
export async function addPin(
  author: Author,
  words: string[],
  asText = false,
): Promise<NoteResult<Note> & { isNew: boolean }> {
  const file = asText ? undefined : fileNamedBy(words, author.context);
  const note: Note = { kind: file ? 'file' : 'pin', ...newNote(author, file ?? words.join(' ')) };
  const same = listPins(author).find((pin) => isSameNote(pin, note));
  if (same) return { note: same, isNew: false };
  return { note, isNew: true, relayLine: await makeChange(author, { action: 'add', note }, note.at) };
}

/** `wanted` is the pin's id, its file, or words from it. */
export async function removePin(author: Author, wanted: string): Promise<NoteResult<Note>> {
  const { project, folder, clock } = author.context;
  const pins = listPins(author);
  const path = realPathInProject(workTreeOf(project, folder), resolve(folder, wanted));
  const note = pins.find(({ kind, text }) => kind === 'file' && text === path) ?? findNote(pins, wanted, 'pin');
  return { note, relayLine: await makeChange(author, { action: 'unpin', pinId: note.id }, clock.now()) };
}
