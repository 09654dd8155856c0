// Reads a session once, and stops at each compaction to word the brief of that moment. It writes nothing.

import { composeBrief } from '../brief/compose.ts';
import type { Context } from '../context.ts';
import { foldSettingsOf } from '../context.ts';
import { workTreeOf } from '../disk/project.ts';
import type { Stamp } from '../record/entry.ts';
import type { SessionEvent } from '../record/events.ts';
import { Fold } from '../record/fold.ts';
import { conversationOf, type SessionRecord } from '../record/record.ts';
import type { SessionState } from '../record/session-state.ts';
import { stateOf } from '../record/state.ts';
import { catchUp } from '../session/catch-up.ts';
import { secretsOf } from '../session/secrets.ts';
import type { Session } from '../session/session.ts';
import { sourcesOf, storeOf } from '../session/session.ts';
import { blankSituation } from '../situation/blank.ts';
import type { PastCompaction } from './tally.ts';

/** A copy that thinning may change, without what subagents did after `at`. */
function recordAt(record: SessionRecord, at: number): SessionRecord {
  return {
    ...record,
    conversations: [{ ...conversationOf(record, undefined), memory: undefined }],
    entries: record.entries.map((entry) => ({ ...entry })),
    delegated: record.delegated.filter((entry) => entry.at <= at),
  };
}

/** Today's disk says nothing about that moment, so the files are taken to be as the transcript left them. */
function briefOf(state: SessionState, session: Session, context: Context): string {
  const root = workTreeOf(session.project, state.startFolder);
  const present = [...state.files.values()].filter(({ change }) => change !== 'deleted');
  const modifiedAt = new Map(present.map(({ path, changedAt = 0 }) => [path, changedAt]));
  const situation = { ...blankSituation(root, [], session, context), state, modifiedAt };
  return composeBrief(situation, { occasion: 'compaction', number: state.compactions.length, subagent: false }).text;
}

/** Returns how many lines could not be read. */
export async function replay(
  session: Session,
  context: Context,
  visit: (compaction: PastCompaction) => void,
): Promise<number> {
  const settings = foldSettingsOf(context);
  const record = storeOf(session, context).newRecord('');
  conversationOf(record, undefined);

  function observe(event: SessionEvent, { agentId }: Stamp): void {
    if (event.kind !== 'compaction' || agentId !== undefined) return;
    const past = new Fold(recordAt(record, event.at), settings);
    past.add(event, conversationOf(past.record, undefined));
    const state = stateOf(past.record, settings);
    // A hook would have had only the thinned record.
    past.finish();
    const brief = briefOf(stateOf(past.record, settings), session, context);
    visit({
      state,
      brief,
      summary: context.redact(event.summary),
      keptPrompts: event.keptPrompts?.map(context.redact) ?? [],
    });
  }

  // Subagents come first, so that their work is at hand when the main conversation reaches a compaction.
  const sources = (await sourcesOf(session)).toSorted((a, b) => Number(!a.agentId) - Number(!b.agentId));
  const transcripts = await session.host.transcripts();
  const isForgotten = context.store.project(session.project.id).forgottenEvents().has;
  const secrets = secretsOf(session, context);
  catchUp(record, { ...settings, isForgotten, secrets, whole: true, observe, transcripts, sources, goOn: () => true });
  return record.skippedLines.unreadable + record.skippedLines.tooLong;
}
