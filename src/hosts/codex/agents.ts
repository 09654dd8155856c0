// Subagents as their parent sees them. Older releases know one by its thread's id, newer ones by a path like /root/reviewer.

import type { EventBody } from '../../record/events.ts';
import { asObject, asString, asText, type JsonObject, parseJson } from '../../text/json.ts';
import { JOBS, remember, takeFrom } from '../shared/reader.ts';
import type { Memory } from './memory.ts';

const NOTICE = '<subagent_notification>';

function isNamed(name: string, wanted: string): boolean {
  return name === wanted || name.endsWith(`/${wanted}`);
}

function startAgent(memory: Memory, callId: string, name: string): EventBody {
  remember(memory.agents, { name, callId }, JOBS);
  return { kind: 'background', callId, jobId: name };
}

export function readSpawned(memory: Memory, callId: string, output: string): EventBody[] {
  const spawned = asObject(parseJson(output));
  const name = asString(spawned.agent_id) ?? asString(spawned.task_name);
  return [name ? startAgent(memory, callId, name) : { kind: 'refused', callId }];
}

/** More work for a subagent that had finished. */
export function readFollowUp(memory: Memory, callId: string, target: string): EventBody[] {
  if (memory.agents.some(({ name }) => isNamed(name, target))) return [];
  return [
    { kind: 'subagent', callId, purpose: 'follow-up to an earlier subagent' },
    startAgent(memory, callId, target),
  ];
}

/** A status is `{ completed }`, `{ errored }`, or a word such as `running` or `shutdown`. */
export function endAgent(memory: Memory, target: string, status: unknown): EventBody[] {
  if (status === 'running' || status === 'pending_init') return [];
  const agent = takeFrom(memory.agents, ({ name }) => isNamed(name, target) || isNamed(target, name));
  if (!agent) return [];
  const { completed, errored } = asObject(status);
  const ending =
    completed === undefined && errored === undefined ? { cutShort: true } : { exitCode: Number(errored !== undefined) };
  return [{ kind: 'result', callId: agent.callId, output: asText(completed ?? errored), ...ending }];
}

/** The output of `wait_agent`. */
export function readStatuses(memory: Memory, output: string): EventBody[] {
  if (!output.startsWith('{"status":{')) return [];
  const statuses = Object.entries(asObject(asObject(parseJson(output)).status));
  return statuses.flatMap(([name, status]) => endAgent(memory, name, status));
}

export function readAgentNotice(memory: Memory, text: string): EventBody[] {
  if (!text.startsWith(NOTICE)) return [];
  const notice = asObject(parseJson(text.slice(NOTICE.length, text.lastIndexOf('</'))));
  return endAgent(memory, asText(notice.agent_path ?? notice.agent_id), notice.status);
}

export function readAgentMessage(memory: Memory, message: JsonObject): EventBody[] {
  const report = /^Message Type: FINAL_ANSWER\n.*?\nPayload:\n(.*)/s.exec(asText(message.content))?.[1];
  return report === undefined ? [] : endAgent(memory, asText(message.author), { completed: report });
}
