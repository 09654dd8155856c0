// Brings a record up to the end of its transcript, reading only what is new where it can.

import { ifPresent } from '../disk/files.ts';
import { TranscriptFile } from '../disk/json-lines.ts';
import type { HostTranscripts, Source, TranscriptReader } from '../hosts/contract/transcripts.ts';
import type { FoldOptions } from '../record/fold.ts';
import { Fold } from '../record/fold.ts';
import type { Conversation, SessionRecord } from '../record/record.ts';
import { conversationOf, restartOf } from '../record/record.ts';
import { groupBy } from '../text/groups.ts';
import { hashOf } from '../text/hash.ts';
import type { JsonObject } from '../text/json.ts';

const MARK_BYTES = 512;

export interface CatchUpOptions extends FoldOptions {
  transcripts: HostTranscripts;
  sources: Source[];
  /** Told the bytes read so far. Returning false stops the reading, which a later run can take up. */
  goOn(bytes: number): boolean;
  /** Called when the reading starts over, so that an observer can too. */
  restart?(): void;
}

export interface CaughtUp {
  fold: Fold;
  bytes: number;
  stopped: boolean;
}

type Cursor = Conversation['files'][number];

/** A conversation, ready to be read on from where its record ends. */
interface Resumed {
  conversation: Conversation;
  sources: Source[];
  reader: TranscriptReader;
}

function markAt(file: TranscriptFile, offset: number): string {
  return hashOf(file.bytes(Math.max(0, offset - MARK_BYTES), offset));
}

/** False when the file was moved, cut or replaced since the cursor was saved. */
function stillFits({ path, offset, mark }: Cursor, source: Source | undefined): boolean {
  if (path !== source?.path) return false;
  const file = ifPresent(() => new TranscriptFile(path));
  try {
    return (
      !file || offset === 0 || (offset <= Math.min(source.end ?? file.size, file.size) && mark === markAt(file, offset))
    );
  } finally {
    file?.close();
  }
}

/** Whether a file that the record was built from no longer holds what was read from it. */
export function wasRewritten({ conversations }: SessionRecord): boolean {
  return conversations.some(({ files }) => files.some((cursor) => !stillFits(cursor, { path: cursor.path })));
}

/** Undefined when the record was built from other files than these, and so must be built again. */
function resume(record: SessionRecord, options: CatchUpOptions): Resumed[] | undefined {
  const resumed: Resumed[] = [];
  for (const [agentId, sources] of groupBy(options.sources, (source) => source.agentId ?? '')) {
    const conversation = conversationOf(record, agentId || undefined);
    const reader = options.transcripts.reader(conversation.memory, sources[0]?.path ?? '', conversation.agentId);
    if (!reader || !conversation.files.every((cursor, index) => stillFits(cursor, sources[index]))) return undefined;
    resumed.push({ conversation, sources, reader });
  }
  return resumed;
}

/** The records that a conversation's files have gained. It moves their cursors, and counts the bytes in `progress`. */
function* newRecords(
  { conversation, sources }: Resumed,
  progress: CaughtUp,
  options: CatchUpOptions,
): Generator<JsonObject> {
  for (const [index, { path, end }] of sources.entries()) {
    const cursor = conversation.files[index] ?? { path, offset: 0, mark: '' };
    conversation.files[index] = cursor;
    const file = ifPresent(() => new TranscriptFile(path));
    if (!file) continue;
    const start = cursor.offset;
    try {
      yield* file.records(cursor, Math.min(end ?? file.size, file.size), {
        skips: options.transcripts.skips,
        onSkipped: (why) => progress.fold.record.skippedLines[why]++,
        goOn() {
          progress.stopped ||= !options.goOn(progress.bytes + cursor.offset - start);
          return !progress.stopped;
        },
      });
      progress.bytes += cursor.offset - start;
      cursor.mark = markAt(file, cursor.offset);
    } finally {
      file.close();
    }
  }
}

export function catchUp(record: SessionRecord, options: CatchUpOptions): CaughtUp {
  const conversations = resume(record, options);
  if (!conversations) return catchUp(restartOf(record), options);
  const fold = new Fold(record, options);
  const progress: CaughtUp = { fold, bytes: 0, stopped: false };
  for (const resumed of conversations) {
    const { conversation, reader } = resumed;
    for (const line of newRecords(resumed, progress, options)) {
      for (const event of reader.read(line)) fold.add(event, conversation);
    }
    conversation.memory = reader.memory();
  }
  if (fold.needsRebuild && !progress.stopped) {
    options.restart?.();
    return catchUp({ ...restartOf(record), undone: record.undone }, options);
  }
  fold.finish();
  // Time ran out before a rebuild that is needed. Clearing the cache key makes the next run do it.
  if (fold.needsRebuild) record.cacheKey = '';
  return progress;
}
