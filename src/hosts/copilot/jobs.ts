// Shells, subagents, workflows and schedules that go on in the background.

import type { EventBody } from '../../record/events.ts';
import type { CallResult } from '../../shell/effects.ts';
import { asNumber, asText, type JsonObject } from '../../text/json.ts';
import { JOBS, remember } from '../shared/reader.ts';
import { wasKilled } from '../shared/results.ts';
import type { Job, Memory } from './memory.ts';

export const WORKFLOW_TOOL = 'run_dynamic_workflow';

export function startJob(memory: Memory, job: Job): EventBody {
  remember(memory.jobs, job, JOBS);
  return { kind: 'background', callId: job.callId, jobId: job.id };
}

export function endJob(memory: Memory, jobId: string | undefined, result: CallResult): EventBody[] {
  // The agent may use a shell's id again.
  const job = memory.jobs.findLast(({ id }) => id === jobId);
  return job ? [finish(memory, job, result)] : [];
}

function finish(memory: Memory, job: Job, result: CallResult): EventBody {
  memory.jobs = memory.jobs.filter((other) => other !== job);
  return { kind: 'result', callId: job.callId, ...result };
}

/** A subagent that only waits for its next message has no status. */
function endingOf(status: unknown = 'completed'): Omit<CallResult, 'output'> {
  if (status === 'completed') return { exitCode: 0 };
  return status === 'failed' || status === 'error' ? { exitCode: 1 } : { cutShort: true };
}

/** The client starts a schedule again when the session is resumed. */
export function startSchedule(memory: Memory, data: JsonObject): EventBody[] {
  const id = `schedule-${data.id}`;
  const purpose = asText(data.displayPrompt ?? data.prompt);
  remember(
    memory.jobs,
    { id, callId: id, detached: true, runsOnce: data.recurring === false && !data.selfPaced },
    JOBS,
  );
  return [
    { kind: 'subagent', callId: id, purpose, role: 'schedule' },
    { kind: 'background', callId: id, jobId: String(data.id) },
  ];
}

export function noteScheduleRun(memory: Memory, source: string): EventBody[] {
  const job = memory.jobs.find(({ id, runsOnce }) => runsOnce && id === source);
  return job ? [finish(memory, job, { output: '' })] : [];
}

/** A shell is only marked as ended, because the client fetches its output right after the notice. */
export function noteEnd(memory: Memory, notice: JsonObject): EventBody[] {
  const names = [notice.shellId, notice.agentId, notice.runId, notice.workflowName];
  const job = memory.jobs.findLast(({ id, callId }) => names.includes(id) || callId === notice.callId);
  if (!job) return [];
  if (!notice.shellId)
    return [finish(memory, job, { output: asText(notice.resultPreview), ...endingOf(notice.status) })];
  job.ended = { exitCode: asNumber(notice.exitCode) };
  return [];
}

export function endNotifiedJobs(memory: Memory): EventBody[] {
  return memory.jobs.flatMap((job) =>
    job.ended ? finish(memory, job, { output: '', ...job.ended, cutShort: wasKilled(job.ended.exitCode) }) : [],
  );
}

/** When the client stops, so do its jobs. */
export function endAttachedJobs(memory: Memory): EventBody[] {
  const notified = endNotifiedJobs(memory);
  const attached = memory.jobs.filter(({ detached }) => !detached);
  return [...notified, ...attached.map((job) => finish(memory, job, { output: '', cutShort: true }))];
}
