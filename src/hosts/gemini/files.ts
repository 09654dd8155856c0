import type { EventBody } from '../../record/events.ts';
import { asObject, asString, asText, type JsonObject } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import { changedRange } from '../shared/results.ts';
import type { Memory } from './memory.ts';

const EXCERPT = /^\s*IMPORTANT: The file content has been truncated\.\nStatus: Showing lines (\d+)-(\d+) /;

function calledPath({ folder }: Memory, call: JsonObject): string | undefined {
  const args = asObject(call.args);
  const path = asString(args.file_path ?? args.absolute_path);
  return path && resolvePath(folder, path);
}

export function readEvents(memory: Memory, callId: string, call: JsonObject, output: string): EventBody[] {
  const path = calledPath(memory, call);
  if (!path) return [{ kind: 'result', callId, output, exitCode: 0 }];
  const [, first, last] = EXCERPT.exec(output) ?? [];
  if (first) return [{ kind: 'read', callId, path, range: [Number(first), Number(last)] }];
  // The client has something to show the user only when the output is not the plain text, as for an image.
  return [{ kind: 'read', callId, path, text: call.resultDisplay ? undefined : output }];
}

export function writeEvents(memory: Memory, callId: string, call: JsonObject, output: string): EventBody[] {
  const shown = asObject(call.resultDisplay);
  // A plan's relative path is taken from the plans' folder, so the client's own word comes first.
  const absolute = asString(shown.filePath);
  const path = absolute ? resolvePath(memory.folder, absolute) : calledPath(memory, call);
  if (!path) return [];
  const isNew = /^(?:Successfully created|Created new file)/.test(output);
  const range = isNew ? undefined : changedRange(asText(shown.fileDiff));
  return [
    { kind: 'write', callId, path, change: isNew ? 'created' : 'edited', range, text: asString(shown.newContent) },
  ];
}
