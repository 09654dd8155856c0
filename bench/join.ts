// Joins real Claude Code transcripts into one long session. Merely concatenated, they would read as rewinds and replays.
import { createHash } from 'node:crypto';
import { appendFileSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { summaryInMessage } from '../src/hosts/claude/summary.ts';
import { asText } from '../src/text/json.ts';

const LONGEST_PAUSE_MS = 60_000;
const LINKS = ['uuid', 'logicalParentUuid', 'leafUuid', 'sourceToolAssistantUUID'];

interface Joined {
  sessionId: string;
  folder: string;
  /** The time and the id of the last record so far. */
  at: number;
  last: string | null;
}

interface Totals {
  sessions: number;
  compactions: number;
  /** The last one. */
  summary?: string;
}

function recordsIn(text: string) {
  return text.split('\n').flatMap((line) => {
    try {
      return JSON.parse(line) ?? [];
    } catch {
      return [];
    }
  });
}

/** The session's records as if it had worked in `folder`. None if the file is not Claude Code's. */
function movedTo(folder: string, path: string) {
  const text = readFileSync(path, 'utf8');
  const cwd = recordsIn(text).find((record) => record.parentUuid !== undefined && record.cwd)?.cwd;
  if (!cwd) return [];
  const inJson = (name: string) => JSON.stringify(name).slice(1, -1);
  const pattern = inJson(cwd).replace(/\W/g, '\\$&');
  return recordsIn(text.replace(new RegExp(`${pattern}(?![\\w.-])`, 'g'), () => inJson(folder)));
}

function continueWith(joined: Joined, records, name: string): string {
  // A resumed session starts with copies of its predecessor's records, so ids are made anew for each file.
  const renamed = (uuid: string) =>
    createHash('md5')
      .update(`${name} ${uuid}`)
      .digest('hex')
      .replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  const known = new Set<string>();
  let [latest, text] = [0, ''];
  for (const record of records) {
    if (known.has(record.uuid)) continue;
    if (record.sessionId) record.sessionId = joined.sessionId;
    const time = Date.parse(record.timestamp);
    if (!Number.isNaN(time)) {
      joined.at += Math.min(Math.max(time - latest, 1), LONGEST_PAUSE_MS);
      latest = Math.max(latest, time);
      record.timestamp = new Date(joined.at).toISOString();
    }
    if (record.uuid) {
      // Only a compaction may start a new chain.
      const looseEnd = record.subtype === 'compact_boundary' ? null : joined.last;
      record.parentUuid = known.has(record.parentUuid) ? renamed(record.parentUuid) : looseEnd;
      known.add(record.uuid);
      joined.last = renamed(record.uuid);
    }
    for (const link of LINKS) if (record[link]) record[link] = renamed(record[link]);
    text += `${JSON.stringify(record)}\n`;
  }
  return text;
}

/** Appends every session below `source` to a builder's transcript, and leaves the builder ready to go on from there. */
export function joinSessions(source: string, { session, transcript }): Totals {
  const { sessionId, folder } = session;
  const joined: Joined = { sessionId, folder, at: Date.now() - 365 * 86_400_000, last: null };
  const names = readdirSync(source, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.jsonl') && !basename(name).startsWith('agent-'))
    .sort();
  const totals: Totals = { sessions: 0, compactions: 0 };
  for (const name of names) {
    const records = movedTo(folder, join(source, name));
    if (records.length === 0) continue;
    appendFileSync(transcript, continueWith(joined, records, name));
    totals.sessions++;
    totals.compactions += records.filter(({ subtype }) => subtype === 'compact_boundary').length;
    const summary = records.findLast(({ isCompactSummary }) => isCompactSummary)?.message.content;
    if (summary) totals.summary = summaryInMessage(asText(summary));
  }
  if (totals.sessions === 0) throw new Error(`${source} holds no transcript of Claude Code.`);
  session.now = joined.at + 1000;
  session.add({ type: 'system', subtype: 'turn_duration', parentUuid: joined.last });
  return totals;
}
