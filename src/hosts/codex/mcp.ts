import type { EventBody } from '../../record/events.ts';
import { asObject, asText, type JsonObject } from '../../text/json.ts';
import { mcpOutput } from '../shared/mcp-output.ts';
import { callEvents, takeFrom } from '../shared/reader.ts';
import type { Memory } from './memory.ts';
import { mcpToolRequest } from './tools.ts';

/** The record of an MCP call's end. For a call that a script made, it is the only record. */
export function readMcpEnd(memory: Memory, end: JsonObject): EventBody[] {
  const callId = asText(end.id);
  const { content, structuredContent, isError } = asObject(end.result);
  const words = asText(content) || asText(asObject(end.error).message);
  const failed = !end.result || isError === true || end.status === 'failed';
  const result: EventBody = {
    kind: 'result',
    callId,
    output: mcpOutput(words, structuredContent),
    exitCode: failed ? 1 : 0,
  };
  if (takeFrom(memory.calls, ({ id }) => id === callId)) return [result];
  const request = mcpToolRequest(`mcp__${asText(end.server)}__${asText(end.tool)}`, asObject(end.arguments));
  return [...callEvents(callId, request), result];
}
