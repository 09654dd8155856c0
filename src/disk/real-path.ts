import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { pathWithin, resolvePath } from '../text/paths.ts';

/** Where `path` leads once links are followed, relative to the project, or undefined when that is outside it. */
export function realPathInProject(root: string, path: string): string | undefined {
  const [realRoot, real] = [followLinks(root), followLinks(path)];
  return real === realRoot ? '' : pathWithin(realRoot, real);
}

/** A file that has gone is placed by the nearest folder that is still there. */
function followLinks(path: string): string {
  if (existsSync(path)) return resolvePath('/', realpathSync.native(path));
  return dirname(path) === path ? path : resolvePath('/', join(followLinks(dirname(path)), basename(path)));
}

/** The real path, with forward slashes; the path as given if nothing is there. */
export function realPathOf(path: string): string {
  return resolvePath('', existsSync(path) ? realpathSync.native(path) : path);
}

/** The path with a leading `~` replaced by this user's home folder. */
export function expandHome(path: string, home?: string): string {
  return path.replace(/^~(?=[/\\]|$)/, () => resolvePath('', home ?? homedir()));
}
