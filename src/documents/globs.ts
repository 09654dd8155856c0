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

/** `path` is relative to the project. micromatch is fast-glob's own matcher, so finding and matching agree. */
export async function matchesAny(globs: string[], path: string): Promise<boolean> {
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
