// The events of one tool call, in either version.

import type { CallResult, ShellCommand } from '../../shell/effects.ts';
import { likeliestSplit } from '../../shell/read-mcp.ts';
import { asObject, asObjects, asString, asText, type JsonObject } from '../../text/json.ts';
import { nameOf, resolvePath } from '../../text/paths.ts';
import { todoItems } from '../shared/results.ts';
import { calledPath, patchEvents, readEvents, writeEvents } from './file-tools.ts';
import type { MessageEvent } from './message.ts';
import { shellResult } from './shell-tool.ts';
import { kindOfTool, toolRequest } from './tools.ts';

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

/** How to read a tool that matters only if it succeeds. Undefined for any other tool. */
function successReaderOf(tool: string): ((call: ToolCall) => MessageEvent[]) | undefined {
  const kind = kindOfTool(tool);
  if (kind === 'read') return readEvents;
  if (kind === 'edit') return writeEvents;
  if (kind === 'patch') return patchEvents;
  if (tool === 'todowrite') return todoEvents;
  // A search and a skill give the text of files, which must not be stored.
  return kind === 'search' || tool === 'skill' || tool === 'plan_enter' || tool === 'plan_exit' ? () => [] : undefined;
}

export function toolEvents(call: ToolCall): MessageEvent[] {
  if (!call.feedback) return ownEvents(call);
  const path = calledPath(call);
  const about = asString(call.input.command) ?? (path ? `${call.tool} ${nameOf(path)}` : call.tool);
  return [...ownEvents(call), { kind: 'user', at: call.endedAt, form: 'refusal', text: call.feedback, about }];
}

function ownEvents(call: ToolCall): MessageEvent[] {
  const { callId, tool, input, output, startedAt: at } = call;
  if (tool === 'question') return answers(call);
  const onSuccess = successReaderOf(tool);
  if (onSuccess) return call.ending === 'completed' ? onSuccess(call) : [];
  const request = toolRequest(tool, input, call.folder);
  if (kindOfTool(tool) === 'shell') return request.kind === 'shell' && request.line ? shellEvents(call, request) : [];
  if (kindOfTool(tool) === 'subagent') return subagentEvents(call);
  if (tool === 'execute') return scriptedCalls(call);
  const end = endOf(call, { output, exitCode: 0 });
  return request.kind === 'mcp' ? [{ kind: 'mcp', at, callId, ...likeliestSplit(request), input }, ...end] : end;
}

function endOf({ callId, ending, output, endedAt: at }: ToolCall, completed: CallResult): MessageEvent[] {
  if (ending === 'unseen') return [];
  if (ending === 'denied') return [{ kind: 'refused', at, callId }];
  const results = { completed, failed: { output, exitCode: 1 }, stopped: { output: '', cutShort: true } };
  return [{ kind: 'result', at, callId, ...results[ending] }];
}

function shellEvents(call: ToolCall, { line, folder, dialect }: ShellCommand): MessageEvent[] {
  const { callId, metadata, output, startedAt: at } = call;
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
  const inner = asObjects(call.metadata.toolCalls).filter(
    ({ tool }) => asText(tool).includes('.') && toolRequest(asText(tool), {}, '').kind === 'mcp',
  );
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

function answers({ input, metadata, ending, endedAt: at }: ToolCall): MessageEvent[] {
  if (!Array.isArray(metadata.answers) && ending !== 'stopped') return [];
  const given: unknown[] = Array.isArray(metadata.answers) ? metadata.answers : [];
  return asObjects(input.questions).flatMap(({ question }, index): MessageEvent => {
    const text = [given[index]].flat().map(asText).join(', ');
    return text
      ? { kind: 'user', at, form: 'answer', text, about: asString(question) }
      : { kind: 'unanswered', at, question: asText(question) };
  });
}
