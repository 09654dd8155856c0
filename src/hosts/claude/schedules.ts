// Prompts that the agent has asked to be sent later: by CronCreate, or by ScheduleWakeup, of which one waits at a time.

import type { EventBody } from '../../record/events.ts';
import { checksumOf } from '../../text/checksum.ts';
import { asNumber, asObjects, asString, asText, type JsonObject } from '../../text/json.ts';
import { JOBS, remember } from '../shared/reader.ts';
import type { Call, Memory, Schedule } from './memory.ts';

const WAKEUP = 'wakeup';

/** What a call schedules, if it does. `mark` is how its prompt is known when it comes. */
export function scheduleAskedFor(tool: string, input: JsonObject): { purpose: string; mark: string } | undefined {
  if (tool !== 'CronCreate' && (tool !== 'ScheduleWakeup' || input.stop)) return undefined;
  const prompt = asText(input.prompt);
  const when = tool === 'CronCreate' ? `${input.recurring === false ? 'once at ' : ''}${asText(input.cron)}` : 'once';
  return { purpose: `${asString(input.reason) ?? prompt} (${when})`, mark: markOf(prompt) };
}

function markOf(prompt: string): string {
  return checksumOf(prompt.trim());
}

export function startSchedule(memory: Memory, call: Call, mark: string, details: JsonObject): EventBody[] {
  const id = call.tool === 'CronCreate' ? asString(details.id) : details.scheduledFor ? WAKEUP : undefined;
  if (!id) return [{ kind: 'result', callId: call.id, output: '', cutShort: true }];
  const replaced = take(memory, (schedule) => schedule.id === id);
  const once = id === WAKEUP || details.recurring === false;
  const lifetime = asNumber(details.maxAgeMs);
  const until = once
    ? asNumber(details.scheduledFor ?? details.nextFireAt)
    : lifetime
      ? memory.at + lifetime
      : undefined;
  remember(memory.schedules, { id, callId: call.id, mark, once, until }, JOBS);
  return [
    ...replaced.map(({ callId }): EventBody => ({ kind: 'refused', callId })),
    { kind: 'background', callId: call.id, jobId: id },
  ];
}

/** The schedules that a call deleted, or showed to be gone. */
export function cancelledSchedules(memory: Memory, call: Call, details: JsonObject): EventBody[] {
  const isGone = ({ id }: Schedule): boolean => {
    if (id === WAKEUP) return call.tool === 'ScheduleWakeup' || details.endedLoopWakeup === true;
    if (call.tool === 'CronDelete') return id === call.jobId;
    return (
      call.tool === 'CronList' && Array.isArray(details.jobs) && !asObjects(details.jobs).some((job) => job.id === id)
    );
  };
  return take(memory, isGone).map(({ callId }) => ({ kind: 'result', callId, output: '', cutShort: true }));
}

/** Older releases mark a timer's prompt only as the client's own, so it is known by its words as well. */
export function isScheduled(memory: Memory, record: JsonObject, words: string): boolean {
  if (record.turnOrigin === 'scheduled' || record.scheduledTaskId !== undefined) return true;
  if (record.isMeta !== true) return false;
  return memory.timerFired === true || memory.schedules.some(({ mark }) => mark === markOf(words));
}

/** At the start of a turn: ends the schedules whose time is over, and a single one that has sent this prompt. */
export function spentSchedules(memory: Memory, firedPrompt?: string): EventBody[] {
  const fired = firedPrompt && markOf(firedPrompt);
  const hasFired = memory.schedules.find(({ once, mark }) => once && mark === fired);
  return take(memory, (schedule) => schedule === hasFired || (schedule.until ?? Infinity) <= memory.at).map(
    ({ callId }) => ({ kind: 'result', callId, output: '', exitCode: 0 }),
  );
}

function take(memory: Memory, fits: (schedule: Schedule) => boolean): Schedule[] {
  const taken = memory.schedules.filter(fits);
  memory.schedules = memory.schedules.filter((schedule) => !taken.includes(schedule));
  return taken;
}
