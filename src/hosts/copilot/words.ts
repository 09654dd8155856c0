// Skills, schedules, autopilot and other agents write user messages too, and name themselves as the `source`.

import type { EventBody, Origin } from '../../record/events.ts';
import { asString, asText, type JsonObject } from '../../text/json.ts';
import { setPlanMode } from '../shared/reader.ts';
import { noteScheduleRun } from './jobs.ts';
import type { Memory } from './memory.ts';

/** The sources of requests, each with the heading that the client puts before the words. */
const ORIGINS: [source: RegExp, kind: Origin['kind'], heading: RegExp][] = [
  [/^autopilot-objective$/, 'goal', /^Autopilot objective:\s*/],
  [/^schedule-/, 'schedule', /^\[Scheduled prompt #\d+\]\s*/],
  [/^agent-/, 'thread', /^\[Message from .*\]\s*/],
];

function requestIn(source: string, text: string): { text: string; origin?: Origin } | undefined {
  // A command's message is the command as typed, or else words that the client wrote for it.
  if (source === 'user' || (source.startsWith('command-') && text.startsWith('/'))) return { text };
  const [, kind, heading = ''] = ORIGINS.find(([pattern]) => pattern.test(source)) ?? [];
  return kind && { text: text.replace(heading, ''), origin: { kind } };
}

export function readUser(memory: Memory, data: JsonObject): EventBody[] {
  const source = asString(data.source) ?? 'user';
  if (data.isAutopilotContinuation || source === 'autopilot') {
    memory.phase = 'working';
    // Autopilot goes on because the request is not met yet, so the reply before this was not the end.
    return [{ kind: 'turnGoesOn' }, { kind: 'wake', by: 'autopilot' }];
  }
  const request = requestIn(source, asText(data.content).trim());
  if (!request)
    return noteNotice(memory, source.startsWith('command-') ? 'a slash command' : 'a notice from Copilot CLI');
  if (!request.text) return [];
  const before = [
    ...noteScheduleRun(memory, source),
    ...(data.agentMode ? setPlanMode(memory, data.agentMode === 'plan') : []),
  ];
  memory.phase = 'working';
  if (data.delivery === 'steering') return [...before, { kind: 'user', form: 'queued', ...request }];
  return [{ kind: 'turn' }, ...before, { kind: 'user', form: 'prompt', ...request }];
}

/** A notice need not start a turn, so it counts only if the agent's next message finds the session idle. */
export function noteNotice(memory: Memory, by: string): EventBody[] {
  memory.notice = by;
  return [];
}

export function wakeEvents(memory: Memory): EventBody[] {
  const { notice, phase } = memory;
  memory.notice = undefined;
  return notice && phase === 'idle' ? [{ kind: 'wake', by: notice }] : [];
}
