import type { EventBody } from '../../record/events.ts';
import type { LineRange } from '../../shell/effects.ts';
import { asNumber, asObject, asString, type JsonObject } from '../../text/json.ts';
import { nameOf, resolvePath } from '../../text/paths.ts';
import { OPEN_CALLS, remember } from '../shared/reader.ts';
import type { Memory } from './memory.ts';

export function isShellTool(tool: string): boolean {
  return tool === 'bash' || tool === 'powershell' || tool === 'local_shell';
}

/** What a call did is known only from its result, so the little that takes is remembered. */
export function readCall(memory: Memory, data: JsonObject, byUser: boolean): EventBody[] {
  const callId = asString(data.toolCallId);
  const tool = asString(data.toolName);
  if (!callId || !tool || memory.calls.some(({ id }) => id === callId)) return [];
  const input = asObject(data.arguments);
  const given = asString(input.path);
  const path = given && resolvePath(memory.folder, given);
  const query = tool === 'sql' ? asString(input.query) : undefined;
  const call = {
    id: callId,
    tool,
    about: asString(input.question ?? input.message ?? input.description) ?? (path ? `${tool} ${nameOf(path)}` : tool),
    path,
    range: rangeOf(input.view_range),
    shellId: asString(input.shellId),
    query: query && /\btodos\b/i.test(query) ? query : undefined,
  };
  remember(memory.calls, call, OPEN_CALLS);

  const line = isShellTool(tool) ? asString(input.command) : undefined;
  if (line !== undefined) {
    // Each command starts afresh in the session's folder.
    const dialect = tool === 'powershell' ? 'powershell' : 'posix';
    return [{ kind: 'command', callId, line, folder: memory.folder, dialect, byUser: byUser || undefined }];
  }
  if (tool === 'task') return [{ kind: 'subagent', callId, purpose: call.about }];
  const server = asString(data.mcpServerName);
  return server ? [{ kind: 'mcp', callId, server, tool: asString(data.mcpToolName) ?? tool, input }] : [];
}

/** A last line of -1 means the end of the file, which only the result shows. */
function rangeOf(value: unknown): LineRange | undefined {
  const [first, last] = Array.isArray(value) ? value.map(asNumber) : [];
  return first === undefined ? undefined : [first, last ?? -1];
}
