// What a pin or a task must satisfy, whether it is typed or relayed from a sandbox.

import { pinAllowance, pinBytes } from '../brief/pins.ts';
import { realPathInProject } from '../disk/real-path.ts';
import { isNotUtf8, readTextFile } from '../disk/text-file.ts';
import { Failure } from '../runtime/failure.ts';
import { isSecretFile } from '../secrets/files.ts';
import { plainWords } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';
import { isPin, type Note, notesFor } from './note.ts';

const LONGEST_TITLE = 500;

/** Gives the sessions whose notes a session shares. */
type ChainKeys = (key: string) => string[];

/** The path below `root` under which the file at `path` is pinned. `shown` names it in a refusal. */
export function pinnablePath(root: string, path: string, shown: string): string {
  const real = realPathInProject(root, path);
  if (!real)
    throw new Failure(`${shown} is outside the project, so it cannot be pinned. Pin a sentence that names it.`);
  if (isSecretFile(real) || isSecretFile(path)) throw new Failure(`${shown} holds secrets, so it cannot be pinned.`);
  if (isNotUtf8(readTextFile(path)))
    throw new Failure(
      `${shown} is not UTF-8 text, so it cannot be pinned. Save it as UTF-8, or pin a sentence that names it.`,
    );
  return real;
}

/** The bytes that pins take in the fullest brief that this one would be part of. */
function bytesWith(pin: Note, notes: Note[], chainKeys: ChainKeys): number {
  const pins = [...notes.filter((note) => isPin(note) && note.id !== pin.id), pin];
  const chains = [...new Set(pins.map(({ session }) => session))].map((key) => (key ? chainKeys(key) : []));
  const briefs = chains.map((keys) => notesFor(pins, keys)).filter((shown) => shown.includes(pin));
  return Math.max(...briefs.map(pinBytes));
}

/** `notes` are the project's others. */
export function requireValid(note: Note, notes: Note[], budget: number, chainKeys: ChainKeys): void {
  if (note.text.trim() === '') throw new Failure('The text is empty.');
  if (!isPin(note)) {
    if (note.text.length <= LONGEST_TITLE) return;
    throw new Failure(`A task's title may have ${LONGEST_TITLE} characters. Put the details in a plan file.`);
  }
  const [needed, allowed] = [bytesWith(note, notes, chainKeys), pinAllowance(budget)];
  if (needed <= allowed) return;
  throw new Failure(
    `This pin does not fit: pins would take ${needed} bytes, and may take ${allowed}, a third of the brief. Shorten it, unpin another, pin a file, or raise "budget" in .dogear.json.`,
  );
}

function wordsOf(text: string): string[] {
  return plainWords(text).split(' ');
}

/** `note` is one that the author sees, so a session's note is of the author's chain. */
export function isSameNote(note: Note, { kind, text, by, session }: Note): boolean {
  return (
    note.kind === kind &&
    note.text === text &&
    note.by === by &&
    (note.session === undefined) === (session === undefined)
  );
}

/** By its id, its whole text, or words that only it holds. */
export function findNote<T extends Note>(notes: T[], wanted: string, noun: 'pin' | 'task'): T {
  const words = oneLine(wanted).toLowerCase();
  const tests = [
    ({ id }: T) => id === words,
    ({ text }: T) => oneLine(text).toLowerCase() === words,
    ({ text }: T) => words.length >= 3 && oneLine(text).toLowerCase().includes(words),
    ({ text }: T) => words.includes(' ') && words.split(' ').every((word) => wordsOf(text).includes(word)),
  ];
  const [first, ...others] = tests.map((test) => notes.filter(test)).find(({ length }) => length) ?? [];
  if (!first)
    throw new Failure(`No ${noun} matches "${oneLine(wanted)}". \`dogear ${noun}\` lists them with their ids.`);
  if (others.length === 0) return first;
  const lines = [first, ...others].map(({ id, text }) => `  ${id}  ${oneLine(text)}`);
  throw new Failure(`Several ${noun}s match. Name one by its id:\n${lines.join('\n')}`);
}
