// A message typed during a turn is first logged as `enqueue`. It then opens a turn of its own (`dequeue`, and a user
// record), goes back to the input box (`popAll`), or is handed to the working agent (`remove`). Newer releases log
// that last case again as an attachment, before or after the `remove`; older ones keep no other trace of it.

import type { EventBody } from '../../record/events.ts';
import { createRedactor } from '../../secrets/redact.ts';
import { asObjects, asText, type JsonObject } from '../../text/json.ts';
import { remember } from '../shared/reader.ts';
import { isNotification, notifiedResults, teammateResults } from './jobs.ts';
import { personsWords, wordsIn } from './markup.ts';
import type { Memory } from './memory.ts';
import { isMachineMade, relayedIn } from './senders.ts';

const WAITING = 20;
const WAITING_LENGTH = 20_000;
/** Slash commands wait for the turn to end; some releases also queue a JSON note for each job that starts. */
const NOT_A_MESSAGE = /^(?:\/[\w:-]+(?:\s|$)|\{"task_id":)/;

/** Memory is redacted when it is stored, so a waiting message is kept and compared in that form from the start. */
const redact = createRedactor([]);

export function readQueueOperation(memory: Memory, record: JsonObject): EventBody[] {
  const content = asText(record.content);
  if (record.operation === 'enqueue') {
    const words = personsWords(content);
    if (isNotification(content)) return notifiedResults(memory, content);
    if (words && !NOT_A_MESSAGE.test(words) && !relayedIn(memory, record, words))
      remember(memory.waiting, redact(words).slice(0, WAITING_LENGTH), WAITING);
  }
  if (record.operation === 'popAll') memory.waiting = [];
  // Releases that name what they remove also write the attachment.
  if (record.operation !== 'remove' || content || memory.phase === 'idle') return [];
  memory.reportedEarly += memory.waiting.length;
  return memory.waiting.splice(0).map((text) => ({ kind: 'user', form: 'queued', text }));
}

export function readQueuedCommand(memory: Memory, attachment: JsonObject): EventBody[] {
  const content = asText(attachment.prompt);
  if (isNotification(content)) return notifiedResults(memory, content);
  const text = Array.isArray(attachment.prompt)
    ? wordsIn(asObjects(attachment.prompt).map((block) => asText(block.text)))
    : personsWords(content);
  const wasWaiting = stopWaiting(memory, text);
  const relayed = relayedIn(memory, attachment, text);
  if (relayed) return 'by' in relayed ? teammateResults(memory, text) : [{ kind: 'user', form: 'queued', ...relayed }];
  if (!text || isMachineMade(attachment) || (attachment.commandMode ?? 'prompt') !== 'prompt') return [];
  if (wasWaiting || memory.reportedEarly === 0) return [{ kind: 'user', form: 'queued', text }];
  memory.reportedEarly -= 1;
  return [];
}

/** Forgets the waiting messages that have arrived as part of `text`, and says whether there were any. */
export function stopWaiting(memory: Memory, text: string): boolean {
  const before = memory.waiting.length;
  if (before === 0) return false;
  const arrived = redact(text);
  memory.waiting = memory.waiting.filter((words) => !arrived.includes(words));
  return memory.waiting.length < before;
}
