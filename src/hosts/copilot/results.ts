import type { EventBody } from '../../record/events.ts';
import { asNumber, asObject, asString, type JsonObject } from '../../text/json.ts';
import { mcpOutput } from '../shared/mcp-output.ts';
import { takeFrom } from '../shared/reader.ts';
import { plainToolName, wasKilled } from '../shared/results.ts';
import { readEvents, writeEvents } from './files.ts';
import { endJob, startJob, WORKFLOW_TOOL } from './jobs.ts';
import type { Call, Memory } from './memory.ts';
import { answerEvents } from './questions.ts';
import { todoEvents } from './todos.ts';
import { kindOfTool } from './tools.ts';

/** The client's last line about a shell. Earlier releases wrote `<exited with exit code 1>`. */
const SHELL_NOTE = /\n?<((?:shellId: |command |exited )[^\n]{0,500})>\s*$/;
const NOTE_LENGTH = 600;
const FEEDBACK = /^(?:The user rejected this tool call|Plan not approved)\. User feedback:\s*(.+)/s;

export function readResult(memory: Memory, data: JsonObject): EventBody[] {
  const call = takeFrom(memory.calls, ({ id }) => id === data.toolCallId);
  if (!call) return [];
  // A patch that fails halfway keeps the changes that it had made.
  const writes = writeEvents(memory, call, data);
  if (data.success !== true) return [...writes, ...readFailure(call, data)];
  if (writes.length > 0) return writes;
  const result = asObject(data.result);
  const text = asString(result.content) ?? '';
  const kind = kindOfTool(call.tool);
  if (kind === 'read') return readEvents(call, result);
  if (kind === 'shell' || call.shellId) return readShell(memory, call, text, data);
  const agentId = kind === 'subagent' && /^Agent started in background with agent_id: ([\w-]+)/.exec(text)?.[1];
  if (agentId) return [startJob(memory, { id: agentId, callId: call.id, detached: false })];
  if (call.tool === WORKFLOW_TOOL) return [startJob(memory, { id: call.about, callId: call.id, detached: false })];
  const output = mcpOutput(text, result.structuredContent);
  return [
    { kind: 'result', callId: call.id, output, exitCode: 0, tool: plainToolName(call.tool, kind) },
    ...sideEffects(memory, call, text),
  ];
}

function readShell(memory: Memory, call: Call, text: string, data: JsonObject): EventBody[] {
  const [whole = '', note = ''] = SHELL_NOTE.exec(text.slice(-NOTE_LENGTH)) ?? [];
  const output = text.slice(0, text.length - whole.length);
  const stated = /exit code (-?\d+)$/.exec(note)?.[1];
  const exitCode = asNumber(asObject(data.shellExecution).exitCode) ?? asNumber(Number(stated));
  const cutShort = wasKilled(exitCode) || note.endsWith(' stopped');
  const result = { output, exitCode, cutShort, truncated: text.startsWith('Output too large') || undefined };
  const hasEnded = exitCode !== undefined || cutShort;
  if (kindOfTool(call.tool) !== 'shell') return hasEnded ? endJob(memory, call.shellId, result) : [];
  const shellId = hasEnded ? undefined : /shellId: (\S+)/.exec(note)?.[1];
  if (shellId) return [startJob(memory, { id: shellId, callId: call.id, detached: note.includes('detached') })];
  return [{ kind: 'result', callId: call.id, ...result }];
}

function readFailure(call: Call, data: JsonObject): EventBody[] {
  const error = asObject(data.error);
  const callId = call.id;
  const message = asString(error.message) ?? '';
  if (error.code === 'denied' || error.code === 'rejected')
    return [{ kind: 'refused', callId }, ...feedback(call, message)];
  // A command that the user typed fails when it exits with an error. The agent's is a success if it ran to its end.
  const exitCode = asNumber(asObject(data.shellExecution).exitCode);
  if (exitCode) return [{ kind: 'result', callId, output: message, exitCode, cutShort: wasKilled(exitCode) }];
  const ending =
    kindOfTool(call.tool) === 'shell' || error.code === 'timeout'
      ? { cutShort: true }
      : { exitCode: 1, tool: plainToolName(call.tool, kindOfTool(call.tool)) };
  return [{ kind: 'result', callId, output: message, ...ending }, ...feedback(call, message)];
}

function feedback({ about, answeredByHost }: Call, message: string): EventBody[] {
  // The client may add a paragraph of instructions to the model.
  const text = FEEDBACK.exec(message)?.[1]?.split('\n\n', 1)[0];
  return text && !answeredByHost ? [{ kind: 'user', form: 'refusal', text, about }] : [];
}

function sideEffects(memory: Memory, call: Call, text: string): EventBody[] {
  if (call.query) return todoEvents(memory, call.query);
  if (call.tool === 'exit_plan_mode') {
    return [
      { kind: 'plan', approved: text.startsWith('Plan approved'), path: memory.planPath },
      ...feedback(call, text),
    ];
  }
  return call.tool === 'ask_user' ? answerEvents(call, text) : [];
}
