import { code, timeOn } from '../../brief/notation.ts';
import type { Context } from '../../context.ts';
import { foldSettingsOf } from '../../context.ts';
import { git } from '../../disk/git/run.ts';
import type { ToolRequest } from '../../hosts/contract/tool-request.ts';
import { canBeWithdrawn, wasWithdrawn } from '../../progress/withdrawn.ts';
import { keptIdentity } from '../../record/calls.ts';
import { type Entry, type EntryOf, lastOfKind, ofKind } from '../../record/entry.ts';
import { isInherited } from '../../record/inheritance.ts';
import { timelineOf } from '../../record/state.ts';
import { locate } from '../../session/find.ts';
import { loadSession } from '../../session/load.ts';
import type { Session } from '../../session/session.ts';
import { shortIdOf, sourcesOf } from '../../session/session.ts';
import type { Action, Identity } from '../../shell/effects.ts';
import { readCommand } from '../../shell/read-command.ts';
import { readMcpCall } from '../../shell/read-mcp.ts';
import type { GuardContext } from '../guard-context.ts';
import type { Refusal } from '../refusal.ts';
import { deedsOfOthers } from './other-sessions.ts';
import { currentBranch, isSameAction } from './sameness.ts';

const HASH = /\b[0-9a-f]{7,40}\b/g;
const MOST_CITED = 50;
/** Sessions that mention one of these are read first, when an earlier action may have been undone. */
const WITHDRAWALS = [
  'gh pr close',
  'gh pr merge',
  'glab mr close',
  'glab mr merge',
  'gh issue delete',
  'gh release delete',
];

function actionsIn(request: ToolRequest, context: GuardContext): Action[] {
  if (request.kind === 'mcp') return readMcpCall(request, undefined);
  return request.kind === 'shell' ? readCommand(request, undefined, context.config.commands).actions : [];
}

/** Where an action may have been done before. */
interface Past {
  timeline: Entry[];
  /** Why the agent does not know of this entry. Undefined if it still does. */
  whyUnknown(entry: Entry): string | undefined;
}

function ownPast(timeline: Entry[]): Past {
  const boundary = timeline.findLastIndex(isOwnCompaction);
  const whyUnknown = (entry: Entry): string | undefined => {
    if (isInherited(entry)) return 'in a session that this one continues';
    return timeline.indexOf(entry) < boundary ? 'before a compaction' : undefined;
  };
  return { timeline, whyUnknown };
}

function isOwnCompaction(entry: Entry): boolean {
  return entry.kind === 'compaction' && entry.agentId === undefined && !isInherited(entry);
}

/** A subagent can repeat what the session did, or what it did itself before a compaction of its own. */
async function ownPastsOf(named: Session, context: GuardContext): Promise<Past[]> {
  const session = await locate(named, context);
  const pasts: Past[] = [];
  for (const agentId of new Set([undefined, session.agentId])) {
    const agent = { ...session, agentId };
    if (agentId && (await sourcesOf(agent)).length === 0) break;
    pasts.push(ownPast(timelineOf((await loadSession(agent, context)).record, foldSettingsOf(context))));
  }
  return pasts;
}

async function* otherPastsOf(session: Session, commands: string[], context: GuardContext): AsyncGenerator<Past> {
  for await (const [other, timeline] of deedsOfOthers(session, commands, context))
    yield { timeline, whyUnknown: () => `in another session (${other.host.title}, ${shortIdOf(other)})` };
}

async function lastSuccess(identity: Identity, timeline: Entry[]): Promise<EntryOf<'action'> | undefined> {
  const candidates = ofKind(timeline, 'action').filter(
    (past) => past.outcome === 'ok' && past.identity?.act === identity.act,
  );
  for (const past of candidates.reverse()) {
    const place = lastOfKind(
      timeline.slice(0, timeline.indexOf(past)).filter(({ at }) => at <= (past.identity?.at ?? 0)),
      'place',
    );
    if (await isSameAction(identity, past, place)) return past;
  }
  return undefined;
}

