import type { EventBody } from '../../record/events.ts';
import { asObject, asString, asText } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import { takeFrom } from '../shared/reader.ts';
import { changedRange } from '../shared/results.ts';
import { patchedFiles } from '../shared/tools.ts';
import type { Call, Memory } from './memory.ts';

type PatchCall = Extract<Call, { tool: 'patch' }>;

/** What a patch means to do. Some legacy files say no more than that it succeeded. */
export function patchCall(id: string, patch: string, folder: string): PatchCall {
  return { tool: 'patch', id, files: patchedFiles(patch, folder) };
}

export function readPatchOutput({ id, files }: PatchCall, output: string): EventBody[] {
  if (!output.startsWith('Success. Updated')) return [];
  return files.map((file) => ({ kind: 'write', callId: id, ...file }));
}

/** `changes` is undefined for a patch that failed or was declined. */
export function readFileChanges(memory: Memory, callId: string, changes: unknown): EventBody[] {
  takeFrom(memory.calls, ({ id }) => id === callId);
  return Object.entries(asObject(changes)).flatMap(([name, value]): EventBody[] => {
    const { type, content, unified_diff: diff, move_path: movedTo } = asObject(value);
    const write = { kind: 'write', callId, path: resolvePath(memory.folder, name) } as const;
    if (type === 'add') return [{ ...write, change: 'created', text: asString(content) }];
    if (type === 'delete') return [{ ...write, change: 'deleted' }];
    if (typeof movedTo !== 'string') return [{ ...write, change: 'edited', range: changedRange(asText(diff)) }];
    return [
      { ...write, change: 'deleted' },
      { ...write, path: resolvePath(memory.folder, movedTo), change: 'created' },
    ];
  });
}
