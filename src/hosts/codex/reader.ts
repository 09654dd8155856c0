// The format is internal to the client. What is said of it in this folder was observed on 0.118.0 to 0.177.4.
// Newer, `paginated` files log what happened as items. Legacy files have an event for some of it, and for the rest only calls.

import type { EventBody } from '../../record/events.ts';
import { asNumber, asObject, asString, asText, asTime, type JsonObject } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import type { TranscriptReader } from '../contract/transcripts.ts';
import { readerFrom, stamped } from '../shared/reader.ts';
import { readAgentMessage, readAgentNotice } from './agents.ts';
import { readCall, readCallOutput } from './calls.ts';
import { readCommandItem, readUserShell } from './commands.ts';
import { readMcpEnd } from './mcp.ts';
import { emptyMemory, MEMORY, type Memory } from './memory.ts';
import { readFileChanges } from './patches.ts';
import {
  beginTurn,
  beginWork,
  readDelivery,
  readGoal,
  readPrompt,
  readProposal,
  readReply,
  readTurnEnd,
  revertTo,
  rollBack,
} from './turns.ts';
import { keptPrompts } from './words.ts';

const GOAL_CLEARED = /^<codex_internal_context source="user_goal">\s*User cleared the goal/;

export function reader(stored: unknown, _path: string, agentId?: string): TranscriptReader | undefined {
  return readerFrom(
    MEMORY,
    stored,
    () => ({ ...emptyMemory(), awaitsOwnTurn: agentId }),
    (memory, record) => stamped(readRecord(memory, record), memory.at),
  );
}

/** A subagent's file opens with a copy of its parent's history. Ids sort by time, so its own turns have later ones. */
function isCopiedHistory(memory: Memory, payload: JsonObject): boolean {
  const { awaitsOwnTurn } = memory;
  if (awaitsOwnTurn && (asString(payload.turn_id) ?? '') > awaitsOwnTurn) memory.awaitsOwnTurn = undefined;
  return memory.awaitsOwnTurn !== undefined;
}

function readRecord(memory: Memory, record: JsonObject): EventBody[] {
  const payload = asObject(record.payload);
  memory.at = asTime(record.timestamp) ?? memory.at;
  if (record.type === 'session_meta') return readMeta(memory, payload);
  if (isCopiedHistory(memory, payload)) return [];
  switch (record.type) {
    case 'turn_context':
      return [...moveTo(memory, payload.cwd), ...beginTurn(memory, payload)];
    case 'event_msg':
      return readEvent(memory, payload, asNumber(record.ordinal) ?? 0);
    case 'response_item':
      return readResponseItem(memory, payload, asNumber(record.ordinal) ?? 0);
    case 'compacted':
      return [{ kind: 'compaction', summary: asString(payload.message) ?? '', keptPrompts: keptPrompts(payload) }];
    default:
      return [];
  }
}

function moveTo(memory: Memory, cwd: unknown, branch?: string): EventBody[] {
  const folder = resolvePath('', asString(cwd) || memory.folder);
  if (folder === memory.folder && (!branch || branch === memory.branch)) return [];
  Object.assign(memory, { folder, branch });
  return [{ kind: 'place', folder, branch }];
}

function readMeta(memory: Memory, meta: JsonObject): EventBody[] {
  // An older fork opens with a copy of its parent's file, whose first record tells where the parent began.
  if (memory.forkedFrom !== undefined && meta.id === memory.forkedFrom) return [];
  memory.forkedFrom = asString(meta.forked_from_id);
  memory.paginated = meta.history_mode === 'paginated';
  const end = asNumber(asObject(meta.history_base).end_ordinal_exclusive);
  const place = moveTo(memory, meta.cwd, asString(asObject(meta.git).branch));
  return end === undefined ? place : [...revertTo(memory, end), ...place];
}

function readEvent(memory: Memory, event: JsonObject, ordinal: number): EventBody[] {
  switch (event.type) {
    case 'item_completed': {
      const item = asObject(event.item);
      // Legacy files have a plan only as an item.
      return memory.paginated || item.type === 'Plan' ? readItem(memory, item, ordinal) : [];
    }
    case 'task_started':
      return beginTurn(memory, event);
    case 'task_complete':
    case 'turn_aborted':
      return readTurnEnd(memory, event);
    case 'thread_rolled_back':
      return rollBack(memory, asNumber(event.num_turns) ?? 0);
    case 'thread_goal_updated':
      return readGoal(memory, asObject(event.goal));
    case 'user_message':
      return readPrompt(memory, asText(event.message), ordinal);
    case 'agent_message':
      return readReply(memory, asText(event.message));
    case 'exec_command_end':
      return event.source === 'user_shell' ? [] : readCommandItem(memory, { ...event, id: event.call_id });
    case 'patch_apply_end':
      return readFileChanges(memory, asText(event.call_id), event.success === true ? event.changes : undefined);
    case 'mcp_tool_call_end': {
      const { Ok: result, Err: message } = asObject(event.result);
      return readMcpEnd(memory, { ...asObject(event.invocation), id: event.call_id, result, error: { message } });
    }
    default:
      return [];
  }
}

function readItem(memory: Memory, item: JsonObject, ordinal: number): EventBody[] {
  switch (item.type) {
    case 'UserMessage':
      return readPrompt(memory, asText(item.content), ordinal);
    case 'AgentMessage':
      return readReply(memory, asText(item.content));
    case 'Plan':
      return readProposal(memory, asText(item.text));
    case 'CommandExecution':
      return readCommandItem(memory, item);
    case 'FileChange':
      return readFileChanges(memory, asText(item.id), item.status === 'completed' ? item.changes : undefined);
    case 'McpToolCall':
      return readMcpEnd(memory, item);
    default:
      return [];
  }
}

function readResponseItem(memory: Memory, item: JsonObject, ordinal: number): EventBody[] {
  switch (item.type) {
    case 'function_call':
    case 'custom_tool_call':
    case 'local_shell_call':
      return [...beginWork(memory), ...readCall(memory, item)];
    case 'function_call_output':
    case 'custom_tool_call_output':
      return item.call_id ? readCallOutput(memory, item) : readDelivery(memory, item, ordinal);
    case 'agent_message':
      return readAgentMessage(memory, item);
    case 'message': {
      // The client's own notices have this role too, so a person's words are never taken from here.
      const text = item.role === 'user' ? asText(item.content) : '';
      if (GOAL_CLEARED.test(text)) memory.goal = undefined;
      return [...readAgentNotice(memory, text), ...(memory.paginated ? [] : readUserShell(memory, text))];
    }
    default:
      return [];
  }
}
