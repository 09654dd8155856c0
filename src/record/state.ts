// Where a session stands, worked out from its record.
import { lastOfEach } from '../text/groups.ts';
import type { FoldSettings } from './calls.ts';
import { standingChecks, withJudgedChecks } from './checks.ts';
import { actionStates } from './commits.ts';
import { markEarlierBranches } from './earlier-branches.ts';
import { type Entry, type EntryOf, lastOfKind, ofKind } from './entry.ts';
import { fileStates } from './files.ts';
import { interleave, isInherited, withInheritance } from './inheritance.ts';
import { unfinishedEntries } from './interpret.ts';
import { outlivesRewind } from './kinds.ts';
import { learnedFrom } from './learning/learned.ts';
import { type OpenCall, type SessionRecord, wasUndone } from './record.ts';
import type { AgentStep, SessionState } from './session-state.ts';
import { MOST_CHANGED_FILES } from './thinning-rules.ts';
import { markUndoneEdits } from './undone-edits.ts';

/** Everything that the record holds and has inherited, in order, with calls that have no result yet. */
export function entriesOf(record: SessionRecord, settings: FoldSettings): Entry[] {
  const unfinished = record.conversations.flatMap((conversation) =>
    conversation.open
      .filter((call) => call.kind !== 'subagent')
      .flatMap((call) => unfinishedEntries(call, conversation, settings).map(({ entry }) => entry)),
  );
  // A host may log a subagent's calls in its parent's file as well.
  const ownCalls = new Set(ofKind(record.entries, 'action').map(({ callId }) => callId));
  const delegated = record.delegated.filter((entry) => entry.kind !== 'action' || !ownCalls.has(entry.callId));
  const others = [...delegated, ...unfinished].sort((a, b) => a.at - b.at);
  const timeline = interleave(
    record.entries,
    others.filter((entry) => outlivesRewind(entry) || !wasUndone(record.undone, entry)),
  );
  const own = timeline.map((entry) =>
    entry.kind === 'write' && wasUndone(record.undone, entry) ? { ...entry, rewound: true } : entry,
  );
  return withInheritance(own, record.inheritance);
}

/** The entries of the session's whole chain, with what each says of the checks among them. */
export function timelineOf(record: SessionRecord, settings: FoldSettings): Entry[] {
  return withJudgedChecks(entriesOf(record, settings));
}

/** What followed the user's last words. Two sessions of a chain may have run side by side, and only one heard them. */
function sinceUserIn(facts: Entry[]): Entry[] {
  const last = facts.findLastIndex(({ kind }) => kind === 'user');
  const isOwn = !isInherited(facts[last] ?? { turn: -1 });
  return facts.slice(last + 1).filter((entry) => !(isOwn && isInherited(entry)));
}

function todosOf(lists: EntryOf<'todos'>[]): SessionState['todos'] {
  const { items = [], at = 0 } = lists.at(-1) ?? {};
  const current = new Set(items.map(({ title }) => title));
  const earlier = lists.flatMap((list) =>
    list.items.filter(({ title, status }) => status === 'done' && !current.has(title)),
  );
  return { items, doneEarlier: lastOfEach(earlier, ({ title }) => title), updatedAt: at };
}

function isStep(entry: Entry): entry is AgentStep {
  return entry.kind === 'command' || entry.kind === 'read' || entry.kind === 'write';
}

function isWork(entry: Entry): boolean {
  return entry.kind === 'write' || (entry.kind === 'action' && entry.action === 'commit' && entry.outcome === 'ok');
}

/** A goal is meant to outlast its first turn. Any other request was answered when its turn ended. */
function afterRequestIn(sinceUser: Entry[], messages: EntryOf<'user'>[]): SessionState['afterRequest'] {
  const [end] = ofKind(sinceUser, 'turnEnd');
  if (!end || messages.findLast(({ form }) => form === 'prompt')?.origin?.kind === 'goal') return undefined;
  const later = sinceUser.slice(sinceUser.indexOf(end) + 1);
  const hasWorked = later.some(
    ({ kind }) => kind === 'wake' || kind === 'reply' || kind === 'read' || kind === 'write',
  );
  return hasWorked ? { end, by: lastOfKind(later, 'wake')?.by } : undefined;
}

