// Where an agent's sandbox forbids a write to the store, the command prints the change as a receipt. The host logs
// that output, and a hook, which runs outside the sandbox, makes the change.
import * as v from 'valibot';
import { TASK_STATUSES } from '../../record/events.ts';
import { RECEIPT_MARK } from '../../record/receipt-mark.ts';
import type { ShellCommand } from '../../shell/effects.ts';
import { parseLine } from '../../shell/syntax/parse-line.ts';
import { parseJson } from '../../text/json.ts';
import { NoteSchema } from '../note.ts';

export const MOST_HANDOFF_HOURS = 24 * 14;

const ChangeSchema = v.variant('action', [
  v.object({ action: v.literal('add'), note: NoteSchema }),
  v.object({ action: v.literal('unpin'), pinId: v.string() }),
  /** `task` is its id, or words from its title. */
  v.object({ action: v.literal('mark'), task: v.string(), status: v.picklist(TASK_STATUSES) }),
  v.object({
    action: v.literal('handoff'),
    sessionId: v.string(),
    hours: v.pipe(v.number(), v.minValue(1), v.maxValue(MOST_HANDOFF_HOURS)),
  }),
  v.object({ action: v.literal('cancelHandoff') }),
]);

export const ReceiptSchema = v.object({
  id: v.pipe(v.string(), v.regex(/^[0-9a-f]{12}$/)),
  at: v.number(),
  /** The key of the session whose agent ran the command. In any other transcript the receipt is only text. */
  from: v.string(),
  change: ChangeSchema,
});

export type Change = v.InferOutput<typeof ChangeSchema>;
export type Receipt = v.InferOutput<typeof ReceiptSchema>;

export function receiptLine({ id, ...rest }: Receipt): string {
  // Escaped, so that no shell's or terminal's encoding can alter it.
  const json = JSON.stringify(rest).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `${RECEIPT_MARK}${id} ${json}`;
}

/** The arguments of each run of dogear in a command line, by its name, its launcher or `node`. */
export function dogearRunsIn(command: ShellCommand): string[][] {
  return (parseLine(command)?.steps ?? []).flatMap(({ program, args }) => {
    const [name = '', ...rest] = program === 'node' ? args : [program, ...args];
    return /(?:^|[\\/])dogear(?:\.cmd|\.cjs|@[\w.]+)?$/.test(name) ? [rest] : [];
  });
}

function commandFor(change: Change): string {
  if (change.action === 'add') return change.note.kind === 'task' ? 'task' : 'pin';
  return { unpin: 'unpin', mark: 'task', handoff: 'handoff', cancelHandoff: 'handoff' }[change.action];
}

/** A receipt counts only in the output of a line that ran the command which prints such a one. */
export function receiptsIn(output: string, command: ShellCommand): Receipt[] {
  const runs = dogearRunsIn(command).filter(([name, ...args]) => name === 'handoff' || args.length > 0);
  return output.split('\n').flatMap((line) => {
    if (!line.startsWith(RECEIPT_MARK)) return [];
    const [, id, json = ''] = /^(\w+) \{(.*)/.exec(line.slice(RECEIPT_MARK.length)) ?? [];
    const parsed = v.safeParse(ReceiptSchema, parseJson(`{"id":"${id}",${json}`));
    return parsed.success && runs.some(([name]) => name === commandFor(parsed.output.change)) ? parsed.output : [];
  });
}
