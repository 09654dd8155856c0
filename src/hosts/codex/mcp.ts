import type { EventBody } from '../../record/events.ts';
import { asObject, asText, type JsonObject } from '../../text/json.ts';
import { takeFrom } from '../shared/reader.ts';
import type { Memory } from './memory.ts';

/** `name` is `mcp__<server>__<tool>`. The apps of ChatGPT share one server, and each is a service of its own. */
export function mcpCall(callId: string, name: string, input: JsonObject): EventBody {
  const [, server = '', tool = ''] = /^mcp__(?:codex_apps__)?(.+?)(?:__+|\.|$)(.*)/.exec(name) ?? [];
  return { kind: 'mcp', callId, server, tool: tool || server, input };
}

/** A call made by a script shows only here, at its end. */
export function readMcpEnd(memory: Memory, end: JsonObject): EventBody[] {
  const callId = asText(end.id);
  const { content, structuredContent, isError } = asObject(end.result);
  const parts = [asText(content), JSON.stringify(structuredContent ?? undefined), asText(asObject(end.error).message)];
  const failed = !end.result || isError === true || end.status === 'failed';
  const result: EventBody = {
    kind: 'result',
    callId,
    output: parts.filter(Boolean).join('\n'),
    exitCode: failed ? 1 : 0,
  };
  if (takeFrom(memory.calls, ({ id }) => id === callId)) return [result];
  return [mcpCall(callId, `mcp__${asText(end.server)}__${asText(end.tool)}`, asObject(end.arguments)), result];
}
