import type { EventBody } from '../../record/events.ts';
import type { LineRange } from '../../shell/effects.ts';
import { asNumber, asObject, asObjects, asString, type JsonObject } from '../../text/json.ts';
import type { Call } from './memory.ts';

/** `details` is what the Read tool reports. Subagents' records may lack it, which leaves the range that was asked for. */
export function readEvent(path: string, details: JsonObject, call?: Call): EventBody {
  const file = asObject(details.file);
  const start = asNumber(file.startLine);
  const count = asNumber(file.numLines);
  if (start === undefined || count === undefined) return { kind: 'read', callId: call?.id, path, range: call?.range };
  const first = Math.max(start, 1);
  const isWhole = first === 1 && count >= (asNumber(file.totalLines) ?? count);
  const range: LineRange | undefined = isWhole ? undefined : [first, first + Math.max(count - 1, 0)];
  return { kind: 'read', callId: call?.id, path, range, text: asString(file.content) };
}

export function writeEvent(path: string, details: JsonObject, call: Call, message: string): EventBody {
  const isNew = details.type === 'create' || details.oldString === '' || message.startsWith('File created');
  return {
    kind: 'write',
    callId: call.id,
    path,
    change: isNew ? 'created' : 'edited',
    range: changedLines(asObjects(details.structuredPatch)),
    text: asString(details.content) ?? asString(details.updated_file) ?? editedText(details),
  };
}

/** From the first changed line to the last, without the hunks' context. */
function changedLines(hunks: JsonObject[]): LineRange | undefined {
  let range: LineRange | undefined;
  for (const hunk of hunks) {
    let number = Math.max(asNumber(hunk.newStart) ?? 1, 1);
    for (const line of Array.isArray(hunk.lines) ? hunk.lines : []) {
      const mark = asString(line)?.[0];
      if (mark === '+' || mark === '-') range = [range?.[0] ?? number, number];
      if (mark === '+' || mark === ' ') number += 1;
    }
  }
  return range;
}

function editedText(details: JsonObject): string | undefined {
  const original = asString(details.originalFile);
  const before = asString(details.oldString);
  const after = asString(details.newString);
  // When it deletes text, the client may take the line break after it too.
  if (!original || !before || !after) return undefined;
  const index = original.indexOf(before);
  if (index < 0) return undefined;
  if (details.replaceAll) return original.split(before).join(after);
  return original.slice(0, index) + after + original.slice(index + before.length);
}
