// Reads a session once, and stops at each compaction to word the brief of that moment. It writes nothing.

import { type Brief, composeBrief } from '../brief/compose.ts';
import type { Context } from '../context.ts';
import { foldSettingsOf } from '../context.ts';
import { workTreeOf } from '../disk/project.ts';
import type { Source } from '../hosts/contract/transcripts.ts';
import type { Entry, Stamp } from '../record/entry.ts';
import type { SessionEvent } from '../record/events.ts';
import { Fold } from '../record/fold.ts';
import { conversationOf, type SessionRecord } from '../record/record.ts';
import type { SessionState } from '../record/session-state.ts';
import { stateOf } from '../record/state.ts';
import { catchUp } from '../session/catch-up.ts';
import { secretsOf } from '../session/secrets.ts';
import type { Session } from '../session/session.ts';
import { storeOf } from '../session/session.ts';
import { blankSituation } from '../situation/blank.ts';
import { keptOver } from '../situation/kept.ts';
import type { PastCompaction } from './tally.ts';

type CompactionEvent = Extract<SessionEvent, { kind: 'compaction' }>;

/** A copy that thinning may change, without what subagents did after `at`. */
function recordAt(record: SessionRecord, at: number): SessionRecord {
  return {
    ...record,
    conversations: [structuredClone({ ...conversationOf(record, undefined), memory: undefined })],
    entries: record.entries.map((entry) => ({ ...entry })),
    delegated: record.delegated.filter((entry) => entry.at <= at),
  };
}

/** Today's disk says nothing about that moment, so the files are taken to be as the transcript left them. */
function briefOf(state: SessionState, session: Session, context: Context): Brief {
  const root = workTreeOf(session.project, state.startFolder);
  const present = [...state.files.values()].filter(({ change }) => change !== 'deleted');
  const modifiedAt = new Map(present.map(({ path, changedAt = 0 }) => [path, changedAt]));
  const kept = keptOver(state.compactions.at(-1));
  const situation = { ...blankSituation(root, [], session, context), ...kept, state, modifiedAt };
  return composeBrief(situation, { occasion: 'compaction', number: state.compactions.length, subagent: false });
}

/** The words of the messages and steps that the host kept beside its summary. */
function tailOf({ entries }: SessionRecord, since = Number.POSITIVE_INFINITY): string[] {
  // What a message refers to is older than the message.
  const wordsOf = (entry: Entry): unknown[] => (entry.kind === 'user' ? [entry.text] : Object.values(entry));
  return entries.flatMap((entry) =>
    entry.at < since ? [] : wordsOf(entry).filter((field) => typeof field === 'string'),
  );
}

/** `past` has folded the compaction's events, and `event` is the first of them. */
function pastCompaction(past: Fold, event: CompactionEvent, session: Session, context: Context): PastCompaction {
  const settings = foldSettingsOf(context);
  const state = stateOf(past.record, settings);
  const { summary = '', keptSince } = state.compactions.at(-1) ?? {};
  const keptTexts = [...(event.keptPrompts ?? []).map(context.redact), ...tailOf(past.record, keptSince)];
  // A hook would have had only the thinned record.
  past.finish();
  return { at: event.at, state, summary, keptTexts, brief: briefOf(stateOf(past.record, settings), session, context) };
}

/** Returns how many lines could not be read. */
export async function replay(
  session: Session,
  sources: Source[],
  context: Context,
  visit: (compaction: PastCompaction) => void,
): Promise<number> {
  const settings = foldSettingsOf(context);
  const record = storeOf(session, context).newRecord('');
  conversationOf(record, undefined);
  // A compaction is visited at the event after it, which may still say what the host kept.
  let waiting: { past: Fold; event: CompactionEvent } | undefined;

  function visitWaiting(): void {
    if (waiting) visit(pastCompaction(waiting.past, waiting.event, session, context));
    waiting = undefined;
  }

  function observe(event: SessionEvent, { agentId }: Stamp): void {
    if (agentId !== undefined) return;
    if (event.kind !== 'keptTail') visitWaiting();
    if (event.kind === 'compaction') waiting = { past: new Fold(recordAt(record, event.at), settings), event };
    waiting?.past.add(event, conversationOf(waiting.past.record, undefined));
  }

  const transcripts = await session.host.transcripts();
  const isForgotten = context.store.project(session.project.id).forgottenEvents().has;
  const secrets = secretsOf(session, context);
  // Subagents come first, so that their work is at hand when the main conversation reaches a compaction.
  const ordered = sources.toSorted((a, b) => Number(!a.agentId) - Number(!b.agentId));
  catchUp(record, {
    ...settings,
    isForgotten,
    secrets,
    whole: true,
    observe,
    transcripts,
    sources: ordered,
    goOn: () => true,
  });
  visitWaiting();
  return record.skippedLines.unreadable + record.skippedLines.tooLong;
}
