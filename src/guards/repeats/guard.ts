import { code, timeOn } from '../../brief/notation.ts';
import type { Context } from '../../context.ts';
import { foldSettingsOf } from '../../context.ts';
import { git } from '../../disk/git/run.ts';
import type { ToolRequest } from '../../hosts/contract/tool-request.ts';
import { keptIdentity } from '../../record/calls.ts';
import { type Entry, type EntryOf, lastOfKind, ofKind } from '../../record/entry.ts';
import { timelineOf } from '../../record/state.ts';
import { locate } from '../../session/find.ts';
import { loadSession } from '../../session/load.ts';
import type { Session } from '../../session/session.ts';
import { sourcesOf } from '../../session/session.ts';
import type { Action, Identity } from '../../shell/effects.ts';
import { readCommand } from '../../shell/read-command.ts';
import { readMcpCall } from '../../shell/read-mcp.ts';
import type { GuardContext } from '../guard-context.ts';
import type { Refusal } from '../refusal.ts';
import { isSameAction } from './sameness.ts';

const HASH = /\b[0-9a-f]{7,40}\b/g;
const MOST_CITED = 50;

function actionsIn(request: ToolRequest, context: GuardContext): Action[] {
  if (request.kind === 'mcp') return readMcpCall(request, undefined);
  return request.kind === 'shell' ? readCommand(request, undefined, context.config.commands).actions : [];
}

/** A subagent can repeat what the session did, or what it did itself before a compaction of its own. */
async function* timelinesOf(named: Session, context: GuardContext): AsyncGenerator<Entry[]> {
  const session = await locate(named, context);
  for (const agentId of new Set([undefined, session.agentId])) {
    const agent = { ...session, agentId };
    if (agentId && (await sourcesOf(agent)).length === 0) return;
    yield timelineOf((await loadSession(agent, context)).record, foldSettingsOf(context));
  }
}

/** The last time that the action succeeded, unless that was since the last compaction: then the agent still knows. */
async function forgottenSuccess(identity: Identity, timeline: Entry[]): Promise<EntryOf<'action'> | undefined> {
  const boundary = timeline.findLastIndex(({ kind, agentId }) => kind === 'compaction' && agentId === undefined);
  if (boundary < 0) return undefined;
  const candidates = ofKind(timeline, 'action').filter(
    (past) => past.outcome === 'ok' && past.identity?.act === identity.act,
  );
  for (const past of candidates.reverse()) {
    const index = timeline.indexOf(past);
    const place = lastOfKind(
      timeline.slice(0, index).filter(({ at }) => at <= (past.identity?.at ?? 0)),
      'place',
    );
    if (await isSameAction(identity, past, place)) return index < boundary ? past : undefined;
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

export async function repeatRefusals(request: ToolRequest, context: GuardContext): Promise<Refusal[]> {
  const actions = actionsIn(request, context).flatMap(({ identity, command }) =>
    identity ? { identity: keptIdentity(identity, context.redact), command } : [],
  );
  if (!context.session || actions.length === 0) return [];
  const refusals = new Map<string, Refusal>();
  for await (const timeline of timelinesOf(context.session, context)) {
    for (const { identity, command } of actions) {
      const past = await forgottenSuccess(identity, timeline);
      if (!past || isOtherServer(request, command, past) || (await reportsNewWork(request, past, context))) continue;
      // Another compaction makes the agent forget the refusal too.
      const subject = JSON.stringify([
        past.callId,
        past.identity,
        context.session.agentId,
        ofKind(timeline, 'compaction').length,
      ]);
      if (context.isFirstTry(subject)) refusals.set(past.callId + past.receipt, refusalOf(past, context));
    }
  }
  return [...refusals.values()];
}

function refusalOf({ command, at, receipt, title, identity }: EntryOf<'action'>, { clock }: Context): Refusal {
  const result = [receipt, title && `"${title}"`].filter(Boolean).join(' ');
  const same = identity?.act === 'pull request' ? 'for the same branch' : 'on the same target';
  return {
    guard: 'repeats',
    what: `a repeat of ${code(command, 160)}`,
    reason:
      `It already succeeded ${same} at ${timeOn(clock, at, clock.now())}, before a compaction${result && `: ${result}`}. ` +
      'Look at that result, and update it if it needs a change. If a second one is really meant, make the same call again and it will run.',
  };
}