/** A job that was started again, or whose checks have run again, was given up. */
function runningIn(record: SessionRecord, timeline: Entry[], latestChecks: EntryOf<'check'>[]): OpenCall[] {
  const open = (record.conversations[0]?.open ?? []).filter((call) => call.background || call.kind === 'subagent');
  const hasCheckIn = (checks: EntryOf<'check'>[], call: OpenCall): boolean =>
    checks.some(({ callId }) => callId === call.callId);
  const allChecks = ofKind(timeline, 'check');
  return lastOfEach(open, (call) => (call.kind === 'command' ? `${call.folder}\n${call.line}` : call.callId)).filter(
    (call) => hasCheckIn(latestChecks, call) || !hasCheckIn(allChecks, call),
  );
}

function lastSwitchIn(places: EntryOf<'place'>[]): number {
  const named = places.filter(({ branch }) => branch && branch !== 'HEAD');
  return named.findLast(({ branch }, index) => index > 0 && branch !== named[index - 1]?.branch)?.at ?? 0;
}

/** A compaction may come long after the work that it sums up. */
function lastTimeIn(timeline: Entry[]): number {
  const work = timeline.filter(({ kind }) => kind !== 'compaction' && kind !== 'conclusions');
  return (work.length ? work : timeline).reduce((newest, { at }) => Math.max(newest, at), 0);
}

export function stateOf(record: SessionRecord, settings: FoldSettings): SessionState {
  const timeline = timelineOf(record, settings);
  const own = timeline.filter((entry) => entry.agentId === undefined && !(entry.kind === 'write' && entry.rewound));
  const facts = own.filter(({ kind }) => kind !== 'place');
  const sinceUser = sinceUserIn(facts);
  // A host's mode and its compactions end with its session.
  const here = facts.filter((entry) => !isInherited(entry));
  const forgotten = record.forgotten + (record.inheritance?.forgotten ?? 0);
  const latest = sinceUser.findLast(
    ({ kind }) => kind === 'turnEnd' || kind === 'read' || kind === 'write' || kind === 'reply' || kind === 'wake',
  );
  const checks = standingChecks(ofKind(timeline, 'check'));
  const [files, actions] = [fileStates(timeline), actionStates(timeline)];
  markUndoneEdits(files, timeline, actions);
  markEarlierBranches(files, timeline);
  const lastWork = own.findLastIndex(isWork);
  return {
    lastAt: facts.length ? lastTimeIn(timeline) : undefined,
    startFolder: ofKind(own, 'place')[0]?.folder,
    place: lastOfKind(own, 'place'),
    workPlace: lastOfKind(own.slice(0, Math.max(0, lastWork)), 'place'),
    switchedAt: lastSwitchIn(ofKind(own, 'place')),
    messages: ofKind(own, 'user'),
    unanswered: ofKind(own, 'unanswered'),
    issues: ofKind(own, 'issue'),
    progress: latest?.kind !== 'turnEnd' ? 'under way' : latest.interrupted ? 'interrupted' : 'answered',
    endedSilently: lastOfKind(sinceUser, 'turnEnd')?.silent === true,
    afterRequest: afterRequestIn(sinceUser, ofKind(own, 'user')),
    reply: lastOfKind(sinceUser, 'reply'),
    steps: sinceUser.filter(isStep),
    conclusions: ofKind(own, 'conclusions'),
    edits: ofKind(timeline, 'write').map(({ at, turn }) => ({ at, turn })),
    files,
    filesThinned: forgotten > 0 && files.size >= MOST_CHANGED_FILES,
    discards: ofKind(timeline, 'undo').filter(({ how }) => how === 'restore' || how === 'clean'),
    unstashedAt: ofKind(timeline, 'undo').findLast(({ how }) => how === 'unstash')?.at ?? 0,
    checks,
    learned: learnedFrom(withInheritance(record.entries, record.inheritance)),
    actions,
    todos: todosOf(ofKind(own, 'todos')),
    running: runningIn(record, timeline, checks),
    subagents: ofKind(own, 'subagent'),
    plan: lastOfKind(own, 'plan'),
    planMode: lastOfKind(here, 'planMode')?.on ?? false,
    compactions: ofKind(here, 'compaction'),
    justCompacted: here.findLast(({ kind }) => kind !== 'turnEnd' && kind !== 'user')?.kind === 'compaction',
    forgotten,
  };
}
