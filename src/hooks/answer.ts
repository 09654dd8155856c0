// What happens at each moment of a session, written once for all hosts.

import { Deadline } from '../deadline.ts';
import { attempt } from '../failure.ts';
import type { HookAnswer, HookCall } from '../hosts/contract/hooks.ts';
import type { Host } from '../hosts/contract/host.ts';
import { cutoffOf, keyOf, type Run, type Session, saveLabel, startRun } from '../session/session.ts';
import { noteRun } from '../store/activity.ts';
import { remove, writeText } from '../store/files.ts';
import { labelFile } from '../store/labels.ts';
import { noteRecent } from '../store/recent.ts';
import { isPruningDue, prune } from '../store/retention.ts';
import { type Said, saidAbout, saidPath } from '../store/said.ts';
import { keepProblems, sessionOfCall } from './call-session.ts';
import { atNewSession } from './new-session.ts';
import { atSessionEnd, takeRecentReceipts } from './receipts.ts';

type SessionCall = Exclude<HookCall, { moment: 'beforeTool' }>;

/** If the log cannot be extended there is no answer, since an old request would pass for the latest. */
async function logAndAnswer(call: SessionCall, session: Session, run: Run): Promise<HookAnswer> {
  if (!call.newLogLines) return answerWithCommands(call, session, run);
  await (await import('./own-log.ts')).extendLog(call.newLogLines, session, run);
  return { ...(await answerWithCommands(call, session, run)), messagesStored: true };
}

async function answerMoment(call: SessionCall, session: Session, run: Run): Promise<HookAnswer> {
  if (call.moment === 'sessionEnd') return atSessionEnd(session, run);
  if (call.moment === 'turnEnd') return (await import('./turn-end.ts')).atTurnEnd(call, session, run);
  if (call.moment === 'start' && call.cause !== 'resume') return atNewSession(call, session, run);
  if (call.moment === 'storeMessages') return (await import('./own-log.ts')).atSave(session, run);
  const { afterCompaction, atResume, beforeCompaction } = await import('./compaction.ts');
  if (call.moment === 'start') return atResume(call, session, run);
  return call.moment === 'beforeCompaction'
    ? beforeCompaction(call, session, run)
    : afterCompaction(call, session, run);
}

async function answerWithCommands(call: SessionCall, session: Session, run: Run): Promise<HookAnswer> {
  if (call.moment === 'start' && call.cause !== 'resume') await takeRecentReceipts(session, run);
  if (call.moment !== 'start' || run.config.start.length === 0) return answerMoment(call, session, run);
  const { withStartCommands } = await import('./start-commands.ts');
  return withStartCommands(call, session, run, (narrowed) => answerMoment(call, session, narrowed));
}

function keepSaid(session: Session, said: Said, cutoff: number): void {
  // Of twin hooks only one takes a handoff, and the other's shorter answer must not replace it.
  if ((saidAbout(keyOf(session), said.about)?.length ?? -1) >= said.text.length) return;
  const path = saidPath(keyOf(session));
  writeText(path, JSON.stringify(said), 'cache');
  // Its reader is too light to look at cut-offs, so a reset that came meanwhile is honoured here.
  if (cutoffOf(session) !== cutoff) remove(path);
}

export async function answer(host: Host, call: SessionCall, deadlineMs: number): Promise<HookAnswer> {
  const session = sessionOfCall(host, call);
  const run = await startRun(session.project, new Deadline(call.moment === 'sessionEnd' ? call.withinMs : deadlineMs));
  const { problems } = run;
  const cutoff = cutoffOf(session);
  await attempt(problems, () => {
    // A host may go on with a session in another file.
    if (call.moment === 'start' || !labelFile(keyOf(session)).read()) saveLabel(session);
    noteRun(host.name, keyOf(session));
    noteRecent(session.project.id, keyOf(session));
  });
  const result = (await attempt(problems, () => logAndAnswer(call, session, run))) ?? {};
  const { replayKey } = call;
  if (replayKey !== undefined)
    await attempt(problems, () => keepSaid(session, { about: replayKey, text: result.context ?? '' }, cutoff));
  if (call.moment === 'beforeCompaction' || isPruningDue()) await attempt(problems, () => prune(run.config.retention));
  if (problems.length === 0) return result;
  return { ...result, notice: `${result.notice ?? 'dogear:'} ${await keepProblems(session, problems)}` };
}
