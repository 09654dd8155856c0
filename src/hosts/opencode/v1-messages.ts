// Version 1 keeps a message as `{ info, parts }`. Observed on 1.2.18 to 1.19.5.
import { asNumber, asObject, asObjects, asString, asText, type JsonObject } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import { reportIn, type ToolCall, toolEvents } from './calls.ts';
import { type Content, JOB_NOTICE, type MessageEvent } from './message.ts';
import { DISMISSAL, isStoppedByUser, isUsersCommand } from './steps.ts';
import { promptContent } from './words.ts';

const TASK_NOTICE = /^<task id="([^"]+)" state="(completed|error)">/;
const FEEDBACK = /^(?:Error: )?The user rejected permission[^:]* feedback: (.+)/s;
const DENIAL = /^(?:Error: )?The user (?:rejected permission|has specified a rule)/;

export function contentOfV1(record: JsonObject, folder: string, at: number): Content {
  const info = asObject(record.info);
  const parts = asObjects(record.parts);
  if (info.role === 'user') return userContent(parts, folder, at);
  const end = asNumber(asObject(info.time).completed) ?? at;
  if (info.summary === true) {
    const summary = asText(parts.filter(({ type }) => type === 'text'));
    return { events: info.finish && !info.error ? [{ kind: 'compaction', at: end, summary }] : [] };
  }
  const byUser = isUsersCommand(record);
  const events = parts.flatMap((part): MessageEvent[] => {
    if (part.type === 'tool') return toolEvents({ ...callOf(part, at), folder, byUser });
    const text = isSpoken(part) && asString(part.text)?.trim();
    return text ? [{ kind: 'reply', at: asNumber(asObject(part.time).start) ?? at, text }] : [];
  });
  const interrupted = isStoppedByUser(record);
  // Some providers report `stop` for a step that called tools, and the turn then goes on.
  if (interrupted || (info.finish === 'stop' && !info.error && !parts.some(({ type }) => type === 'tool')))
    events.push({ kind: 'turnEnd', at: end, interrupted });
  return { planMode: (info.agent ?? info.mode) === 'plan', busyUntil: end, events };
}

function isSpoken(part: JsonObject): boolean {
  return part.type === 'text' && !part.synthetic && !part.ignored;
}

function userContent(parts: JsonObject[], folder: string, at: number): Content {
  // A command that is meant for a subagent has its words in a part of another type.
  const typed = asText(parts.filter(isSpoken)) || asText(parts.find(({ type }) => type === 'subtask')?.prompt);
  const { events, notice } = promptContent(typed, at);
  for (const part of parts) {
    const path = part.type === 'file' && part.mime === 'text/plain' && asString(asObject(part.source).path);
    if (path) events.push({ kind: 'read', at, path: resolvePath(folder, path) });
    const added = part.synthetic ? (asString(part.text) ?? '') : '';
    const [, callId, state] = TASK_NOTICE.exec(added) ?? [];
    if (callId) events.push({ kind: 'result', at, callId, output: reportIn(added), exitCode: +(state === 'error') });
  }
  return {
    replays: parts.some((part) => part.type === 'compaction' && part.auto && part.overflow) || undefined,
    keepsFrom: asString(parts.find(({ type }) => type === 'compaction')?.tail_start_id),
    notice: events.some(({ kind }) => kind === 'result') ? JOB_NOTICE : notice,
    events,
  };
}

function callOf(part: JsonObject, at: number): Omit<ToolCall, 'folder'> {
  const state = asObject(part.state);
  const time = asObject(state.time);
  const error = asString(state.error) ?? '';
  const startedAt = asNumber(time.start) ?? at;
  return {
    callId: asString(part.callID) ?? '',
    tool: asString(part.tool) ?? '',
    input: asObject(state.input),
    metadata: asObject(state.metadata),
    output: asString(state.output) ?? error,
    ending: endingOf(state.status, error),
    feedback: FEEDBACK.exec(error)?.[1],
    startedAt,
    endedAt: asNumber(time.end) ?? startedAt,
  };
}

function endingOf(status: unknown, error: string): ToolCall['ending'] {
  if (status !== 'error') return status === 'completed' ? 'completed' : 'unseen';
  if (DENIAL.test(error)) return 'denied';
  return /^(?:Tool execution aborted|Cancelled|Aborted)/.test(error) || error.endsWith(DISMISSAL)
    ? 'stopped'
    : 'failed';
}
