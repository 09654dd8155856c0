// Shells and subagents that go on in the background.

import type { EventBody } from '../../record/events.ts';
import type { CallResult } from '../../shell/effects.ts';
import { asNumber, type JsonObject } from '../../text/json.ts';
import { JOBS, remember } from '../shared/reader.ts';
import { wasKilled } from '../shared/results.ts';
import type { Job, Memory } from './memory.ts';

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

/** A shell is only marked as ended, because the client fetches its output right after the notice. */
export function noteEnd(memory: Memory, notice: JsonObject): EventBody[] {
  const job = memory.jobs.findLast(
    ({ id, callId }) => id === (notice.shellId ?? notice.agentId) || callId === notice.callId,
  );
  if (!job) return [];
  if (!notice.shellId) return [finish(memory, job, { output: '', exitCode: notice.status === 'failed' ? 1 : 0 })];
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
