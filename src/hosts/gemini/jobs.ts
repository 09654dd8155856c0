// Commands in the background, which the client knows by their process ids.

import type { EventBody } from '../../record/events.ts';
import type { CallResult } from '../../shell/effects.ts';
import { takeFrom } from '../shared/reader.ts';
import { wasKilled } from '../shared/results.ts';
import type { Memory } from './memory.ts';

const EXITED = /^\[PID (\d+)\] EXITED: `.*`(?: \(Exit Code: (-?\d+)\))?(?: \(Signal: (\w+)\))?$/s;
/** It says "successfully" whatever the exit status. */
const COMPLETED = /\[Background command completed [^\]]*?background-(\d+)\.log\]/g;

function endJob(memory: Memory, jobId: string | undefined, ending: Omit<CallResult, 'output'>): EventBody[] {
  const job = takeFrom(memory.jobs, (other) => other.jobId === jobId);
  return job ? [{ kind: 'result', callId: job.callId, output: '', truncated: true, ...ending }] : [];
}

/** The output of `list_background_processes`. */
export function readJobList(memory: Memory, list: string): EventBody[] {
  return list.split(/(?:^|\n)- (?=\[PID )/).flatMap((line) => {
    const [, jobId, stated, signal] = EXITED.exec(line) ?? [];
    const exitCode = stated && !signal ? Number(stated) : undefined;
    return endJob(memory, jobId, { exitCode, cutShort: Boolean(signal) || wasKilled(exitCode) });
  });
}

/** The client sends the notice of a job's end, and its output, as if the user had typed them while the agent worked. */
export function readSteering(memory: Memory, hint: string): EventBody[] {
  const notices = [...hint.matchAll(COMPLETED)];
  const text = hint.slice(0, notices[0]?.index).trim();
  const ends = notices.flatMap(([, jobId]) => endJob(memory, jobId, {}));
  if (text) return [...ends, { kind: 'user', form: 'queued', text }];
  if (memory.phase === 'working') return ends;
  memory.phase = 'working';
  return [...ends, { kind: 'wake', by: 'the end of a background job' }];
}
