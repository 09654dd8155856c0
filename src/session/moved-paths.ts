// A transcript keeps the paths of its day. Once its project has moved, they are read as those of the new folder.

import type { Project } from '../disk/project.ts';
import type { HostTranscripts } from '../hosts/contract/transcripts.ts';
import type { SessionEvent } from '../record/events.ts';
import { rebased } from '../text/paths.ts';

function afterMoves(event: SessionEvent, { root, moves = [] }: Project): SessionEvent {
  const now = (path: string): string =>
    moves.reduce(
      (moved, { from, at }, index) => (event.at <= at ? rebased(moved, from, moves[index + 1]?.from ?? root) : moved),
      path,
    );
  if ('folder' in event) return { ...event, folder: now(event.folder) };
  return 'path' in event && event.path ? { ...event, path: now(event.path) } : event;
}

export function withMovedPaths(transcripts: HostTranscripts, project: Project): HostTranscripts {
  if (!project.moves) return transcripts;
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
