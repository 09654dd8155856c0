// A summary may end on a file that the session has only seen in a search or an error.
import { posix } from 'node:path';
import { fileStats } from '../disk/files.ts';
import { LAST_SECTIONS } from '../progress/likely-files.ts';
import type { SessionState } from '../record/session-state.ts';
import { pathsIn } from '../text/mentions.ts';
import type { Passage } from '../text/passage.ts';
import { pathWithin, resolvePath } from '../text/paths.ts';

const MOST_NAMES = 24;
const NEARBY_FILES = 4;

/** The project's files that the summary's last sections name, and that the session never read or wrote. */
export function unopenedFiles(summary: Passage, { files }: SessionState, root: string): string[] {
  const touched = [...files.values()].sort((a, b) => b.score - a.score).map(({ path }) => path);
  // A short name is written as seen from the root, or from the folder of the work in hand.
  const folders = [...new Set([root, ...touched.slice(0, NEARBY_FILES).map((path) => posix.dirname(path))])];
  const found = pathsIn(summary.text.slice(-LAST_SECTIONS))
    .filter((name) => !touched.some((path) => path.endsWith(`/${name}`)))
    .slice(0, MOST_NAMES)
    .flatMap(
      (name) =>
        folders.map((folder) => resolvePath(folder, name)).find((path) => pathWithin(root, path) && fileStats(path)) ??
        [],
    );
  return [...new Set(found)].filter((path) => !files.has(path));
}
