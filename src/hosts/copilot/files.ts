import type { EventBody } from '../../record/events.ts';
import type { FileChange, LineRange } from '../../shell/effects.ts';
import { asObject, asObjects, asString, type JsonObject } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import { changedRange } from '../shared/results.ts';
import type { Call, Memory } from './memory.ts';
import { kindOfTool } from './tools.ts';

const CHANGES = new Map<unknown, FileChange>([
  ['create', 'created'],
  ['edit', 'edited'],
  ['delete', 'deleted'],
]);
/** The client shortens a long file, so only a short result is sure to be the file itself. */
const SURELY_WHOLE = 8000;
const PLAN_FILE = /\/session-state\/[^/]+\/plan\.md$/;

export function readEvents({ id, path, range: asked }: Call, result: JsonObject): EventBody[] {
  // A folder's listing is shown as a new file.
  if (!path || asString(result.detailedContent)?.slice(0, 2000).includes('\n--- a/dev/null\n')) return [];
  const content = asString(result.content) ?? '';
  const range: LineRange | undefined =
    asked && asked[1] < 0 ? [asked[0], asked[0] + content.trimEnd().split('\n').length - 1] : asked;
  // Earlier releases number the lines.
  const isExact = content.length < SURELY_WHOLE && !/^ *\d+\. /.test(content);
  return [{ kind: 'read', callId: id, path, range, text: isExact ? content : undefined }];
}

export function writeEvents(memory: Memory, call: Call, data: JsonObject): EventBody[] {
  const diff = asString(asObject(data.result).detailedContent) ?? '';
  const edits = data.fileEdits ? asObjects(data.fileEdits) : data.success === true ? editsImpliedBy(call, diff) : [];
  return edits.flatMap((edit): EventBody[] => {
    const [given, change] = [asString(edit.path), CHANGES.get(edit.kind)];
    if (!given || !change) return [];
    const path = resolvePath(memory.folder, given);
    if (PLAN_FILE.test(path)) memory.planPath = path;
    const range = change === 'edited' && edits.length === 1 ? changedRange(diff) : undefined;
    return [{ kind: 'write', callId: call.id, path, change, range }];
  });
}

/** For releases that do not list a call's edits. Their diffs name each file from the root of the disk. */
function editsImpliedBy({ tool, path }: Call, diff: string): JsonObject[] {
  if (kindOfTool(tool) === 'edit') return [{ path, kind: tool }];
  if (kindOfTool(tool) !== 'patch') return [];
  return [...diff.matchAll(/^index .*\n--- a(\/.*)\n\+\+\+ b(\/.*)/gm)].map(([, before, after]) => {
    const kind = before === '/dev/null' ? 'create' : after === '/dev/null' ? 'delete' : 'edit';
    return { path: (kind === 'delete' ? before : after)?.replace(/^\/(?=[A-Za-z]:)/, ''), kind };
  });
}
