// https://geminicli.com/docs/hooks/reference/
// BeforeModel runs before every request and what it adds is never stored, so each request gets the same text again.

import { readFileSync } from 'node:fs';
import { ifPresent } from '../../disk/files.ts';
import { headOf } from '../../disk/head-and-tail.ts';
import { checksumOf } from '../../text/checksum.ts';
import { asObject, asObjects, asString, asText, type JsonObject } from '../../text/json.ts';
import type { HookAnswer, HookCall, HostHooks, Moment } from '../contract/hooks.ts';
import { EXIT_WAIT_MS, sessionIn } from '../shared/hooks.ts';
import { isQwenPayload } from '../shared/lookalikes.ts';
import { ACKNOWLEDGEMENT } from './messages.ts';
import { toolRequest } from './tools.ts';

const [OPENING_TAG, CLOSING_TAG] = ['<dogear_context>', '</dogear_context>'];
const NAMING_LENGTH = 2000;

export const hooks: HostHooks = { decode, encode };

function messagesOf(payload: JsonObject): JsonObject[] {
  return asObjects(asObject(payload.llm_request).messages);
}

/** The position of the message that ends with the summary, or -1. Only the session's context can come before it. */
function summaryIndex(messages: JsonObject[]): number {
  const isAcknowledgement = ({ role, content }: JsonObject): boolean => role === 'model' && content === ACKNOWLEDGEMENT;
  return messages.slice(1, 4).findIndex(isAcknowledgement);
}

function decode(payload: JsonObject): HookCall | undefined {
  const session = sessionIn(payload);
  if (!session || isQwenPayload(payload)) return undefined;
  const { folder, transcriptPath } = session;
  if (payload.hook_event_name === 'BeforeTool') {
    const context = asObject(payload.mcp_context);
    const mcpName = { server: asString(context.server_name), tool: asString(context.tool_name) };
    const tool = toolRequest(asText(payload.tool_name), asObject(payload.tool_input), folder, mcpName);
    return { ...session, moment: 'beforeTool', tool };
  }
  // Its `prompt_response` joins all that the agent said in the turn, so it is not the last message.
  if (payload.hook_event_name === 'AfterAgent') return { ...session, moment: 'turnEnd', ending: 'finished' };
  if (payload.hook_event_name === 'SessionEnd') return { ...session, moment: 'sessionEnd', withinMs: EXIT_WAIT_MS };
  if (payload.hook_event_name !== 'BeforeModel') return undefined;
  const messages = messagesOf(payload);
  const index = summaryIndex(messages);
  const target = asText(messages[Math.max(index, 0)]?.content);
  // If the hook is installed twice and the two run in sequence, the second sees what the first has added.
  if (target.endsWith(CLOSING_TAG)) return undefined;
  // A subagent's request has its parent's session id but no <session_context>. After a rewind the parent's has none either.
  const hasContext = asText(messages[0]?.content).startsWith('<session_context>');
  if (index < 0) {
    if (!hasContext) return undefined;
    const isUnderWay = messages.some(({ role }) => role === 'model') || hasReplies(transcriptPath);
    const moment: Moment = isUnderWay ? { moment: 'resume' } : { moment: 'start', cause: 'new' };
    return { ...session, ...moment, replayKey: 'opening' };
  }
  if (!hasContext && !holdsSummary(transcriptPath, target)) return undefined;
  // Two summaries can be alike, but the history that was kept then starts elsewhere.
  const kept = asText(messages[index + 2]?.content).slice(0, NAMING_LENGTH);
  return { ...session, moment: 'afterCompaction', compactionWritten: true, replayKey: checksumOf(target + kept) };
}

/** A request shows only text, so a turn of nothing but tool calls looks like no turn at all. */
function hasReplies(transcript: string | undefined): boolean {
  const isReply = ({ type }: JsonObject): boolean => type === 'gemini';
  return transcript !== undefined && headOf(transcript, isReply).some(isReply);
}

function holdsSummary(transcript: string | undefined, summary: string): boolean {
  return Boolean(transcript && ifPresent(() => readFileSync(transcript))?.includes(JSON.stringify(summary)));
}

/** The client decodes each chunk of the reply by itself, which destroys a character whose bytes span two chunks. */
function encode(_call: HookCall, answer: HookAnswer, payload: JsonObject): string {
  return replyOf(answer, payload).replace(
    /[\u0080-\uffff]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The client maps the messages back by position, so all of them are returned, in order. */
function replyOf({ forAgent, notice, refusal }: HookAnswer, payload: JsonObject): string {
  if (refusal) return JSON.stringify({ decision: 'deny', reason: refusal, systemMessage: notice });
  if (!forAgent) return notice ? JSON.stringify({ systemMessage: notice }) : '';
  const given = messagesOf(payload);
  const target = given[Math.max(summaryIndex(given), 0)];
  const content = `${asText(target?.content)}\n\n${OPENING_TAG}\n${forAgent}\n${CLOSING_TAG}`;
  const messages = given.map((message) => (message === target ? { ...message, content } : message));
  return JSON.stringify({
    hookSpecificOutput: { hookEventName: 'BeforeModel', llm_request: { messages } },
    systemMessage: notice,
  });
}
