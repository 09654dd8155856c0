import * as v from 'valibot';
import { tailOf } from '../../disk/head-and-tail.ts';
import { MAX_LINE_BYTES } from '../../disk/json-lines.ts';
import { type LearningSettings, withoutAnsweredSecrets } from '../../record/learn-secrets.ts';
import { redactDeep } from '../../record/wording.ts';
import { LOG_LINE, type LogLine, type Message } from './message.ts';
import { storable } from './storable.ts';

const TAIL_SIZES = [32 << 10, 1 << 20, MAX_LINE_BYTES];

/**
 * What the log at `path` lacks of `messages`. The plugin sends an unbroken run of messages, which starts with a
 * message that it has sent before, with the session's first message, or with a compaction that hides the earlier ones.
 */
export function logLines(messages: Message[], folder: string, path: string, settings: LearningSettings): LogLine[] {
  const logged = lastLinesOf(path);
  const last = logged.at(-1);
  const conversation = { folder, open: [] };
  // The question that a new message answers may be in the log already.
  for (const event of logged.flatMap(({ events }) => events)) withoutAnsweredSecrets(event, conversation, undefined);
  const { start, undoesAfter } = last ? continuation(messages, last) : { start: 0, undoesAfter: undefined };
  return messages.slice(start).flatMap(({ id, events, ...message }, index) => ({
    number: (last?.number ?? 0) + index + 1,
    id,
    undoesAfter: index === 0 ? undoesAfter : undefined,
    ...redactDeep(message, settings.redact),
    events: storable(
      events.map((event) => withoutAnsweredSecrets(event, conversation, settings.secrets)),
      settings,
    ),
  }));
}

function lastLinesOf(path: string): LogLine[] {
  for (const size of TAIL_SIZES) {
    const lines = tailOf(path, size).filter((record) => v.is(LOG_LINE, record));
    // Of two hooks that raced, the one with fewer messages may have written last.
    if (lines.length > 0) return lines.reverse().sort((a, b) => a.number - b.number);
  }
  return [];
}

function continuation(messages: Message[], last: LogLine): { start: number; undoesAfter?: number } {
  const known = messages.findLastIndex(({ id, at }) => id === last.id && at === last.at);
  if (known >= 0) return { start: known + 1 };
  const start = messages.findIndex(({ at }) => at > last.at);
  // Another hook has got further already.
  if (start < 0) return { start: messages.length };
  if (start === 0 && messages[0]?.events[0]?.kind === 'compaction') return { start };
  // The client deletes undone messages when the next prompt comes.
  return { start, undoesAfter: messages[start - 1]?.at ?? 0 };
}
