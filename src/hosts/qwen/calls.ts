import type { EventBody } from '../../record/events.ts';
import { asObject, asObjects, asString, asText, type JsonObject } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import { callEvents, OPEN_CALLS, remember, setPlanMode, takeFrom } from '../shared/reader.ts';
import { changedRange, plainToolName, todoItems } from '../shared/results.ts';
import { endJob, startedJob } from './jobs.ts';
import type { Call, Memory } from './memory.ts';
import { shellResult } from './shell.ts';
import { calledTool, kindOfTool, toolRequest } from './tools.ts';

const EXCERPT = /^Showing lines (\d+)-(\d+) of (?:at least )?\d+ total lines\./;
const REMINDERS = /\n*<system-reminder>[\s\S]*?<\/system-reminder>\s*$/;

export function startCall(memory: Memory, call: JsonObject): EventBody[] {
  const callId = asString(call.id);
  if (!callId) return [];
  const { name, input } = calledTool(asText(call.name), asObject(call.args));
  const request = toolRequest(name, input, memory.folder);
  const path = 'paths' in request ? request.paths[0] : undefined;
  const questions =
    name === 'ask_user_question' ? asObjects(input.questions).map(({ question }) => asText(question)) : undefined;
  remember(memory.calls, { id: callId, tool: name, path, jobId: asString(input.task_id), questions }, OPEN_CALLS);
  if (kindOfTool(name) === 'subagent') return [{ kind: 'subagent', callId, purpose: asText(input.description) }];
  if (name === 'exit_plan_mode') return [{ kind: 'plan', approved: false, text: asString(input.plan) }];
  return callEvents(callId, request);
}

/** `answer` is the `functionResponse`, and `outcome` the client's own account, which in a subagent's file says little. */
export function endCall(memory: Memory, answer: JsonObject, outcome: JsonObject): EventBody[] {
  const call = takeFrom(memory.calls, ({ id }) => id === answer.id);
  if (!call) return [];
  const callId = call.id;
  if (call.questions && outcome.status === 'cancelled')
    return call.questions.map((question) => ({ kind: 'unanswered', question }));
  // It prints only the schemas of tools, which would match almost any search.
  if (call.tool === 'tool_search') return [];
  if (outcome.executionStatus === 'not_started') return [{ kind: 'refused', callId }];
  const response = asObject(answer.response);
  const output = asText(response.output ?? response.error);
  const shown = asObject(outcome.resultDisplay);
  const kind = kindOfTool(call.tool);
  const job = (kind === 'shell' || kind === 'subagent') && startedJob(memory, callId, output);
  if (job) return [job];
  if (kind === 'shell') return [{ kind: 'result', callId, ...shellResult(shown, output) }];
  const tool = plainToolName(call.tool, kind);
  const gaveUp = shown.type === 'task_execution' && (shown.terminateReason ?? 'GOAL') !== 'GOAL';
  if (outcome.status === 'cancelled' || gaveUp) return [{ kind: 'result', callId, output, cutShort: true, tool }];
  if (outcome.status === 'error' || 'error' in response) return [{ kind: 'result', callId, output, exitCode: 1, tool }];
  if (kind === 'read' && call.path) return [readEvent(callId, call.path, output, outcome)];
  if (kind === 'edit' && call.path)
    return [writeEvent(callId, resolvePath(call.path, asText(shown.filePath)), output, shown)];
  return [
    { kind: 'result', callId, output: output.replace(REMINDERS, ''), exitCode: 0, tool },
    ...sideEffects(memory, call, shown, output),
  ];
}

function readEvent(callId: string, path: string, output: string, { resultDisplay }: JsonObject): EventBody {
  const [, first, last] = EXCERPT.exec(output) ?? [];
  if (first) return { kind: 'read', callId, path, range: [Number(first), Number(last)] };
  // The client has something to show the user whenever the output is not the file's text, as for an unchanged file.
  const isText = resultDisplay === '' && !REMINDERS.test(output);
  return { kind: 'read', callId, path, text: isText ? output : undefined };
}

function writeEvent(callId: string, path: string, output: string, shown: JsonObject): EventBody {
  const isNew = /^(?:Successfully created|Created new file)/.test(output);
  // For a large file, the transcript has only a part of the diff and of the content.
  const whole = shown.truncatedForSession ? {} : shown;
  const range = isNew ? undefined : changedRange(asText(whole.fileDiff));
  return { kind: 'write', callId, path, change: isNew ? 'created' : 'edited', range, text: asString(whole.newContent) };
}

function sideEffects(memory: Memory, call: Call, shown: JsonObject, output: string): EventBody[] {
  if (shown.type === 'todo_list') return [{ kind: 'todos', items: todoItems(shown.todos, 'content') }];
  if (shown.type === 'ask_user_question_answers')
    return asObjects(shown.answers).map(({ question, answer }) => ({
      kind: 'user',
      form: 'answer',
      text: asText(answer),
      about: asString(question),
    }));
  if (shown.type === 'plan_summary' && output.startsWith('User approved'))
    return [{ kind: 'plan', approved: true, text: asString(shown.plan) }, ...setPlanMode(memory, false)];
  return call.tool === 'task_stop' ? endJob(memory, call.jobId, { output: '', cutShort: true }) : [];
}
