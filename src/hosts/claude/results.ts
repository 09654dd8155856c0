import type { EventBody } from '../../record/events.ts';
import { asObject, asString, asText, type JsonObject } from '../../text/json.ts';
import { setPlanMode, takeFrom } from '../shared/reader.ts';
import { pathIn } from './calls.ts';
import { readFailure } from './failures.ts';
import { readEvent, writeEvent } from './files.ts';
import { observedResults, startJob } from './jobs.ts';
import type { Call, Memory } from './memory.ts';
import { todoEvents } from './todos.ts';
import { kindOfTool } from './tools.ts';

/** A `tool_result` block, with the record whose `toolUseResult` gives the details. */
export function readResult(memory: Memory, block: JsonObject, record: JsonObject): EventBody[] {
  const callId = asString(block.tool_use_id);
  if (!callId) return [];
  const details = asObject(record.toolUseResult);
  const text = asText(block.content);
  const call = takeCall(memory, callId, details);
  if (block.is_error) return readFailure(call, text, record);
  const kind = kindOfTool(call.tool);
  if (call.path && kind === 'read') return [readEvent(call.path, details, call)];
  if (call.path && kind === 'edit') return details.error ? [] : [writeEvent(call.path, details, call, text)];
  if (kind === 'shell') return [shellResult(memory, callId, details, text)];
  if (kind === 'subagent') return [subagentResult(memory, callId, details, text)];
  return [{ kind: 'result', callId, output: text, exitCode: 0 }, ...sideEffects(memory, call, details, text)];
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
  if (jobId) return startJob(memory, callId, jobId, /written to: ([^\n]{1,1000}?\.output)/.exec(text)?.[1]);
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
  const jobId = text.startsWith('Async agent launched') ? /agentId: (\w+)/.exec(text)?.[1] : undefined;
  const agentId = details.isAsync ? asString(details.agentId) : jobId;
  if (agentId) return startJob(memory, callId, agentId, asString(details.outputFile));
  return { kind: 'result', callId, output: asText(details.content) || text, exitCode: 0 };
}

function sideEffects(memory: Memory, call: Call, details: JsonObject, text: string): EventBody[] {
  switch (call.tool) {
    case 'AskUserQuestion':
      return answers(details);
    case 'EnterPlanMode':
      return setPlanMode(memory, true);
    case 'ExitPlanMode':
      return [
        { kind: 'plan', approved: true, path: pathIn(memory, details.filePath), text: asString(details.plan) },
        ...setPlanMode(memory, false),
      ];
    case 'SendMessage':
      return resumedSubagent(memory, call.id, asString(details.resumedAgentId));
    default:
      return [...todoEvents(memory, call.tool, details, call.title), ...observedResults(memory, call, details, text)];
  }
}

function answers(details: JsonObject): EventBody[] {
  return Object.entries(asObject(details.answers)).flatMap(([question, answer]) => {
    const { notes } = asObject(asObject(details.annotations)[question]);
    const parts = [answer, notes].flat().flatMap((part) => asString(part) || []);
    const text = [...new Set(parts)].join('\n');
    return text ? [{ kind: 'user', form: 'answer', text, about: question }] : [];
  });
}

function resumedSubagent(memory: Memory, callId: string, agentId: string | undefined): EventBody[] {
  if (!agentId) return [];
  return [{ kind: 'subagent', callId, purpose: 'follow-up to an earlier subagent' }, startJob(memory, callId, agentId)];
}
