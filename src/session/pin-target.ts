// Whether the words given to `pin` name a file.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileStats } from '../disk/files.ts';
import { Failure } from '../failure.ts';
import { pinnablePath } from './note-rules.ts';

/** A document's name, or any name with an extension inside a folder. "Next.js" is neither. */
const LOOKS_LIKE_A_PATH = /^(?:[\w.-]+\.(?:md|mdx|txt|json|ya?ml)|[\w.~-]*[/\\]\S*\.[a-z]+)$/i;
const AS_TEXT = 'To pin those very words, add --text.';

/** A brief's paths start at the root, and are copied from there into any folder. */
function fileAt(root: string, text: string): string | undefined {
  return [resolve(text), resolve(root, text)].find(fileStats);
}

/** The path below `root`, or undefined for plain words. What was surely meant as a file is never pinned as words. */
export function pinnedFileIn(root: string, words: string[]): string | undefined {
  const text = words.join(' ');
  const file = fileAt(root, text);
  if (file) return pinnablePath(root, file, text);
  if (words.length > 1 && words.every((word) => fileAt(root, word)))
    throw new Failure(`Pin one file at a time. ${AS_TEXT}`);
  if (LOOKS_LIKE_A_PATH.test(text)) throw new Failure(`There is no file at ${text}. ${AS_TEXT}`);
  if (existsSync(text))
    throw new Failure(`${text} is a folder. Pin a file in it, or a sentence that names it. ${AS_TEXT}`);
  return undefined;
}