/** A comment that cites a commit made after the earlier comment cannot be a rewording of it. */
async function reportsNewWork(
  request: ToolRequest,
  past: EntryOf<'action'>,
  { folder }: GuardContext,
): Promise<boolean> {
  const cited = past.action === 'comment' && JSON.stringify(request).match(HASH)?.slice(0, MOST_CITED);
  const times = cited && (await git(folder, ['log', '--no-walk', '--ignore-missing', '--format=%ct', ...cited, '--']));
  return (times || '').split('\n').some((seconds) => Number(seconds) * 1000 > past.at);
}

/**
 * `tracker-eu-create-issue` may be the tool `eu-create-issue` of `tracker`. Where such a name is all that says which
 * tracker is meant, an earlier call counts only if it was to that very server and tool.
 */
function isOtherServer(request: ToolRequest, command: string, past: EntryOf<'action'>): boolean {
  return (
    request.kind === 'mcp' && Boolean(request.otherSplits?.length) && !request.input.repo && past.command !== command
  );
}

/** Whether what `done` made has been closed, merged or deleted since: by any session, or earlier in this very call. */
async function isGone(
  done: EntryOf<'action'>,
  { identity, before }: { identity: Identity; before: Action[] },
  pasts: Past[],
  session: Session,
  context: GuardContext,
): Promise<boolean> {
  if (!canBeWithdrawn(done)) return false;
  const acts = pasts.flatMap(({ timeline }) => ofKind(timeline, 'action'));
  for await (const [, deeds] of deedsOfOthers(session, WITHDRAWALS, context, done.at))
    acts.push(...ofKind(deeds, 'action').filter(({ at }) => at > done.at));
  const coming = before.map((action) => ({ ...action, outcome: 'ok' as const, at: Number.MAX_SAFE_INTEGER }));
  return wasWithdrawn(done, [...acts, ...coming], identity.name ?? (await currentBranch(identity)));
}

export async function repeatRefusals(request: ToolRequest, context: GuardContext): Promise<Refusal[]> {
  const all = actionsIn(request, context);
  const actions = all.flatMap(({ identity, command }, index) =>
    identity ? { identity: keptIdentity(identity, context.redact), command, before: all.slice(0, index) } : [],
  );
  const { session } = context;
  if (!session || actions.length === 0) return [];
  const own = await ownPastsOf(session, context);
  // Another compaction makes the agent forget the refusal too.
  const compactionsIn = ({ timeline }: Past): number => timeline.filter(isOwnCompaction).length;
  const refusals = new Map<string, Refusal>();
  const unmatched = new Set(actions);
  const compare = async (past: Past, wanted: typeof actions, compactions: number): Promise<void> => {
    for (const action of wanted) {
      const done = await lastSuccess(action.identity, past.timeline);
      if (!done || isOtherServer(request, action.command, done)) continue;
      const why = past.whyUnknown(done);
      if (why && (await isGone(done, action, [...new Set([past, ...own])], session, context))) continue;
      unmatched.delete(action);
      if (!why || (await reportsNewWork(request, done, context))) continue;
      const subject = JSON.stringify([done.callId, done.identity, session.agentId, compactions]);
      if (context.isFirstTry(subject))
        refusals.set(done.callId + done.receipt, refusalOf(action.command, done, why, context));
    }
  };
  for (const past of own) await compare(past, actions, compactionsIn(past));
  // An agent that has done it itself, and knows so, means to do it again whatever others did.
  const compactions = own.reduce((sum, past) => sum + compactionsIn(past), 0);
  const commands = [...unmatched].map(({ command }) => command);
  for await (const past of commands.length > 0 ? otherPastsOf(session, commands, context) : []) {
    await compare(past, [...unmatched], compactions);
    if (unmatched.size === 0) break;
  }
  return [...refusals.values()];
}

function refusalOf(
  attempted: string,
  { command, at, receipt, title, identity }: EntryOf<'action'>,
  why: string,
  { clock }: Context,
): Refusal {
  const result = [receipt, title && `"${title}"`].filter(Boolean).join(' ');
  const same = identity?.act === 'pull request' ? 'for the same branch' : 'on the same target';
  const how = command === attempted ? '' : ` as ${code(command, 160)}`;
  return {
    guard: 'repeats',
    what: `a repeat of ${code(attempted, 160)}`,
    reason:
      `It already succeeded${how} ${same} at ${timeOn(clock, at, clock.now())}, ${why}${result && `: ${result}`}. ` +
      'Look at that result, and update it if it needs a change. If a second one is really meant, make the same call again and it will run.',
  };
}
