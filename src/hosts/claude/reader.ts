// The format is internal to the client. What is said of it in this folder was observed on 2.0.76 to 2.1.358.

import type { EventBody, SessionEvent } from '../../record/events.ts';
import { asObject, asObjects, asString, asText, asTime, type JsonObject } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import type { TranscriptReader } from '../contract/transcripts.ts';
import { endTurn, endUnmarkedTurn, readerFrom, setPlanMode, stamped } from '../shared/reader.ts';
import { withoutWaitingBodies } from './batches.ts';
import { pathIn, readCall } from './calls.ts';
import { readEvent } from './files.ts';
import { goalIn, readGoalStatus, startGoal } from './goals.ts';
import { remindedResults } from './jobs.ts';
import { keptTail, noteBoundary, noteRound } from './last-round.ts';
import { follow, isRepeat } from './lineage.ts';
import { emptyMemory, MEMORY, type Memory } from './memory.ts';
import { readQueuedCommand, readQueueOperation } from './queue.ts';
import { readResult } from './results.ts';
import { summaryInMessage } from './summary.ts';
import { listTasks } from './todos.ts';
import { readUser } from './user-messages.ts';

const CONVERSATION = new Set<unknown>(['user', 'assistant', 'attachment', 'system', 'progress']);
/** What a subagent does counts as the session's work; what it reads, says and is told does not. */
const WORK = new Set<EventBody['kind']>(['command', 'mcp', 'result', 'refused', 'write']);

export function reader(stored: unknown): TranscriptReader | undefined {
  const read = (memory: Memory, record: JsonObject): SessionEvent[] => stamped(readRecord(memory, record), memory.at);
  return readerFrom(MEMORY, stored, emptyMemory, read, withoutWaitingBodies);
}

function readRecord(memory: Memory, record: JsonObject): EventBody[] {
  const isQueue = record.type === 'queue-operation';
  const progress = asObject(record.data);
  if (!(isQueue || CONVERSATION.has(record.type)) || progress.type === 'bash_progress') return [];
  memory.at = asTime(record.timestamp) ?? memory.at;
  if (isQueue) return readQueueOperation(memory, record);
  if (record.uuid && isRepeat(memory, record)) return [];
  memory.sidechain ??= record.isSidechain === true;
  if (record.isSidechain === true && !memory.sidechain) return readSubagentWork(memory, record);
  if (progress.type === 'agent_progress') return readSubagentWork(memory, asObject(progress.message));
  memory.agentName = asString(record.agentName) ?? memory.agentName;
  const events = [...readPlace(memory, record), ...readConversation(memory, record)];
  follow(memory, record);
  return events;
}

function readPlace(memory: Memory, record: JsonObject): EventBody[] {
  const cwd = asString(record.cwd) || memory.cwd;
  const branch = asString(record.gitBranch) ?? memory.branch;
  if (!cwd || (cwd === memory.cwd && branch === memory.branch)) return [];
  Object.assign(memory, { cwd, branch, folder: resolvePath('', cwd) });
  // `HEAD` stands for a detached head, and for no repository at all.
  return [{ kind: 'place', folder: memory.folder, branch: branch && branch !== 'HEAD' ? branch : undefined }];
}

function readConversation(memory: Memory, record: JsonObject): EventBody[] {
  switch (record.type) {
    case 'user':
      if (!record.isCompactSummary) return readUser(memory, record);
      memory.compaction = 'restoring';
      return [
        { kind: 'compaction', summary: summaryInMessage(asText(asObject(record.message).content)) },
        ...keptTail(memory),
      ];
    case 'assistant':
      return [...leaveCompaction(memory), ...readAssistant(memory, record)];
    case 'attachment':
      return readAttachment(memory, asObject(record.attachment));
    case 'system':
      return readSystem(memory, record);
    default:
      return [];
  }
}

/** A boundary counts even if its summary was never written. */
function leaveCompaction(memory: Memory): EventBody[] {
  const isUnreported = memory.compaction === 'awaitingSummary';
  memory.compaction = 'none';
  return isUnreported ? [{ kind: 'compaction', summary: '' }] : [];
}

function readAssistant(memory: Memory, record: JsonObject): EventBody[] {
  const message = asObject(record.message);
  // The client's own words, such as an API error. The request stays unanswered, whatever end of turn follows.
  if (message.model === '<synthetic>' || record.isApiErrorMessage) {
    if (record.isApiErrorMessage) memory.phase = 'idle';
    return [];
  }
  const events: EventBody[] = [];
  noteRound(memory, record);
  memory.phase = 'working';
  memory.timerFired = false;
  for (const block of asObjects(message.content)) {
    const text = block.type === 'text' ? asString(block.text)?.trim() : undefined;
    memory.phase = text && message.stop_reason !== 'tool_use' ? 'spoke' : 'working';
    if (text) events.push({ kind: 'reply', text });
    if (block.type === 'tool_use') events.push(...readCall(memory, block, asString(message.id)));
  }
  // Every block of a reply carries its stop reason, and the text comes last.
  return message.stop_reason === 'end_turn' ? [...events, ...endUnmarkedTurn(memory)] : events;
}

function readSystem(memory: Memory, record: JsonObject): EventBody[] {
  if (record.subtype === 'turn_duration' || record.subtype === 'stop_hook_summary') return endTurn(memory, false);
  if (record.subtype === 'scheduled_task_fire') memory.timerFired = true;
  const goal = record.subtype === 'local_command' && goalIn(asText(record.content));
  if (goal) return startGoal(memory, goal, memory.phase === 'idle' ? 'prompt' : 'queued');
  if (record.subtype !== 'compact_boundary') return [];
  const events = leaveCompaction(memory);
  memory.compaction = 'awaitingSummary';
  const metadata = asObject(record.compactMetadata);
  noteBoundary(memory, metadata);
  return metadata.trigger === 'manual' ? [...events, ...endUnmarkedTurn(memory)] : events;
}

function readAttachment(memory: Memory, attachment: JsonObject): EventBody[] {
  switch (attachment.type) {
    case 'queued_command':
      return readQueuedCommand(memory, attachment);
    case 'file':
    case 'already_read_file': {
      // An @-mention, unless the client is restoring files of its own choice.
      const path = memory.compaction === 'none' ? pathIn(memory, attachment.filename) : undefined;
      return path ? [readEvent(path, asObject(attachment.content))] : [];
    }
    case 'plan_mode':
    case 'plan_mode_exit':
      return setPlanMode(memory, attachment.type === 'plan_mode');
    case 'task_reminder': {
      // After a fork the client's list is empty, though the work is still to do.
      const tasks = asObjects(attachment.content);
      return tasks.length > 0 ? listTasks(memory, tasks) : [];
    }
    case 'task_status':
      return remindedResults(memory, attachment);
    case 'goal_status':
      return readGoalStatus(memory, attachment);
    default:
      return [];
  }
}

/** Older releases log a subagent's messages in its parent's file. */
function readSubagentWork(memory: Memory, record: JsonObject): EventBody[] {
  // Only the open calls are shared: the subagent's tasks, jobs and mode are not its parent's.
  const own = { ...emptyMemory(), calls: memory.calls, folder: pathIn(memory, record.cwd) ?? memory.folder };
  return asObjects(asObject(record.message).content)
    .flatMap((block) => {
      if (block.type === 'tool_use') return readCall(own, block);
      return block.type === 'tool_result' ? readResult(own, block, record) : [];
    })
    .filter((event) => WORK.has(event.kind));
}
