// The client ships the format as schemas/session-events.schema.json; the wording of results was observed on 1.0.102.
// A rewind logs nothing: the client cuts the file short, and the record is then built again.

import type { EventBody } from '../../record/events.ts';
import { asObject, asObjects, asString, asTime, type JsonObject } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import type { TranscriptReader } from '../contract/transcripts.ts';
import { endTurn, endUnmarkedTurn, readerFrom, setPlanMode, stamped } from '../shared/reader.ts';
import { noteAnswerer, readCall } from './calls.ts';
import { endAttachedJobs, endJob, endNotifiedJobs, noteEnd, startSchedule } from './jobs.ts';
import { emptyMemory, MEMORY, type Memory } from './memory.ts';
import { readResult } from './results.ts';
import { noteNotice, readUser, wakeEvents } from './words.ts';

/** What a subagent does counts as the session's work; what it reads, says and is told does not. */
const WORK = new Set<EventBody['kind']>(['command', 'mcp', 'background', 'result', 'refused', 'write']);

export function reader(stored: unknown): TranscriptReader | undefined {
  return readerFrom(MEMORY, stored, emptyMemory, (memory, record) => stamped(readRecord(memory, record), memory.at));
}

function readRecord(memory: Memory, record: JsonObject): EventBody[] {
  memory.at = asTime(record.timestamp) ?? memory.at;
  const data = asObject(record.data);
  const isSubagent = Boolean(record.agentId ?? data.parentToolCallId);
  const work = readWork(memory, record.type, data, isSubagent);
  return isSubagent
    ? work.filter(({ kind }) => WORK.has(kind))
    : [...work, ...readConversation(memory, record.type, data)];
}

function readWork(memory: Memory, type: unknown, data: JsonObject, isSubagent: boolean): EventBody[] {
  switch (type) {
    case 'tool.execution_start':
    case 'tool.user_requested':
      // A subagent's todos are not its parent's.
      return isSubagent && data.toolName === 'sql' ? [] : readCall(memory, data, type === 'tool.user_requested');
    case 'tool.execution_complete':
      return readResult(memory, data);
    case 'system.notification':
      return noteEnd(memory, asObject(data.kind));
    case 'human_response.recorded':
      return noteAnswerer(memory, data);
    case 'subagent.completed':
      return noteEnd(memory, { callId: data.toolCallId, status: data.cancelled ? 'cancelled' : 'completed' });
    case 'subagent.failed':
      return noteEnd(memory, { callId: data.toolCallId, status: 'failed' });
    default:
      return [];
  }
}

function readConversation(memory: Memory, type: unknown, data: JsonObject): EventBody[] {
  switch (type) {
    case 'session.start':
    case 'session.resume':
      return [...endAttachedJobs(memory), ...readPlace(memory, asObject(data.context))];
    case 'session.context_changed':
      return readPlace(memory, data);
    case 'session.shutdown':
      return endAttachedJobs(memory);
    case 'session.mode_changed':
      return setPlanMode(memory, data.newMode === 'plan');
    case 'session.compaction_start':
      memory.compactingSince = memory.at;
      return [];
    case 'session.compaction_complete':
      return endCompaction(memory, data);
    // Both take messages out of the context, and leave no summary.
    case 'session.truncation':
    case 'session.context_cleared':
      return data.messagesRemovedDuringTruncation || data.messagesCleared ? [{ kind: 'compaction', summary: '' }] : [];
    case 'session.schedule_created':
      return startSchedule(memory, data);
    case 'session.schedule_cancelled':
      return endJob(memory, `schedule-${data.id}`, { output: '', cutShort: true });
    case 'system.notification': {
      const isJobEnd = /_(?:completed|idle)$/.test(asString(asObject(data.kind).type) ?? '');
      return noteNotice(memory, isJobEnd ? 'the end of a background job' : 'a notice from Copilot CLI');
    }
    case 'user.message':
      return readUser(memory, data);
    case 'assistant.message': {
      const woken = wakeEvents(memory);
      memory.phase = asObjects(data.toolRequests).length > 0 ? 'working' : 'spoke';
      return [...woken, ...endNotifiedJobs(memory), ...replyOf(data.content)];
    }
    case 'session.task_complete':
      if (data.success !== false) memory.phase = 'spoke';
      return replyOf(data.summary);
    // What the client calls a turn is one request to the model.
    case 'assistant.turn_end':
      return endUnmarkedTurn(memory);
    case 'abort':
      return data.reason === 'autopilot_credit_limit' ? [] : endTurn(memory, true);
    default:
      return [];
  }
}

function endCompaction(memory: Memory, data: JsonObject): EventBody[] {
  const since = memory.compactingSince;
  memory.compactingSince = undefined;
  if (data.success === false) return [];
  const compaction: EventBody = { kind: 'compaction', summary: asString(data.summaryContent) ?? '' };
  return since === undefined ? [compaction] : [compaction, { kind: 'keptTail', since }];
}

function readPlace(memory: Memory, context: JsonObject): EventBody[] {
  const cwd = asString(context.cwd);
  if (!cwd) return [];
  memory.folder = resolvePath('', cwd);
  return [{ kind: 'place', folder: memory.folder, branch: asString(context.branch) }];
}

function replyOf(content: unknown): EventBody[] {
  const text = asString(content)?.trim();
  return text ? [{ kind: 'reply', text }] : [];
}
