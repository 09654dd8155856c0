import type { EventBody } from '../../record/events.ts';
import type { LineRange } from '../../shell/effects.ts';
import { asNumber, asObject, asObjects, asString, asText, type JsonObject } from '../../text/json.ts';
import { changedRangeIn } from '../shared/results.ts';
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
    range: changedRangeIn(asObjects(details.structuredPatch).flatMap(diffLinesOf)),
    text: asString(details.content) ?? asString(details.updated_file) ?? editedText(details),
  };
}

function diffLinesOf({ newStart, lines }: JsonObject): string[] {
  return [`@@ +${asNumber(newStart) ?? 1}`, ...(Array.isArray(lines) ? lines.map(asText) : [])];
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
