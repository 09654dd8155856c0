// The two generations name their tools and arguments a little differently, and mean the same.

import type { CallResult } from '../../shell/effects.ts';
import { asObject, asObjects, asString, asText, type JsonObject } from '../../text/json.ts';
import { nameOf, resolvePath } from '../../text/paths.ts';
import { todoItems } from '../shared/results.ts';
import { usualDialect } from '../shared/tools.ts';
import { calledPath, patchEvents, readEvents, writeEvents } from './file-tools.ts';
import type { MessageEvent } from './message.ts';
import { shellResult } from './shell-tool.ts';

export interface ToolCall {
  callId: string;
  tool: string;
  input: JsonObject;
  metadata: JsonObject;
  /** The error's message, if there was one. */
  output: string;
  ending: 'completed' | 'failed' | 'denied' | 'stopped' | 'unseen';
  /** The user's reason for denying it. */
  feedback?: string;
  startedAt: number;
  endedAt: number;
  folder: string;
  byUser?: boolean;
}

/** Tools that matter only if they succeed. */
const ON_SUCCESS = new Map<string, (call: ToolCall) => MessageEvent[]>([
  ['read', readEvents],
  ['write', writeEvents],
  ['edit', writeEvents],
  ['multiedit', writeEvents],
  ['patch', patchEvents],
  ['apply_patch', patchEvents],
  ['todowrite', todoEvents],
  ['question', answers],
  ['plan_enter', () => []],
  ['plan_exit', () => []],
  // Their output is the text of files.
  ['grep', () => []],
  ['skill', () => []],
]);

export function toolEvents(call: ToolCall): MessageEvent[] {
  if (!call.feedback) return ownEvents(call);
  const path = calledPath(call);
  const about = asString(call.input.command) ?? (path ? `${call.tool} ${nameOf(path)}` : call.tool);
  return [...ownEvents(call), { kind: 'user', at: call.endedAt, form: 'refusal', text: call.feedback, about }];
}

function ownEvents(call: ToolCall): MessageEvent[] {
  const { callId, tool, input, output, startedAt: at } = call;
  const onSuccess = ON_SUCCESS.get(tool);
  if (onSuccess) return call.ending === 'completed' ? onSuccess(call) : [];
  if (tool === 'bash' || tool === 'shell') return shellEvents(call);
  if (tool === 'task' || tool === 'subagent') return subagentEvents(call);
  if (tool === 'execute') return scriptedCalls(call);
  // An MCP tool is named `<server>_<tool>`, and the client's other tools are single words.
  const [, server, name] = /^([^_.]+)[_.](.+)/.exec(tool) ?? [];
  const end = endOf(call, { output, exitCode: 0 });
  return server && name ? [{ kind: 'mcp', at, callId, server, tool: name, input }, ...end] : end;
}

function endOf({ callId, ending, output, endedAt: at }: ToolCall, completed: CallResult): MessageEvent[] {
  if (ending === 'unseen') return [];
  if (ending === 'denied') return [{ kind: 'refused', at, callId }];
  const results = { completed, failed: { output, exitCode: 1 }, stopped: { output: '', cutShort: true } };
  return [{ kind: 'result', at, callId, ...results[ending] }];
}

function shellEvents(call: ToolCall): MessageEvent[] {
  const { callId, input, metadata, output, startedAt: at } = call;
  const line = asString(input.command);
  if (!line) return [];
  const folder = resolvePath(call.folder, asString(input.workdir) ?? '.');
  const dialect = usualDialect(folder);
  const command: MessageEvent = {
    kind: 'command',
    at,
    callId,
    line,
    folder,
    dialect,
    byUser: call.byUser || undefined,
  };
  const jobId = call.ending === 'completed' && metadata.status === 'running' && asString(metadata.shellID);
  if (jobId) {
    const outputPath = /^Output is streaming to: (.+)/m.exec(output)?.[1];
    return [
      command,
      { kind: 'background', at, callId, jobId, outputPath: outputPath && resolvePath(folder, outputPath) },
    ];
  }
  // A command that ran is `completed` whatever its exit code, so an error means that something kept it from starting.
  return [
    command,
    ...endOf(call.ending === 'failed' ? { ...call, ending: 'denied' } : call, shellResult(output, metadata)),
  ];
}

function subagentEvents(call: ToolCall): MessageEvent[] {
  const { callId, input, metadata, output, startedAt: at } = call;
  const start: MessageEvent = { kind: 'subagent', at, callId, purpose: asText(input.description) };
  const goesOn =
    call.ending === 'completed' && (metadata.status === 'running' || /^<task id="\w+" state="running"/.test(output));
  if (!goesOn) return [start, ...endOf(call, { output: reportIn(output), exitCode: 0 })];
  return [start, { kind: 'background', at, callId, jobId: asText(metadata.sessionId ?? metadata.sessionID) }];
}

/** A subagent's words, without the tags that the client puts around them. */
export function reportIn(output: string): string {
  return output.replace(/^(?:<\/?(?:task|task_result|task_error|subagent|summary)\b.*|task_id: ses_.*)$/gm, '').trim();
}

/** Version 2 reaches MCP tools from a script. It lists the calls, but shows only what the script returned. */
function scriptedCalls(call: ToolCall): MessageEvent[] {
  const inner = asObjects(call.metadata.toolCalls).filter(({ tool }) => /^(?!opencode\.)[^.]+\./.test(asText(tool)));
  const events = inner.flatMap(({ tool, input, status }) =>
    ownEvents({
      ...call,
      tool: asText(tool),
      input: asObject(input),
      output: inner.length === 1 ? call.output : '',
      ending: status === 'completed' ? 'completed' : status === 'error' ? 'failed' : 'stopped',
    }),
  );
  return inner.length === 1 ? events : [...events, ...endOf(call, { output: call.output })];
}

function todoEvents({ input, endedAt: at }: ToolCall): MessageEvent[] {
  return [{ kind: 'todos', at, items: todoItems(input.todos, 'content') }];
}

function answers({ input, metadata, endedAt: at }: ToolCall): MessageEvent[] {
  const given: unknown[] = Array.isArray(metadata.answers) ? metadata.answers : [];
  return asObjects(input.questions).flatMap(({ question }, index) => {
    const text = [given[index]].flat().map(asText).join(', ');
    return text ? { kind: 'user', at, form: 'answer', text, about: asString(question) } : [];
  });
}
