// Reads one session's transcript into its record.

import type { Context } from '../context.ts';
import { foldSettingsOf, withOwnProblems } from '../context.ts';
import { fileSize } from '../disk/files.ts';
import { MAX_LINE_BYTES } from '../disk/json-lines.ts';
import type { Source } from '../hosts/contract/transcripts.ts';
import type { Fold } from '../record/fold.ts';
import type { SessionRecord } from '../record/record.ts';
import { restartOf } from '../record/record.ts';
import { stateOf } from '../record/state.ts';
import { redactDeep } from '../record/wording.ts';
import { BUILD_ID } from '../runtime/build-id.ts';
import { Deadline } from '../runtime/deadline.ts';
import { Failure, messageOf } from '../runtime/failure.ts';
import { fingerprintOf, hashOf } from '../text/hash.ts';
import { count } from '../text/phrases.ts';
import type { CatchUpOptions, CaughtUp } from './catch-up.ts';
import { catchUp, wasRewritten } from './catch-up.ts';
import type { LoadedSession, LoadOptions } from './load.ts';
import { lostUntil } from './lost-history.ts';
import { withMovedPaths } from './moved-paths.ts';
import { saveSession } from './save.ts';
import { secretsOf } from './secrets.ts';
import type { Session } from './session.ts';
import { keyOf, sourcesOf, storeOf } from './session.ts';

/** The shares of a hook's time after which reading stops at the next chunk, and is broken off. */
const STOP_READING = 0.6;
const BREAK_OFF = 0.7;
/** The share of a subagent's time that the main conversation may take. */
const MAIN_SHARE = 0.4;

export function isOutOfTime({ deadline }: Context): boolean {
  return deadline.used >= STOP_READING;
}

/** A hash of the build and the settings that make a session's record what it is. */
export function cacheKeyOf({ project }: Session, { config, store }: Context): string {
  const { version } = store.project(project.id).forgottenEvents();
  return hashOf(JSON.stringify([BUILD_ID, config.secretPatterns, config.commands, version]));
}

/** Throws if there is nothing to read. */
async function optionsFor(
  session: Session,
  record: SessionRecord,
  context: Context,
  options: LoadOptions,
): Promise<CatchUpOptions> {
  const sources = options.sources ?? (await sourcesOf(session));
  if (!sources.some(({ path, agentId }) => agentId === undefined && fileSize(path) > 0)) {
    const missing = session.transcript
      ? `The transcript ${session.transcript} is missing or empty.`
      : 'The host gave no transcript.';
    throw new Failure([...gapsIn(sources), missing].join(' '));
  }
  const done = record.conversations.flatMap(({ files }) => files).reduce((sum, { offset }) => sum + offset, 0);
  const total = options.onProgress ? sources.reduce((sum, { path }) => sum + fileSize(path), 0) - done : 0;
  const goOn = (bytes: number): boolean => {
    options.onProgress?.(bytes, total);
    return !isOutOfTime(context);
  };
  const transcripts = withMovedPaths(await session.host.transcripts(), session.project);
  return { ...foldSettingsOf(context), ...options, transcripts, sources, goOn };
}

function gapsIn(sources: Source[]): string[] {
  return sources.flatMap(({ gap }) => gap ?? []);
}

/** Throws rather than let a transcript with nothing in it replace a record that has something. */
function requireEntries({ entries, skippedLines }: SessionRecord, hadEntries: boolean, { transcript }: Session): void {
  if (entries.length > 0) return;
  if (skippedLines.unreadable > 0) throw new Failure(`The transcript ${transcript} holds nothing readable.`);
  if (hadEntries) throw new Failure('The transcript no longer holds this session.');
}

function skippedGaps({ skippedLines: { unreadable, tooLong } }: SessionRecord): string[] {
  return [
    unreadable && `${count(unreadable, 'line')} of the transcript could not be read.`,
    tooLong && `${count(tooLong, 'line')} of the transcript went over the limit of ${MAX_LINE_BYTES >> 20} MB.`,
  ].filter((gap) => gap !== 0);
}

