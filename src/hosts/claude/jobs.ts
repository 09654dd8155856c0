import type { EventBody } from '../../record/events.ts';
import type { CallResult } from '../../shell/effects.ts';
import { asNumber, asObject, asString, type JsonObject } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import { JOBS, remember } from '../shared/reader.ts';
import { wasKilled } from '../shared/results.ts';
import { tagged, unescaped } from './markup.ts';
import type { Call, Memory } from './memory.ts';
import { restingTeammates } from './senders.ts';

const EARLY_ENDS = 5;
const ENDINGS = new Set(['completed', 'failed', 'killed', 'stopped']);
const OUTPUT_TOOLS = new Set(['TaskOutput', 'BashOutput', 'AgentOutputTool']);
const STOP_TOOLS = new Set(['TaskStop', 'KillShell', 'KillBash']);

export function startJob(memory: Memory, callId: string, jobId: string, outputFile?: string): EventBody {
  remember(memory.jobs, { id: jobId, callId }, JOBS);
  return { kind: 'background', callId, jobId, outputPath: outputFile && resolvePath(memory.folder, outputFile) };
}

/** The result of a job that had ended by the time that its call returned. */
export function earlyResult(memory: Memory, jobId: string): EventBody | undefined {
  const end = memory.earlyEnds?.find(({ id }) => id === jobId);
  return end && endJob(memory, jobId, end.status, { output: '', exitCode: end.exitCode })[0];
}

export function startTeammate(memory: Memory, callId: string, name: string): EventBody {
  remember(memory.jobs, { id: name, callId, isTeammate: true }, JOBS);
  return { kind: 'background', callId, jobId: name };
}

export function teammateResults(memory: Memory, message: string): EventBody[] {
  return restingTeammates(message).flatMap((name) => endJob(memory, name, 'completed', { output: '' }));
}

/** The client's reminder of a job, which may have ended without a notification. */
export function remindedResults(memory: Memory, reminder: JsonObject): EventBody[] {
  const status = asString(reminder.status);
  // A job that ran to its end has a notification, with its report or exit code.
  return status === 'killed' ? endJob(memory, asString(reminder.taskId), status, { output: '' }) : [];
}

export function isNotification(text: string): boolean {
  return /^\s*(?:<system-reminder>\s*)?(?:\[SYSTEM NOTIFICATION[^<]{0,2000})?<(?:task|agent|bash)-notification>/.test(
    text,
  );
}

/** A notification is logged when it is queued and again when it is delivered. The first tells when the job ended. */
export function notifiedResults(memory: Memory, text: string): EventBody[] {
  return text.split(/^(?=<task-notification>)/m).flatMap((notice) => {
    const exitCode = /exit code (-?\d+)\)?$/.exec(tagged(notice, 'summary') ?? '')?.[1];
    const result = {
      output: unescaped(tagged(notice, 'result') ?? ''),
      exitCode: exitCode === undefined ? undefined : Number(exitCode),
    };
    const [id, status] = [tagged(notice, 'task-id'), tagged(notice, 'status')];
    if (id && status && memory.calls.length > 0 && !memory.jobs.some((job) => job.id === id)) {
      memory.earlyEnds ??= [];
      remember(memory.earlyEnds, { id, status, exitCode: result.exitCode }, EARLY_ENDS);
    }
    // One notice lists all the jobs that were lost when the client last exited.
    return [...notice.matchAll(/<(?:task|agent|shell)-id>([^<]+)</g)].flatMap(([, jobId]) =>
      // A call that is waiting for this job is about to bring its output as well.
      memory.calls.some((call) => call.jobId === jobId && OUTPUT_TOOLS.has(call.tool))
        ? []
        : endJob(memory, jobId, status, result),
    );
  });
}

/** The end of a job, as shown by a call that looked at it or stopped it. */
export function observedResults(memory: Memory, call: Call, details: JsonObject, text: string): EventBody[] {
  const stop = (jobId: string | undefined): EventBody[] => endJob(memory, jobId, 'killed', { output: '' });
  // An agent can be stopped by its name, and then only the result has its id.
  if (STOP_TOOLS.has(call.tool)) return [call.jobId, asString(details.task_id)].flatMap(stop);
  if (call.tool === 'TeamDelete' && details.success !== false)
    return memory.jobs.filter(({ isTeammate }) => isTeammate).flatMap(({ id }) => stop(id));
  if (!OUTPUT_TOOLS.has(call.tool)) return [];
  const task = asObject(details.task ?? details);
  const exitCode = tagged(text, 'exit_code');
  const streams = [tagged(text, 'stdout'), tagged(text, 'stderr')].filter(Boolean).join('\n');
  return endJob(memory, call.jobId, asString(task.status) ?? tagged(text, 'status'), {
    output: asString(task.output) ?? tagged(text, 'output') ?? streams,
    exitCode: asNumber(task.exitCode) ?? (exitCode ? asNumber(Number(exitCode)) : undefined),
  });
}

function endJob(
  memory: Memory,
  jobId: string | undefined,
  status: string | undefined,
  result: CallResult,
): EventBody[] {
  const job = memory.jobs.find(({ id }) => id === jobId);
  if (!job || !status || !ENDINGS.has(status)) return [];
  memory.jobs = memory.jobs.filter((other) => other !== job);
  const exitCode = result.exitCode ?? (status === 'failed' ? 1 : undefined);
  const cutShort = status === 'killed' || status === 'stopped' || wasKilled(exitCode);
  return [{ kind: 'result', callId: job.callId, output: result.output, exitCode, cutShort }];
}
