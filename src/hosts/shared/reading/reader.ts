import * as v from 'valibot';
import type { EventBody, SessionEvent } from '../../../record/events.ts';
import type { JsonObject } from '../../../text/json.ts';
import type { TranscriptReader } from '../../contract/transcripts.ts';

/** A reader that goes on from `stored`, and whose `read` changes the memory in place. Undefined if that does not fit the schema. */
export function readerFrom<Memory>(
  schema: v.GenericSchema<unknown, Memory>,
  stored: unknown,
  fresh: () => unknown,
  read: (memory: Memory, record: JsonObject) => SessionEvent[],
): TranscriptReader | undefined {
  const parsed = v.safeParse(schema, stored === undefined ? fresh() : stored);
  if (!parsed.success) return undefined;
  const memory = parsed.output;
  return { read: (record) => read(memory, record), memory: () => structuredClone(memory) };
}

/** In place, because copying each event shows in the time of a long read. */
export function stamped(events: EventBody[], at: number): SessionEvent[] {
  return events.map((event) => Object.assign(event, { at }));
}
