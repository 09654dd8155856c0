import { posix } from 'node:path';
import { listFolder } from '../disk/files.ts';
import { ignoresCase } from '../disk/letter-case.ts';

const WILDCARD = /[*?{]/;

/**
 * A configured glob as fast-glob wants it, plus the same as a folder. People type `./docs`, `docs\plans` and
 * `app/(shop)/[id]`, so brackets are plain characters and a backslash separates folders.
 */
export function patternsOf(glob: string): string[] {
  const pattern = plainPath(glob).replace(/[()[\]|]/g, '\\$&');
  return /\*$|\*\.\w+$/.test(pattern) ? [pattern] : [pattern, `${pattern}/**`];
}

/** The deepest folder or file that a glob names outright, and the pattern below it. */
export function splitGlob(glob: string): { base: string; below: string } {
  const names = plainPath(glob).split('/');
  const wild = names.findIndex((name) => WILDCARD.test(name));
  const fixed = wild === -1 ? names.length : wild;
  return { base: names.slice(0, fixed).join('/'), below: names.slice(fixed).join('/') };
}

/** `path` is relative to `root`. Its Unicode form never matters, and its letter case only if it does to the disk. */
export async function matchesAny(globs: string[], path: string, root: string): Promise<boolean> {
  if (globs.length === 0) return false;
  const matchesAs = (spell: (text: string) => string): Promise<boolean> => matches(globs.map(spell), spell(path));
  return (await matchesAs(composed)) || ((await matchesAs(folded)) && ignoresCase(root));
}

/** A path below `root` as the disk spells it, as far as it exists. */
export function spellingOnDisk(root: string, path: string): string {
  const spell = ignoresCase(root) ? folded : composed;
  return path.split('/').reduce((folder, name) => {
    const names = listFolder(posix.join(root, folder));
    const spelt = names.includes(name) ? name : (names.find((entry) => spell(entry) === spell(name)) ?? name);
    return folder ? `${folder}/${spelt}` : spelt;
  }, '');
}

function composed(text: string): string {
  return text.normalize('NFC');
}

function folded(text: string): string {
  return composed(text).toLowerCase();
}

/** micromatch is fast-glob's own matcher, so finding and matching agree. */
async function matches(globs: string[], path: string): Promise<boolean> {
  for (const glob of globs) {
    const { base, below } = splitGlob(glob);
    // The base is compared as plain text, as in a search: micromatch would read `!drafts/*` as a negation.
    if (base !== '' && !`${path}/`.startsWith(`${base}/`)) continue;
    if (below === '') return true;
    const { matcher } = await import('micromatch');
    if (patternsOf(glob).some((pattern) => matcher(pattern, { dot: true })(path))) return true;
  }
  return false;
}

function plainPath(glob: string): string {
  return glob
    .trim()
    .split(/[/\\]/)
    .filter((name) => name !== '' && name !== '.')
    .join('/');
}