/** Hashes only the texts that are left at the end of a reading, and notes each hash in its entry. */
function fingerprintSeenTexts(fold: Fold | undefined): LoadedSession['seen'] {
  const seen: LoadedSession['seen'] = new Map();
  for (const { entry, text } of fold?.seenTexts ?? []) {
    entry.fingerprint = fingerprintOf(text);
    seen.set(entry.path, { fingerprint: entry.fingerprint, text });
  }
  return seen;
}

/** A subagent is told secrets by the main conversation, in words that no longer show them to be secrets. */
async function learnFromMain(session: Session, context: Context): Promise<void> {
  if (session.agentId === undefined || context.secrets.has(keyOf(session))) return;
  const own = { ...withOwnProblems(context), deadline: new Deadline(context.deadline.remainingMs * MAIN_SHARE) };
  await saveSession(await loadAlone({ ...session, agentId: undefined }, own), own);
}

/**
 * The session's record, up to date. If the transcript cannot be read, the stored record stands in. From then on,
 * `context.redact` masks the session's secrets too.
 */
export async function loadRecord(
  session: Session,
  context: Context,
  options: LoadOptions,
): Promise<Omit<LoadedSession, 'state' | 'links'>> {
  const { config, deadline, problems } = context;
  await learnFromMain(session, context);
  const stored = storeOf(session, context);
  const forgotten = context.store.project(session.project.id).forgottenEvents();
  const cacheKey = cacheKeyOf(session, context);
  const storedRecord = (): SessionRecord | undefined => stored.record(cacheKey, session.agentId, problems);
  const cached = storedRecord();
  const secrets = secretsOf(session, context).recall(cached?.secrets ?? []);
  const secretsBefore = secrets.additions;
  const hadEntries = Boolean(cached?.entries.length);
  const goesOn = cached?.cacheKey === cacheKey && !options.whole && !options.observe;
  // What is kept may be older than a secret pattern.
  const restart = (from: SessionRecord): SessionRecord => ({
    ...redactDeep(restartOf(from), context.redact),
    cacheKey,
  });

  const gaps: string[] = [];
  let result: CaughtUp | undefined;
  try {
    const start = goesOn ? cached : restart(cached ?? stored.newRecord(cacheKey));
    const reading = { ...(await optionsFor(session, start, context, options)), isForgotten: forgotten.has, secrets };
    gaps.push(...gapsIn(reading.sources));
    const read = (): CaughtUp => {
      const caughtUp = catchUp(start, reading);
      const { record } = caughtUp.fold;
      requireEntries(record, hadEntries, session);
      const keptUntil = cached && record !== cached && wasRewritten(cached) && lostUntil(cached, record, session);
      if (!keptUntil) return caughtUp;
      gaps.push('The transcript has lost part of this session, so the earlier work is as it was last saved.');
      options.restart?.();
      return catchUp(restart({ ...cached, keptUntil }), reading);
    };
    // A user's pattern may never finish. One time limit round all the reading is far cheaper than one for each text.
    result = config.secretPatterns.length ? deadline.run('Reading the transcript', read, BREAK_OFF) : read();
  } catch (error) {
    gaps.push(messageOf(error));
  }
  if (result?.stopped) gaps.push('There was no time to read the transcript to its end, so the latest work is missing.');

  // Reading changes a record in place, so after a failure it is fetched again. It may be older than a secret pattern.
  const record = result?.fold.record ?? redactDeep(storedRecord() ?? stored.newRecord(cacheKey), context.redact);
  const seen = fingerprintSeenTexts(result?.fold);
  gaps.push(...skippedGaps(record));
  problems.add(...gaps);
  return {
    session,
    stored,
    record,
    seen,
    newBytes: result?.bytes ?? 0,
    rebuilt: record !== cached,
    isCurrent: result?.stopped === false,
    hasNewSecrets: secrets.additions > secretsBefore,
    gaps,
  };
}

/** The session without those that it continues. */
export async function loadAlone(session: Session, context: Context, options: LoadOptions = {}): Promise<LoadedSession> {
  const loaded = await loadRecord(session, context, options);
  return { ...loaded, links: [], state: stateOf(loaded.record, foldSettingsOf(context)) };
}
