// Brings a record up to the end of its transcript, reading only what is new where it can.

import { ifPresent } from '../disk/files.ts';
import { TranscriptFile } from '../disk/json-lines.ts';
import type { HostTranscripts, Source } from '../hosts/contract/transcripts.ts';
import { Fold, type FoldOptions } from '../record/fold.ts';
import { type Conversation, conversationOf, emptyRecord, type SessionRecord } from '../record/record.ts';
import { groupBy } from '../text/groups.ts';
import { hashOf } from '../text/hash.ts';

const MARK_BYTES = 512;

export interface Reading extends FoldOptions {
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

function markAt(file: TranscriptFile, offset: number): string {
  return hashOf(file.bytes(Math.max(0, offset - MARK_BYTES), offset));
}

/** False when a file is not the one that the record was built from. */
function readConversation(sources: Source[], conversation: Conversation, reading: Reading, result: CaughtUp): boolean {
  const { fold } = result;
  const reader = reading.transcripts.reader(conversation.memory, sources[0]?.path ?? '', conversation.agentId);
  if (!reader || conversation.files.some(({ path }, index) => path !== sources[index]?.path)) return false;
  for (const [index, { path, end }] of sources.entries()) {
    const file = ifPresent(() => new TranscriptFile(path));
    const cursor = conversation.files[index] ?? { path, offset: 0, mark: '' };
    conversation.files[index] = cursor;
    if (!file) continue;
    try {
      const stop = Math.min(end ?? file.size, file.size);
      if (cursor.offset > stop || (cursor.offset > 0 && cursor.mark !== markAt(file, cursor.offset))) return false;
      const offset = file.read(cursor.offset, stop, {
        record(record) {
          for (const event of reader.read(record)) fold.add(event, conversation);
        },
        skipped: (why) => fold.record.skippedLines[why]++,
        skips: reading.transcripts.skips,
        goOn(at) {
          result.stopped ||= !reading.goOn(result.bytes + at - cursor.offset);
          return !result.stopped;
        },
      });
      result.bytes += offset - cursor.offset;
      Object.assign(cursor, { offset, mark: markAt(file, offset) });
    } finally {
      file.close();
    }
  }
  conversation.memory = reader.memory();
  return true;
}

export function catchUp(record: SessionRecord, reading: Reading): CaughtUp {
  const result: CaughtUp = { fold: new Fold(record, reading), bytes: 0, stopped: false };
  const conversations = [...groupBy(reading.sources, ({ agentId }) => agentId ?? '')];
  const intact = conversations.every(([agentId, sources]) =>
    readConversation(sources, conversationOf(record, agentId || undefined), reading, result),
  );
  if (intact && (result.stopped || !result.fold.needsRebuild)) {
    result.fold.finish();
    // What is wrong in it would stay wrong, so the next run must start over.
    if (result.fold.needsRebuild) record.recipe = '';
    return result;
  }
  reading.restart?.();
  return catchUp({ ...emptyRecord(record.recipe, record.cutoff), undone: intact ? record.undone : [] }, reading);
}
