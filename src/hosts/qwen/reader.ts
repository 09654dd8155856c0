import type { EventBody, SessionEvent } from '../../record/events.ts';
import { asObject, asObjects, asString, asText, asTime, type JsonObject } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import type { TranscriptReader } from '../contract/transcripts.ts';
import { endTurn, readerFrom, setPlanMode, stamped } from '../shared/reader.ts';
import { endCall, startCall } from './calls.ts';
import { noteMessage, readCompaction } from './compaction.ts';
import { follow, readRewind } from './lineage.ts';
import { type Memory, MemorySchema } from './memory.ts';
import { resumeTurn, stopAfterCall } from './stops.ts';
import { failuresBeside, type HasFailed } from './telemetry.ts';
import { readGoal, readSlashCommand, readUser } from './words.ts';

export function reader(stored: unknown, path: string): TranscriptReader | undefined {
  const hasFailed = failuresBeside(path);
  return readerFrom(
    MemorySchema,
    stored,
    () => ({}),
    (memory, record) => read(memory, record, hasFailed),
  );
}

function read(memory: Memory, record: JsonObject, hasFailed: HasFailed): SessionEvent[] {
  if (!record.uuid) return [];
  memory.at = asTime(record.timestamp) ?? memory.at;
  const events = [...placeOf(memory, record), ...eventsOf(memory, record, hasFailed)];
  follow(memory, record);
  return stamped(events, memory.at);
}

function placeOf(memory: Memory, { type, cwd, gitBranch }: JsonObject): EventBody[] {
  const given = asString(cwd);
  // Some of the client's own records lack the branch.
  if (!given || (type === 'system' && memory.folder)) return [];
  const [folder, branch] = [given === memory.folder ? given : resolvePath('', given), asString(gitBranch)];
  if (folder === memory.folder && branch === memory.branch) return [];
  Object.assign(memory, { folder, branch });
  return [{ kind: 'place', folder, branch }];
}

function eventsOf(memory: Memory, record: JsonObject, hasFailed: HasFailed): EventBody[] {
  const parts = asObjects(asObject(record.message).parts);
  switch (record.type) {
    case 'user':
      noteMessage(memory, false, parts);
      return [
        ...readUser(memory, record, hasFailed),
        ...modeEvents(memory, asObject(record.executionContext).approvalMode),
      ];
    case 'assistant':
      return readAssistant(memory, parts);
    case 'tool_result':
      return readResults(memory, parts, asObject(record.toolCallResult));
    case 'system':
      return readSystem(memory, record, parts, hasFailed);
    default:
      return [];
  }
}

function readResults(memory: Memory, parts: JsonObject[], outcome: JsonObject): EventBody[] {
  const answers = parts.flatMap(({ functionResponse }) => (functionResponse ? [asObject(functionResponse)] : []));
  return answers.flatMap((answer) => [...endCall(memory, answer, outcome), ...stopAfterCall(memory, answer, outcome)]);
}

function modeEvents(memory: Memory, mode: unknown): EventBody[] {
  return typeof mode === 'string' ? setPlanMode(memory, mode === 'plan') : [];
}

function readAssistant(memory: Memory, parts: JsonObject[]): EventBody[] {
  const texts = parts.flatMap(({ text, thought }) => (thought ? [] : asText(text)));
  const text = texts.join('').trim();
  const calls = parts.flatMap(({ functionCall }) => (functionCall ? [asObject(functionCall)] : []));
  if (!text && calls.length === 0) return [];
  noteMessage(memory, true, parts);
  const batch = { open: calls.length, wasCancelled: false, allRefused: true };
  Object.assign(memory, { phase: 'working', commandAt: undefined, unheard: undefined, batch });
  const reply: EventBody[] = text ? [{ kind: 'reply', text }] : [];
  return [
    ...resumeTurn(memory),
    ...reply,
    ...(calls.length > 0 ? calls.flatMap((call) => startCall(memory, call)) : endTurn(memory, false)),
  ];
}

function readSystem(memory: Memory, record: JsonObject, parts: JsonObject[], hasFailed: HasFailed): EventBody[] {
  const payload = asObject(record.systemPayload);
  switch (record.subtype) {
    case 'chat_compression':
      return readCompaction(memory, payload);
    case 'rewind':
      return readRewind(memory, record);
    case 'slash_command':
      return readSlashCommand(memory, record, hasFailed);
    case 'goal_state':
      return readGoal(memory, payload);
    case 'permission_context_snapshot':
      return modeEvents(memory, asObject(parts[0]?.partMetadata)['qwen-code:permission-context']);
    default:
      return [];
  }
}
