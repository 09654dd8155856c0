import { version } from '../../package.json';
import { fileSize } from '../disk/files.ts';
import { MAX_LINE_BYTES } from '../disk/json-lines.ts';
import { attempt, Failure } from '../failure.ts';
import type { Source } from '../hosts/contract/transcripts.ts';
import type { FoldSettings } from '../record/calls.ts';
import { emptyRecord, type SessionRecord } from '../record/record.ts';
import type { SessionState } from '../record/session-state.ts';
import { stateOf } from '../record/state.ts';
import { redactDeep } from '../record/wording.ts';
import { recordFile } from '../store/sessions.ts';
import { fingerprintOf, hashOf } from '../text/hash.ts';
import { count } from '../text/phrases.ts';
import { type CaughtUp, catchUp, type Reading } from './catch-up.ts';
import { cutoffOf, keyOf, type Run, type Session } from './session.ts';

/** The shares of a hook's time after which reading stops at the next chunk, and is broken off. */
const STOP_READING = 0.6;
const BREAK_OFF = 0.7;

export interface Loaded {
  session: Session;
  record: SessionRecord;
  state: SessionState;
  /** The texts that the agent saw in the part just read, by path. They are not redacted. */
  seen: Map<string, { fingerprint: string; text: string }>;
  /** How much of the transcript was read. Zero means that there is nothing to save. */
  newBytes: number;
  /** The stored record was of no use, or there was none. */
  rebuilt: boolean;
  /** Why the record may lack something. */
  gaps: string[];
}

export interface LoadOptions extends Pick<Reading, 'whole' | 'observe' | 'restart'> {
  onProgress?(bytes: number, total: number): void;
}

export function foldSettingsOf({ redact, config }: Run): FoldSettings {
  return { redact, commands: config.commands };
}

/** A subagent's own record is built from its file alone, as if that were the main conversation. */
export async function sourcesOf({ host, transcript, agentId }: Session): Promise<Source[]> {
  const sources = transcript ? (await host.transcripts()).sources(transcript) : [];
  if (agentId === undefined) return sources;
  return sources.flatMap((source) => (source.agentId === agentId ? { ...source, agentId: undefined } : []));
}

async function read(
  session: Session,
  record: SessionRecord,
  run: Run,
  options: LoadOptions,
  gaps: string[],
): Promise<CaughtUp> {
  const sources = await sourcesOf(session);
  gaps.push(...sources.flatMap(({ gap }) => gap ?? []));
  if (!sources.some(({ path, agentId }) => agentId === undefined && fileSize(path) > 0)) {
    throw new Failure(
      session.transcript ? `The transcript ${session.transcript} is missing or empty.` : 'The host gave no transcript.',
    );
  }
  const done = record.conversations.flatMap(({ files }) => files).reduce((sum, { offset }) => sum + offset, 0);
  const total = options.onProgress ? sources.reduce((sum, { path }) => sum + fileSize(path), 0) - done : 0;
  const goOn = (bytes: number): boolean => {
    options.onProgress?.(bytes, total);
    return run.deadline.used < STOP_READING;
  };
  const reading = { ...foldSettingsOf(run), ...options, transcripts: await session.host.transcripts(), sources, goOn };
  const result = run.deadline.run('Reading the transcript', () => catchUp(record, reading), BREAK_OFF);
  const { entries, skippedLines } = result.fold.record;
  if (entries.length === 0 && skippedLines.unreadable > 0)
    throw new Failure(`The transcript ${session.transcript} holds nothing readable.`);
  return result;
}

function skippedGaps({ skippedLines: { unreadable, tooLong } }: SessionRecord): string[] {
  return [
    unreadable && `${count(unreadable, 'line')} of the transcript could not be read.`,
    tooLong && `${count(tooLong, 'line')} of the transcript went over the limit of ${MAX_LINE_BYTES >> 20} MB.`,
  ].filter((gap) => gap !== 0);
}

/** The session's record, up to date. If the transcript cannot be read, the stored record stands in. */
export async function loadSession(session: Session, run: Run, options: LoadOptions = {}): Promise<Loaded> {
  const recipe = hashOf(JSON.stringify([version, run.config.secretPatterns, run.config.commands]));
  const cutoff = cutoffOf(session);
  const file = recordFile(keyOf(session), session.agentId);
  const stored = (): SessionRecord | undefined => {
    const record = file.read(run.problems);
    return record?.cutoff === cutoff ? record : undefined;
  };
  const gaps: string[] = [];
  const cached = options.whole || options.observe ? undefined : stored();
  const hadFacts = Boolean(cached?.entries.length);
  const start = cached?.recipe === recipe ? cached : emptyRecord(recipe, cutoff);
  let result = await attempt(gaps, () => read(session, start, run, options, gaps));
  if (result?.fold.record.entries.length === 0 && hadFacts) {
    gaps.push('The transcript no longer holds this session.');
    result = undefined;
  }
  if (result?.stopped) gaps.push('There was no time to read the transcript to its end, so the latest work is missing.');

  // Reading changes a record in place, so after a failure it is fetched again. It may be older than a secret pattern.
  const record = result?.fold.record ?? redactDeep(stored() ?? emptyRecord(recipe, cutoff), run.redact);
  const seen: Loaded['seen'] = new Map();
  for (const { entry, text } of result?.fold.seenTexts ?? []) {
    const { path } = entry;
    entry.fingerprint = fingerprintOf(text);
    seen.set(path, { fingerprint: entry.fingerprint, text });
  }
  gaps.push(...skippedGaps(record));
  run.problems.push(...gaps);
  return {
    session,
    record,
    state: stateOf(record, foldSettingsOf(run)),
    seen,
    newBytes: result?.bytes ?? 0,
    rebuilt: record !== cached,
    gaps,
  };
}
