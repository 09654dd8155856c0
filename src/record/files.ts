import type { FileChange, LineRange } from '../shell/effects.ts';
import type { Entry, FileEntry } from './entry.ts';

/** A touch counts half as much after this many later ones. */
const HALF_LIFE = 12;
const SCORED_TOUCHES = 120;
/** After this many later touches, the work has moved on from a place in a file. */
const PLACED_TOUCHES = 24;
const NEARBY_LINES = 30;

export interface FileState {
  path: string;
  /** The net effect of the session's writes, a subagent's included. */
  change?: FileChange;
  changedAt?: number;
  /** The `agentId` of the last write. */
  changedBy?: string;
  /** When the calls of the first and the last write began. */
  firstChangedAt?: number;
  lastChangeBegan?: number;
  /** Set when the work tree no longer has the session's changes to it, or they came to nothing. */
  undone?: { how: 'undone' | 'stashed' | 'on another branch' | 'no change from HEAD'; at: number };
  /** Set when a commit holds earlier changes to it, but the work tree no longer has those that came after. */
  lastUndone?: 'undone' | 'stashed' | 'on another branch';
  /** The branch of its last write, if the session has since left that for the trunk. */
  earlierBranch?: string;
  /** The last write, if its turn was rewound. It counts in `change` only once the disk shows that it `stands`. */
  rewound?: { change: FileChange; at: number; fingerprint?: string; stands?: boolean };
  /** When the main agent last read or wrote it, and which it did. */
  seen?: { at: number; by: 'read' | 'write' };
  /** The whole file as the main agent last knew it, unless it has since written without seeing the result. */
  version?: { at: number; fingerprint: string };
  /** The lines of the latest work on it, if that was a short while ago. */
  range?: LineRange;
  /** How often and how lately it was touched: the best known guess at what is needed next. */
  score: number;
}

function netChange(before: FileChange | undefined, now: FileChange): FileChange | undefined {
  if (before === 'created') return now === 'deleted' ? undefined : 'created';
  return before && now === 'created' ? 'edited' : now;
}

function widened(before: LineRange | undefined, now: LineRange | undefined): LineRange | undefined {
  // An import added at the top does not move the work there.
  if (before && now && now[1] <= NEARBY_LINES && before[0] > NEARBY_LINES) return before;
  if (!before || !now || now[0] > before[1] + NEARBY_LINES || now[1] < before[0] - NEARBY_LINES) return now;
  return [Math.min(before[0], now[0]), Math.max(before[1], now[1])];
}

/** A deleted path may be a folder, whose own entry then speaks for its files. */
function forgetInside(files: Map<string, FileState>, deleted: FileEntry): void {
  const folder = `${deleted.path}/`;
  for (const { path, changedAt } of files.values()) {
    if (path.startsWith(folder)) files.set(path, { path, changedAt: changedAt && deleted.at, score: 0 });
  }
}

export function fileStates(entries: Entry[]): Map<string, FileState> {
  // What git keeps for itself, such as a lock that was removed, is no part of the work.
  const touches = entries.filter(
    (entry): entry is FileEntry => (entry.kind === 'read' || entry.kind === 'write') && !entry.path.includes('/.git/'),
  );
  const files = new Map<string, FileState>();
  for (const [index, touch] of touches.entries()) {
    const file = files.get(touch.path) ?? { path: touch.path, score: 0 };
    files.set(touch.path, file);
    if (touch.kind === 'write' && touch.rewound) {
      const change = netChange(file.rewound?.change, touch.change);
      file.rewound = change && { change, at: touch.at, fingerprint: touch.fingerprint };
      continue;
    }
    const age = touches.length - 1 - index;
    if (age < SCORED_TOUCHES) file.score += 0.5 ** (age / HALF_LIFE);
    if (touch.kind === 'write') {
      file.change = netChange(file.change, touch.change);
      file.changedAt = touch.at;
      file.changedBy = touch.agentId;
      file.firstChangedAt ??= touch.startedAt ?? touch.at;
      file.lastChangeBegan = touch.startedAt;
      file.rewound = undefined;
      if (touch.change === 'deleted') {
        const { path, change, changedAt, firstChangedAt } = file;
        files.set(path, { path, change, changedAt, firstChangedAt, score: 0 });
        forgetInside(files, touch);
      }
    }
    if (touch.agentId !== undefined) {
      // The lines may have moved.
      if (touch.kind === 'write') file.range = undefined;
      continue;
    }
    file.seen = { at: touch.at, by: touch.kind };
    file.range = age < PLACED_TOUCHES ? widened(file.range, touch.range) : undefined;
    if (touch.fingerprint) file.version = { at: touch.at, fingerprint: touch.fingerprint };
    else if (touch.kind === 'write' || !touch.range) file.version = undefined;
  }
  return files;
}

/** Its last edit is committed, on a branch that is not checked out. */
export function isOnAnotherBranch(file: FileState | undefined): boolean {
  return (file?.undone?.how ?? file?.lastUndone) === 'on another branch';
}
