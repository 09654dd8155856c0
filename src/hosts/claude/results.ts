import type { EventBody } from '../../record/events.ts';
import { asObject, asString, asText, type JsonObject } from '../../text/json.ts';
import { setPlanMode, takeFrom } from '../shared/reader.ts';
import { plainToolName } from '../shared/results.ts';
import { startCommand, startedCommands } from './batches.ts';
import { pathIn } from './calls.ts';
import { readFailure } from './failures.ts';
import { readEvent, writeEvent } from './files.ts';
import { earlyResult, observedResults, startJob, startTeammate } from './jobs.ts';
import type { Call, Memory } from './memory.ts';
import { answerEvents } from './questions.ts';
import { cancelledSchedules, startSchedule } from './schedules.ts';
import { todoEvents } from './todos.ts';
import { kindOfTool } from './tools.ts';

/** A `tool_result` block, with the record whose `toolUseResult` gives the details. */
export function readResult(memory: Memory, block: JsonObject, record: JsonObject): EventBody[] {
  const callId = asString(block.tool_use_id);
  if (!callId) return [];
  const call = takeCall(memory, callId, asObject(record.toolUseResult));
  return [...startCommand(memory, call), ...readEnding(memory, call, block, record), ...startedCommands(memory)];
}

function readEnding(memory: Memory, call: Call, block: JsonObject, record: JsonObject): EventBody[] {
  const callId = call.id;
  const details = asObject(record.toolUseResult);
  const text = asText(block.content);
  if (block.is_error) return readFailure(call, text, record);
  const kind = kindOfTool(call.tool);
  if (call.path && kind === 'read') return [readEvent(call.path, details, call)];
  if (call.path && kind === 'edit') return details.error ? [] : [writeEvent(call.path, details, call, text)];
  if (kind === 'shell') return [shellResult(memory, callId, details, text)];
  if (kind === 'subagent') return [subagentResult(memory, callId, details, text)];
  if (call.mark) return startSchedule(memory, call, call.mark, details);
  return [
    { kind: 'result', callId, output: text, exitCode: 0, tool: plainToolName(call.tool, kind) },
    ...sideEffects(memory, call, details, text),
  ];
}

function takeCall(memory: Memory, id: string, details: JsonObject): Call {
  const call = takeFrom(memory.calls, (open) => open.id === id);
  if (call) return call;
  // A quick read can be logged before the call that asked for it.
  const path = pathIn(memory, asObject(details.file).filePath);
  return { id, tool: path ? 'Read' : '', about: 'a tool call', path };
}

const TRUNCATED = /\.\.\. \[\d+ (?:characters|lines) truncated\] \.\.\./;

function shellResult(memory: Memory, callId: string, details: JsonObject, text: string): EventBody {
  const jobId =
    asString(details.backgroundTaskId ?? details.taskId) ??
    /^Command [^\n]{0,80}background(?:ed by user)? (?:with |\()ID: (\w+)/.exec(text)?.[1];
  if (jobId) {
    const start = startJob(memory, callId, jobId, /written to: ([^\n]{1,1000}?\.output)/.exec(text)?.[1]);
    return earlyResult(memory, jobId) ?? start;
  }
  // Of a large output the details hold only the start, and the block's text says so.
  const stdout = details.persistedOutputPath ? undefined : asString(details.stdout);
  const stderr = asString(details.stderr)?.replace(/\n?Shell cwd was reset to .*/, '');
  return {
    kind: 'result',
    callId,
    output: stdout === undefined ? text : [stdout, stderr].filter(Boolean).join('\n'),
    // The client excuses a status of 1 from grep, diff and the like.
    exitCode: details.returnCodeInterpretation ? 1 : 0,
    cutShort: details.interrupted === true,
    truncated:
      Boolean(details.persistedOutputPath) ||
      text.startsWith('<persisted-output>') ||
      TRUNCATED.test(text) ||
      undefined,
  };
}

function subagentResult(memory: Memory, callId: string, details: JsonObject, text: string): EventBody {
  const teammate = details.status === 'teammate_spawned' && asString(details.name);
  if (teammate) return startTeammate(memory, callId, teammate);
  const jobId = text.startsWith('Async agent launched') ? /agentId: (\w+)/.exec(text)?.[1] : undefined;
  const agentId = details.isAsync
    ? asString(details.agentId)
    : details.status === 'remote_launched'
      ? asString(details.taskId)
      : jobId;
  if (agentId) return startJob(memory, callId, agentId, asString(details.outputFile));
  return { kind: 'result', callId, output: asText(details.content) || text, exitCode: 0 };
}

function sideEffects(memory: Memory, call: Call, details: JsonObject, text: string): EventBody[] {
  switch (call.tool) {
    case 'AskUserQuestion':
      return answerEvents(details);
    case 'EnterPlanMode':
      return setPlanMode(memory, true);
    case 'ExitPlanMode':
      return [
        { kind: 'plan', approved: true, path: pathIn(memory, details.filePath), text: asString(details.plan) },
        ...setPlanMode(memory, false),
      ];
    case 'SendMessage':
      return resumedSubagent(memory, call.id, asString(details.resumedAgentId));
    case 'Workflow':
      return startedWorkflow(memory, call.id, details);
    default:
      return [
        ...todoEvents(memory, call, details),
        ...observedResults(memory, call, details, text),
        ...cancelledSchedules(memory, call, details),
      ];
  }
}

function startedWorkflow(memory: Memory, callId: string, details: JsonObject): EventBody[] {
  const jobId = asString(details.taskId);
  if (!jobId || details.error) return [];
  const purpose = asText(details.summary ?? details.workflowName);
  return [{ kind: 'subagent', callId, purpose, role: 'workflow' }, startJob(memory, callId, jobId)];
}

function resumedSubagent(memory: Memory, callId: string, agentId: string | undefined): EventBody[] {
  if (!agentId) return [];
  return [{ kind: 'subagent', callId, purpose: 'follow-up to an earlier subagent' }, startJob(memory, callId, agentId)];
}
