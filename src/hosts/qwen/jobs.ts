// Commands and subagents in the background.

import type { EventBody } from '../../record/events.ts';
import type { CallResult } from '../../shell/effects.ts';
import { resolvePath } from '../../text/paths.ts';
import { JOBS, remember, takeFrom } from '../shared/reader.ts';
import { wasKilled } from '../shared/results.ts';
import type { Memory } from './memory.ts';

const STARTED =
  /^(?:(?:Background shell|Monitor) started\.\s+id: |Background agent launched successfully\.\s+task_id: |Foreground command "[\s\S]*" (?:was moved to the|promoted to) background as )([\w-]+)/;

/** Undefined unless the call's output says that it goes on. */
export function startedJob(memory: Memory, callId: string, output: string): EventBody | undefined {
  const jobId = STARTED.exec(output)?.[1];
  if (!jobId) return undefined;
  remember(memory.jobs, { id: jobId, callId }, JOBS);
  const file = /^output file: (.+)/m.exec(output)?.[1];
  return { kind: 'background', callId, jobId, outputPath: file && resolvePath(memory.folder, file) };
}

export function endJob(memory: Memory, jobId: string | undefined, result: CallResult): EventBody[] {
  const job = takeFrom(memory.jobs, ({ id }) => id === jobId);
  return job ? [{ kind: 'result', callId: job.callId, ...result }] : [];
}

const ENTITIES: Record<string, string> = { lt: '<', gt: '>', quot: '"', apos: "'", amp: '&' };

function field(notice: string, tag: string): string | undefined {
  const escaped = new RegExp(`<${tag}(?: [^<>]*)?>([^<]*)</${tag}>`).exec(notice)?.[1];
  return escaped?.replace(/&(\w+);/g, (entity, name: string) => ENTITIES[name] ?? entity);
}

export function notifiedResults(memory: Memory, text: string): EventBody[] {
  return text.split('<task-notification>').flatMap((notice) => {
    const status = field(notice, 'status');
    // A monitor also notifies while it runs.
    if (status !== 'completed' && status !== 'failed' && status !== 'cancelled') return [];
    const stated = field(notice, 'exit-code');
    const exitCode = stated ? Number(stated) : status === 'failed' ? 1 : undefined;
    return endJob(memory, field(notice, 'task-id'), {
      output: field(notice, 'output-tail') ?? field(notice, 'result') ?? '',
      exitCode,
      cutShort: status === 'cancelled' || field(notice, 'signal') !== undefined || wasKilled(exitCode),
      truncated: notice.includes('<output-tail truncated="true"'),
    });
  });
}
