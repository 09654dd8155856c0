import * as v from 'valibot';
import { RecordSchema, type SessionRecord } from '../record/record.ts';
import { StoredFile } from './files.ts';
import { safeName, sessionsFolder } from './layout.ts';

export function recordFile(key: string, agentId?: string): StoredFile<SessionRecord> {
  const name = agentId === undefined ? 'record.json' : `record-${safeName(agentId)}.json`;
  return new StoredFile(sessionsFolder(key, name), RecordSchema, 'cache');
}

/** A line's worth of the record, so that a listing need not open it. */
export const SummarySchema = v.object({
  savedAt: v.number(),
  cutoff: v.number(),
  compactions: v.number(),
  request: v.optional(v.string()),
});
export type Summary = v.InferOutput<typeof SummarySchema>;

export function summaryFile(key: string): StoredFile<Summary> {
  return new StoredFile(sessionsFolder(key, 'summary.json'), SummarySchema, 'cache');
}
