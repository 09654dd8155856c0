// A transcript keeps the paths of its day. Once its project has moved, they are read as those of the new folder.

import type { Project } from '../disk/project.ts';
import { expandHome } from '../disk/real-path.ts';
import type { HostTranscripts } from '../hosts/contract/transcripts.ts';
import type { SessionEvent } from '../record/events.ts';
import { rebased, resolvePath } from '../text/paths.ts';
import { shellQuote } from '../text/shell-quote.ts';

/** Where a path of the time `at` is now. */
export function pathNow(path: string, at: number, { root, moves, mainRoot, mainMoves }: Project): string {
  const follow = (steps: Project['moves'] = [], end: string): string =>
    steps.reduce(
      (moved, step, i) => (at <= step.at ? rebased(moved, step.from, steps[i + 1]?.from ?? end) : moved),
      path,
    );
  const own = follow(moves, root);
  return own === path ? follow(mainMoves, mainRoot) : own;
}

/** A whole path in a command line: after a quote, or bare. */
const WHOLE_PATH =
  /(?<=")(?:\/|[a-z]:[\\/])[^"\n]*|(?<=')(?:\/|[a-z]:[\\/])[^'\n]*|(?<=^|[\s=<>])(?:~?\/|[a-z]:[\\/])[^\s"';&|()<>]*/gi;

/** Agents often spell out the project's folder, as in `cd /work/shop && npm test`. */
function lineNow(line: string, at: number, project: Project): string {
  return line.replace(WHOLE_PATH, (path, offset: number) => {
    const then = path[1] === ':' ? resolvePath('', path) : expandHome(path);
    const now = pathNow(then, at, project);
    if (now === then) return path;
    const needsQuotes = !/["']/.test(line.charAt(offset - 1)) && /\s/.test(now);
    return needsQuotes ? shellQuote(now) : now;
  });
}

function afterMoves(event: SessionEvent, project: Project): SessionEvent {
  const now = (path: string): string => pathNow(path, event.at, project);
  if (event.kind === 'command')
    return { ...event, folder: now(event.folder), line: lineNow(event.line, event.at, project) };
  if ('folder' in event) return { ...event, folder: now(event.folder) };
  return 'path' in event && event.path ? { ...event, path: now(event.path) } : event;
}

export function withMovedPaths(transcripts: HostTranscripts, project: Project): HostTranscripts {
  if (!project.moves && !project.mainMoves) return transcripts;
  return {
    ...transcripts,
    reader(...args) {
      const reader = transcripts.reader(...args);
      if (!reader) return undefined;
      return {
        read: (record) => reader.read(record).map((event) => afterMoves(event, project)),
        memory: () => reader.memory(),
      };
    },
  };
}
