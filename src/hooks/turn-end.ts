// Writes the report and tells the user's commands. The answer holds no text for the agent, so the agent is never sent on.

import { setTimeout as delay } from 'node:timers/promises';
import type { Context } from '../context.ts';
import { withOwnProblems } from '../context.ts';
import type { HookAnswer, HookCall } from '../hosts/contract/hooks.ts';
import { keptMessage, keptReply } from '../record/wording.ts';
import { copyReport } from '../report/copy.ts';
import { headlineOf } from '../report/headline.ts';
import { reportMarkdown } from '../report/markdown.ts';
import { withPlansOfLeftBranch } from '../report/other-branch.ts';
import { reportOf } from '../report/report.ts';
import { chainOf } from '../session/chain.ts';
import { locate } from '../session/find.ts';
import { type LoadedSession, loadSession } from '../session/load.ts';
import { saveSession } from '../session/save.ts';
import type { Session } from '../session/session.ts';
import { gatherSituation } from '../situation/gather.ts';
import { hashOf } from '../text/hash.ts';
import { isInsideUserCommand, runUserCommand } from '../user-commands/run.ts';
import { applyingIn } from '../user-commands/scope.ts';
import { claim } from './duplicates.ts';

/** Claude Code and Copilot CLI may write the transcript up to 100 ms after they have called the hook. */
const LAG_MS = 150;
const MOST_WAITS = 5;

/** Waits until the transcript shows the turn's last message, or once if the host named none. */
async function loadWholeTurn(
  { lastMessage }: HookCall<'turnEnd'>,
  session: Session,
  context: Context,
): Promise<LoadedSession> {
  for (let waits = 0; ; waits++) {
    const trial = withOwnProblems(context);
    const loaded = await loadSession(await locate(session, context), trial);
    await saveSession(loaded, trial);
    const awaited = lastMessage && keptReply(lastMessage, context.redact).text;
    const isWhole = awaited ? loaded.state.reply?.text === awaited : waits > 0;
    // Without a store, each try reads the transcript from its start.
    if (isWhole || waits === MOST_WAITS || context.deadline.used > 0.2) {
      context.problems.add(...trial.problems.all);
      return loaded;
    }
    await delay(LAG_MS);
  }
}

export async function atTurnEnd(call: HookCall<'turnEnd'>, session: Session, context: Context): Promise<HookAnswer> {
  const steps = applyingIn(call.folder, context.config.finish);
  if (steps.length === 0 || call.agentId !== undefined || isInsideUserCommand(context)) return {};
  const loaded = await loadWholeTurn(call, session, context);
  // Duplicate hooks may find the lagging transcript at different lengths, so the turn is claimed and not the position.
  const moment = `turnEnd-${loaded.record.turn}-${call.ending}-${hashOf(call.lastMessage ?? '')}`;
  if (!(await claim(moment, session, context))) return {};

  const situation = await gatherSituation(loaded, context, call.folder);
  const [lastMessage, error] = [call.lastMessage, call.error].map((text) => text && keptMessage(text, context.redact));
  const report = reportOf(await withPlansOfLeftBranch(situation, context), chainOf(session, context, loaded.links), {
    ending: call.ending,
    error,
  });
  const markdown = reportMarkdown(report);
  const reportPath = await context.problems.attempt(() => loaded.stored.saveReport(markdown));
  for (const { report: path } of steps) {
    if (typeof path === 'string') await context.problems.attempt(() => copyReport(situation.root, path, markdown));
  }

  const input = {
    event: 'finish',
    ending: call.ending,
    host: session.host.name,
    session: session.id,
    project: situation.root,
    headline: headlineOf(report),
    lastMessage: lastMessage || situation.state.reply?.text,
    reportPath,
    markdown,
    report,
  };
  const commands = steps.flatMap(({ command, seconds }) => (command ? { command, seconds } : []));
  await Promise.all(commands.map((command) => runUserCommand(command, situation.root, input, context)));
  return {};
}
