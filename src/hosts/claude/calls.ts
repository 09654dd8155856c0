import type { EventBody } from '../../record/events.ts';
import type { LineRange } from '../../shell/effects.ts';
import { asNumber, asObject, asString, type JsonObject } from '../../text/json.ts';
import { nameOf, resolvePath } from '../../text/paths.ts';
import { callEvents, OPEN_CALLS, remember } from '../shared/reader.ts';
import { mayMove, mustWait } from './batches.ts';
import type { Call, Memory } from './memory.ts';
import { scheduleAskedFor } from './schedules.ts';
import { kindOfTool, toolRequest } from './tools.ts';

/** How many lines Read returns when it is given no limit. */
const READ_LINES = 2000;

/** A `tool_use` block. Only the result shows what a call did, so the memory keeps what is needed to read that result. */
export function readCall(memory: Memory, block: JsonObject, batch?: string): EventBody[] {
  const callId = asString(block.id);
  const tool = asString(block.name);
  if (!callId || !tool || memory.calls.some(({ id }) => id === callId)) return [];
  const input = asObject(block.input);
  const path = pathIn(memory, input.file_path ?? input.notebook_path);
  const request = toolRequest(tool, input, memory.folder);
  const line = request.kind === 'shell' ? request.line : undefined;
  const schedule = scheduleAskedFor(tool, input);
  const call: Call = {
    id: callId,
    tool,
    // Only a command's leading plain words: they say enough, and its arguments may hold secrets.
    about: path
      ? `${tool} ${nameOf(path)}`
      : (line?.match(/^(?!cd )[a-z]{1,12}(?: [a-z]{1,12}){0,2}(?= |$)/)?.[0] ?? tool),
    path,
    range: kindOfTool(tool) === 'read' ? rangeAskedFor(input) : undefined,
    update:
      tool === 'TaskUpdate'
        ? { subject: asString(input.subject), status: asString(input.status), owner: asString(input.owner) }
        : undefined,
    jobId: asString(
      tool === 'CronDelete' ? input.id : (input.task_id ?? input.bash_id ?? input.shell_id ?? input.agentId),
    ),
    mark: schedule?.mark,
    batch,
    moves: mayMove(tool, line) || undefined,
  };
  remember(memory.calls, call, OPEN_CALLS);
  if (line && mustWait(memory, call)) {
    call.waitingLine = line;
    return [];
  }
  if (schedule) return [{ kind: 'subagent', callId, purpose: schedule.purpose, role: 'schedule' }];
  if (kindOfTool(tool) === 'subagent')
    return [{ kind: 'subagent', callId, purpose: asString(input.description) ?? '' }];
  if (tool === 'ExitPlanMode') {
    return [{ kind: 'plan', approved: false, path: pathIn(memory, input.planFilePath), text: asString(input.plan) }];
  }
  return callEvents(callId, request);
}

export function pathIn(memory: Memory, value: unknown): string | undefined {
  const path = asString(value);
  return path ? resolvePath(memory.folder, path) : undefined;
}

function rangeAskedFor(input: JsonObject): LineRange | undefined {
  const first = Math.max(asNumber(input.offset) ?? 1, 1);
  const limit = asNumber(input.limit);
  return first === 1 && !limit ? undefined : [first, first + (limit || READ_LINES) - 1];
}
