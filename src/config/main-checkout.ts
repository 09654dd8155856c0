// Git gives a linked work tree no copy of an untracked file, so the main checkout's `.dogear.json` is read in its place.

import { closeSync, openSync, readSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileStats } from '../disk/files.ts';
import { readTextFile } from '../disk/text-file.ts';
import type { ConfigFile } from './config.ts';

/** The index is sorted, so a name that starts with ".d" is among its first few thousand. */
const INDEX_HEAD_BYTES = 256 << 10;

/**
 * An entry's flags end with the length of its name, 12. Then come two more bytes of flags at most, and the name.
 * Version 4 leaves out the start that the name shares with the one before it.
 */
const INDEX_ENTRY = /[\0@\x80]\f[\s\S]{0,3}(?:(?:\.?d)?o)?gear\.json\0/;

/** Asks git's index and not git, because this runs before every tool call that is guarded. */
function isTracked(path: string): boolean {
  const index = join(dirname(path), '.git', 'index');
  if (!fileStats(index)) return false;
  const [file, head] = [openSync(index, 'r'), Buffer.allocUnsafe(INDEX_HEAD_BYTES)];
  try {
    return INDEX_ENTRY.test(head.toString('latin1', 0, readSync(file, head)));
  } finally {
    closeSync(file);
  }
}

function haveSameText(a: ConfigFile, b: ConfigFile): boolean {
  const [first, second] = [readTextFile(a.path), readTextFile(b.path)];
  return 'text' in first && 'text' in second && first.text === second.text;
}

/** A tracked file belongs to its branch. A copy of an untracked one, or a link to it, would only double its lists. */
export function applyingFiles(present: ConfigFile[]): ConfigFile[] {
  const main = present.find(({ owner }) => owner === 'main checkout');
  if (!main) return present;
  if (isTracked(main.path)) return present.filter((file) => file !== main);
  return present.filter((file) => file.owner !== 'project' || !haveSameText(file, main));
}
