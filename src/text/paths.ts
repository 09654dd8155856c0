// Transcripts come from any platform, so recorded paths are plain strings with forward slashes:
// `/home/dev/a.ts`, `C:/dev/a.ts` or `~/a.ts`.
import { posix } from 'node:path';

const ROOTED = /^(?:\/|~(?:\/|$)|[A-Za-z]:\/)/;
/** A backslash, or an empty or dotted part. Nearly every path has none, and normalising is slow. */
const UNTIDY = /\\|\/(?:\.\.?)?(?:\/|$)/;

export function resolvePath(folder: string, spelt: string): string {
  // Git Bash spells `D:\dev` as `/d/dev`.
  const path = folder[1] === ':' ? spelt.replace(/^\/([a-z])(?:\/|$)/i, '$1:/') : spelt;
  const whole = ROOTED.test(path) ? path : path === '.' || !folder ? folder : `${folder}/${path}`;
  if (whole.startsWith('/') && !UNTIDY.test(whole)) return whole;
  const slashed = path.replaceAll('\\', '/');
  const joined = ROOTED.test(slashed) ? slashed : posix.join(folder.replaceAll('\\', '/'), slashed);
  return posix
    .normalize(joined)
    .replace(/^[a-z]:/, (drive) => drive.toUpperCase())
    .replace(/(?<=.)\/$/, '');
}

/** The part of `path` below `folder`, or undefined when it lies elsewhere. */
export function pathWithin(folder: string, path: string): string | undefined {
  const start = folder.endsWith('/') ? folder.length : folder.length + 1;
  return path[start - 1] === '/' && path.startsWith(folder) ? path.slice(start) : undefined;
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Where a path is once the folder `from` has become `to`. */
export function rebased(path: string, from: string, to: string): string {
  return path === from || path.startsWith(`${from}/`) ? to + path.slice(from.length) : path;
}
