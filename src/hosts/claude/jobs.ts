import type { EventBody } from '../../record/events.ts';
import type { CallResult } from '../../shell/effects.ts';
import { asNumber, asObject, asString, type JsonObject } from '../../text/json.ts';
import { resolvePath } from '../../text/paths.ts';
import { JOBS, remember } from '../shared/reader.ts';
import { wasKilled } from '../shared/results.ts';
import { tagged, unescaped } from './markup.ts';
import type { Call, Memory } from './memory.ts';

const ENDINGS = new Set(['completed', 'failed', 'killed', 'stopped']);
const OUTPUT_TOOLS = new Set(['TaskOutput', 'BashOutput', 'AgentOutputTool']);
const STOP_TOOLS = new Set(['TaskStop', 'KillShell', 'KillBash']);

export function startJob(memory: Memory, callId: string, jobId: string, outputFile?: string): EventBody {
  remember(memory.jobs, { id: jobId, callId }, JOBS);
  return { kind: 'background', callId, jobId, outputPath: outputFile && resolvePath(memory.folder, outputFile) };
}

/** A notification is logged when it is queued and again when it is delivered. The first tells when the job ended. */
export function notifiedResults(memory: Memory, text: string): EventBody[] {
  return text.split(/^(?=<task-notification>)/m).flatMap((notice) => {
    const jobId = tagged(notice, 'task-id') ?? tagged(notice, 'agent-id') ?? tagged(notice, 'shell-id');
    // A call that is waiting for this job is about to bring its output as well.
    if (memory.calls.some((call) => call.jobId === jobId && OUTPUT_TOOLS.has(call.tool))) return [];
    const exitCode = /exit code (-?\d+)\)?$/.exec(tagged(notice, 'summary') ?? '')?.[1];
    return endJob(memory, jobId, tagged(notice, 'status'), {
      output: unescaped(tagged(notice, 'result') ?? ''),
      exitCode: exitCode === undefined ? undefined : Number(exitCode),
    });
  });
}

/** The end of a job, as shown by a call that looked at it or stopped it. */
export function observedResults(memory: Memory, call: Call, details: JsonObject, text: string): EventBody[] {
  if (STOP_TOOLS.has(call.tool)) return endJob(memory, call.jobId, 'killed', { output: '' });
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
