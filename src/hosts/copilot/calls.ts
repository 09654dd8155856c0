import type { EventBody } from '../../record/events.ts';
import type { LineRange } from '../../shell/effects.ts';
import { asNumber, asObject, asString, asText, type JsonObject } from '../../text/json.ts';
import { nameOf, resolvePath } from '../../text/paths.ts';
import { callEvents, OPEN_CALLS, remember } from '../shared/reader.ts';
import { WORKFLOW_TOOL } from './jobs.ts';
import type { Memory } from './memory.ts';
import { fieldsOf } from './questions.ts';
import { kindOfTool, toolRequest } from './tools.ts';

/** Only the result shows what a call did, so the memory keeps what is needed to read that result. */
export function readCall(memory: Memory, data: JsonObject, byUser: boolean): EventBody[] {
  const callId = asString(data.toolCallId);
  const tool = asString(data.toolName);
  if (!callId || !tool || memory.calls.some(({ id }) => id === callId)) return [];
  const input = asObject(data.arguments);
  const given = asString(input.path);
  const path = given && resolvePath(memory.folder, given);
  const query = tool === 'sql' ? asString(input.query) : undefined;
  const workflow = tool === WORKFLOW_TOOL ? (input.name ?? input.resumeFromRunId) : undefined;
  const call = {
    id: callId,
    tool,
    about:
      asString(workflow ?? input.question ?? input.message ?? input.description) ??
      (path ? `${tool} ${nameOf(path)}` : tool),
    fields: tool === 'ask_user' ? fieldsOf(input.requestedSchema) : undefined,
    path,
    range: rangeOf(input.view_range),
    shellId: asString(input.shellId),
    query: query && /\btodos\b/i.test(query) ? query : undefined,
  };
  remember(memory.calls, call, OPEN_CALLS);

  if (kindOfTool(tool) === 'subagent') return [{ kind: 'subagent', callId, purpose: call.about }];
  if (workflow) return [{ kind: 'subagent', callId, purpose: call.about, role: 'workflow' }];
  const mcpName = { server: asText(data.mcpServerName), tool: asString(data.mcpToolName) ?? tool };
  return callEvents(callId, toolRequest(tool, input, memory.folder, [mcpName])).map((event) =>
    event.kind === 'command' && byUser ? { ...event, byUser } : event,
  );
}

export function noteAnswerer(memory: Memory, { toolCallId, actor }: JsonObject): EventBody[] {
  const call = memory.calls.find(({ id }) => id === toolCallId);
  if (call) call.answeredByHost = actor === 'host_automation';
  return [];
}

/** A last line of -1 means the end of the file, which only the result shows. */
function rangeOf(value: unknown): LineRange | undefined {
  const [first, last] = Array.isArray(value) ? value.map(asNumber) : [];
  return first === undefined ? undefined : [first, last ?? -1];
}
