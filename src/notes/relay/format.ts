// The relay. Where an agent's sandbox forbids a write to the store, the command prints the change as a line. The host
// logs that output, and a hook, which runs outside the sandbox, applies the change.
import * as v from 'valibot';
import { TASK_STATUSES } from '../../record/events.ts';
import { NoteSchema } from '../note.ts';

/** Opens the line. Transcripts that are already written hold it, so it cannot change. */
export const RELAY_MARK = 'dogear-receipt ';
export const MOST_HANDOFF_HOURS = 24 * 14;

const NoteChangeSchema = v.variant('action', [
  v.object({ action: v.literal('add'), note: NoteSchema }),
  v.object({ action: v.literal('unpin'), pinId: v.string() }),
  /** `task` is its id, or words from its title. `by` is the key of the session in which it was marked. */
  v.object({
    action: v.literal('mark'),
    task: v.string(),
    status: v.picklist(TASK_STATUSES),
    by: v.optional(v.string()),
  }),
]);

const HandoffChangeSchema = v.variant('action', [
  v.object({
    action: v.literal('handoff'),
    sessionId: v.string(),
    hours: v.pipe(v.number(), v.minValue(1), v.maxValue(MOST_HANDOFF_HOURS)),
  }),
  v.object({ action: v.literal('cancelHandoff') }),
  /** The sender continues this session, from its own `turn` on. */
  v.object({ action: v.literal('takeOver'), sessionId: v.string(), turn: v.number() }),
]);

export const RelayedChangeSchema = v.object({
  id: v.pipe(v.string(), v.regex(/^[0-9a-f]{12}$/)),
  at: v.number(),
  /** The key of the session whose agent ran the command. In any other transcript the line is only text. */
  from: v.string(),
  change: v.variant('action', [...NoteChangeSchema.options, ...HandoffChangeSchema.options]),
});

export type NoteChange = v.InferOutput<typeof NoteChangeSchema>;
export type HandoffChange = v.InferOutput<typeof HandoffChangeSchema>;
export type RelayedChange = v.InferOutput<typeof RelayedChangeSchema>;

export function isHandoffChange(change: NoteChange | HandoffChange): change is HandoffChange {
  return change.action === 'handoff' || change.action === 'cancelHandoff' || change.action === 'takeOver';
}

export function relayLine({ id, ...rest }: RelayedChange): string {
  // Escaped, so that no shell's or terminal's encoding can alter it.
  const json = JSON.stringify(rest).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `${RELAY_MARK}${id} ${json}`;
}
