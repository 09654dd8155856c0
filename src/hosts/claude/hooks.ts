// https://code.claude.com/docs/en/hooks

import { tailOf } from '../../disk/head-and-tail.ts';
import type { Environment } from '../../runtime/environment.ts';
import { asObject, asObjects, asString, asText, type JsonObject } from '../../text/json.ts';
import { isAtLeast } from '../../text/versions.ts';
import type { HookAnswer, HookCall, HostHooks, Moment } from '../contract/hooks.ts';
import { commonMoment, pidIn, reply, sessionIn } from '../shared/hooks.ts';
import { summaryInReply } from './summary.ts';
import { kindOfTool, toolRequest } from './tools.ts';

/** The earliest release seen to put `agent_id` in the compaction hooks of a subagent. */
const NAMES_SUBAGENTS_SINCE = '2.1.358';

const LAST_LINES_BYTES = 32 << 10;
/** Some releases end a SessionEnd hook after 1.5 seconds, whatever its timeout. */
const SESSION_END_MS = 1400;

export const hooks: HostHooks = { decode, encode, currentFolder };

function decode(payload: JsonObject, env: Environment): HookCall | undefined {
  const moment = momentOf(payload);
  const session = sessionIn(payload);
  if (!moment || !session || isFromAnotherHost(payload, env)) return undefined;
  // A summariser has an id of its own, which does not tell whose conversation it has read.
  const agentId = (moment.moment !== 'summarised' && asString(payload.agent_id)) || undefined;
  const { transcriptPath } = session;
  if (moment.moment.endsWith('Compaction') && !agentId && transcriptPath && awaitsUnnamedSubagent(transcriptPath))
    return undefined;
  const clientPid = pidIn(env.CLAUDE_PID);
  return { ...moment, ...session, agentId, startFolder: env.CLAUDE_PROJECT_DIR || undefined, clientPid };
}

function encode(call: HookCall, answer: HookAnswer): string {
  // Whatever PreCompact prints, even `{}`, is added to the summariser's instructions.
  return call.moment === 'beforeCompaction' ? '' : reply('SessionStart', answer);
}

function momentOf(payload: JsonObject): Moment | undefined {
  if (payload.hook_event_name === 'PreToolUse') {
    const tool = toolRequest(asText(payload.tool_name), asObject(payload.tool_input), asString(payload.cwd) ?? '');
    return { moment: 'beforeTool', tool, callId: asString(payload.tool_use_id) };
  }
  if (payload.hook_event_name === 'SessionEnd')
    return payload.agent_id ? undefined : { moment: 'sessionEnd', withinMs: SESSION_END_MS };
  // It replaces Stop after an API error, whose text is then the last message. An interrupted turn fires neither.
  if (payload.hook_event_name === 'StopFailure')
    return {
      moment: 'turnEnd',
      ending: 'failed',
      error: asString(payload.last_assistant_message) ?? asString(payload.error),
    };
  // The summariser runs as a subagent without a type. So do other side jobs, such as the one that suggests prompts.
  if (payload.hook_event_name === 'SubagentStop') {
    const summary = payload.agent_type === '' && summaryInReply(asText(payload.last_assistant_message));
    return summary ? { moment: 'summarised', summary } : undefined;
  }
  // The boundary and the summary reach the disk only after SessionStart has run.
  return commonMoment(payload, { compactionWritten: false });
}

/**
 * Other clients load these hooks too. Cursor gives its version, Copilot CLI, Gemini CLI and Qwen Code add a timestamp, and Codex
 * has rollout files or a null path. Variables can be inherited, so they count only when no transcript is named.
 */
function isFromAnotherHost(payload: JsonObject, env: Environment): boolean {
  const path = payload.transcript_path;
  if ('cursor_version' in payload || 'timestamp' in payload || path === null) return true;
  if (typeof path === 'string' && path) return /[\\/]rollout-[^\\/]*$/.test(path);
  return Boolean(env.COPILOT_CLI || env.CURSOR_VERSION || env.GEMINI_SESSION_ID);
}

/**
 * Older releases report a subagent's compaction as the parent's. A parent cannot compact while it waits for a
 * subagent, so an unanswered subagent call at the end of the transcript means that the subagent compacted.
 */
function awaitsUnnamedSubagent(path: string): boolean {
  const ownRecords = (bytes?: number): JsonObject[] =>
    tailOf(path, bytes).filter((record) => record.isSidechain === false);
  const version = asString((ownRecords(LAST_LINES_BYTES).at(-1) ?? ownRecords().at(-1))?.version) ?? '';
  if (isAtLeast(version, NAMES_SUBAGENTS_SINCE)) return false;
  const records = ownRecords();
  const answered = new Set<unknown>();
  let lastReply: unknown;
  for (const record of records.toReversed()) {
    if (record.type !== 'user' && record.type !== 'assistant') continue;
    const message = asObject(record.message);
    const blocks = asObjects(message.content);
    if (record.type === 'user') {
      if (!record.isMeta && !blocks.some((block) => block.type === 'tool_result')) return false;
      for (const block of blocks) answered.add(block.tool_use_id);
      continue;
    }
    lastReply ??= message.id;
    if (message.id !== lastReply) return false;
    if (blocks.some((block) => kindOfTool(asText(block.name)) === 'subagent' && !answered.has(block.id))) return true;
  }
  // The subagent's progress records may have pushed the call itself out of the part that was read.
  return !lastReply && answered.size === 0 && records.some((record) => asObject(record.data).type === 'agent_progress');
}

function currentFolder(transcript: string): string | undefined {
  const lastIn = (bytes?: number) => asString(tailOf(transcript, bytes).findLast(({ cwd }) => cwd)?.cwd);
  return lastIn(16 << 10) ?? lastIn();
}
