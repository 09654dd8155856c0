// Version 2 keeps flat messages, told apart by `type`. Observed on 2.2.5, whose schemas give the rarer types.
import { asNumber, asObject, asObjects, asString, asText, type JsonObject } from '../../text/json.ts';
import { reportIn, type ToolCall, toolEvents } from './calls.ts';
import { type Content, JOB_NOTICE, type MessageEvent } from './message.ts';
import { shellResult } from './shell-tool.ts';
import { promptContent } from './words.ts';

export function contentOfV2(record: JsonObject, folder: string, at: number): Content {
  const end = asNumber(asObject(record.time).completed) ?? at;
  switch (record.type) {
    case 'user':
      return promptContent(asText(record.text), at);
    case 'assistant':
      return assistantContent(record, folder, at, end);
    case 'idle':
      return {
        busyUntil: 0,
        events: record.outcome === 'interrupted' ? [{ kind: 'turnEnd', at, interrupted: true }] : [],
      };
    case 'compaction':
      return {
        // A provider's own compaction keeps what it likes.
        keepsFrom: record.native ? undefined : asString(asObject(record.metadata).keepID),
        events: record.status === 'completed' ? [{ kind: 'compaction', at, summary: asText(record.summary) }] : [],
      };
    case 'synthetic': {
      const events = jobEnd(asObject(record.metadata), asText(record.text), at);
      return { notice: events.length > 0 ? JOB_NOTICE : undefined, events };
    }
    case 'shell': {
      const { output, truncated } = asObject(record.output);
      const events = toolEvents({
        callId: asText(record.id),
        tool: 'shell',
        input: { command: record.command },
        metadata: { exit: record.exit, truncated },
        output: asText(output),
        ending: record.status === 'running' ? 'unseen' : record.exit === undefined ? 'stopped' : 'completed',
        startedAt: at,
        endedAt: end,
        folder,
        byUser: true,
      });
      return { events };
    }
    default:
      return { events: [] };
  }
}

function assistantContent(record: JsonObject, folder: string, at: number, end: number): Content {
  const content = asObjects(record.content);
  const events = content.flatMap((item): MessageEvent[] => {
    if (item.type === 'tool') return toolEvents(callOf(item, folder, at));
    const text = item.type === 'text' && asString(item.text)?.trim();
    return text ? [{ kind: 'reply', at, text }] : [];
  });
  const isLast = record.finish === 'stop' && !record.error && !content.some(({ type }) => type === 'tool');
  if (isLast) events.push({ kind: 'turnEnd', at: end, interrupted: false });
  // A prompt is dated when the agent gets it, so only the end of the turn tells whether it had to wait.
  return { planMode: record.agent === 'plan', busyUntil: isLast ? 0 : Number.MAX_SAFE_INTEGER, events };
}

function jobEnd(metadata: JsonObject, text: string, at: number): MessageEvent[] {
  const callId = asString(metadata.shellID ?? metadata.childID);
  if (!callId) return [];
  const cutShort = metadata.state === 'cancelled';
  if (metadata.source === 'subagent')
    return [
      {
        kind: 'result',
        at,
        callId,
        output: reportIn(text),
        ...(cutShort ? { cutShort } : { exitCode: +(metadata.state === 'error') }),
      },
    ];
  const result = shellResult(text.slice(text.indexOf('">\n') + 3).replace(/\n<\/shell>$/, ''), metadata);
  return [{ kind: 'result', at, callId, ...result, cutShort: cutShort || result.cutShort }];
}

function callOf(item: JsonObject, folder: string, at: number): ToolCall {
  const state = asObject(item.state);
  const time = asObject(item.time);
  const error = asObject(state.error);
  const startedAt = asNumber(time.ran ?? time.created) ?? at;
  // A user's reason for refusing is stored exactly as a policy's or a plugin's is, so it is never quoted as theirs.
  return {
    callId: asString(item.id) ?? '',
    tool: asString(item.name) ?? '',
    input: asObject(state.input),
    metadata: asObject(state.metadata),
    output: asText(error.message ?? state.content),
    ending: endingOf(state.status, error),
    startedAt,
    endedAt: asNumber(time.completed) ?? startedAt,
    folder,
  };
}

function endingOf(status: unknown, { type, message }: JsonObject): ToolCall['ending'] {
  if (status !== 'error') return status === 'completed' ? 'completed' : 'unseen';
  if (type === 'permission.rejected' || message === 'The user declined this tool call') return 'denied';
  return type === 'aborted' || type === 'tool.result-missing' || message === 'Command cancelled' ? 'stopped' : 'failed';
}
