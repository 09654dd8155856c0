// What happens at each moment of a session, written once for all hosts.
import { Deadline } from '../deadline.ts';
import { attempt } from '../failure.ts';
import type { HookAnswer, HookCall } from '../hosts/hook-contract.ts';
import type { Host } from '../hosts/host.ts';
import { cutoffOf, keyOf, type Run, type Session, saveLabel, startRun } from '../session/session.ts';
import { noteRun, problemFile } from '../store/activity.ts';
import { remove, writeText } from '../store/files.ts';
import { labelFile } from '../store/labels.ts';
import { sessionKey } from '../store/layout.ts';
import { logPath } from '../store/logs.ts';
import { isPruningDue, prune } from '../store/retention.ts';
import { type Said, saidAbout, saidPath } from '../store/said.ts';
import { clip } from '../text/clip.ts';
import { oneLine } from '../text/printable.ts';
import { createRedactor } from '../text/redact.ts';
import { projectAt } from '../workspace/project.ts';
import { atNewSession } from './new-session.ts';

/** If the log cannot be extended there is no answer, since an old request would pass for the latest. */
async function logAndAnswer(call: HookCall, session: Session, run: Run): Promise<HookAnswer> {
  if (!call.unlogged) return answerWithCommands(call, session, run);
  await (await import('./own-log.ts')).extendLog(call.unlogged, session, run);
  return { ...(await answerWithCommands(call, session, run)), logged: true };
}

async function answerMoment(call: HookCall, session: Session, run: Run): Promise<HookAnswer> {
  if (call.moment === 'turnEnd') return (await import('./turn-end.ts')).atTurnEnd(call, session, run);
  if (call.moment === 'start' && call.cause !== 'resume') return atNewSession(call, session, run);
  if (call.moment === 'save') return (await import('./own-log.ts')).atSave(session, run);
  const { afterCompaction, atResume, beforeCompaction } = await import('./compaction.ts');
  if (call.moment === 'start') return atResume(call, session, run);
  return call.moment === 'beforeCompaction'
    ? beforeCompaction(call, session, run)
    : afterCompaction(call, session, run);
}

async function answerWithCommands(call: HookCall, session: Session, run: Run): Promise<HookAnswer> {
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

export async function answer(host: Host, call: HookCall, deadlineMs: number): Promise<HookAnswer> {
  // A session keeps the project that it began in, wherever the agent goes.
  const label = labelFile(sessionKey(host.name, call.sessionId)).read();
  const session: Session = {
    host,
    id: call.sessionId,
    agentId: call.agentId,
    transcript: call.unlogged
      ? logPath(sessionKey(host.name, call.sessionId))
      : (call.transcriptPath ?? label?.transcript),
    project: label?.project ?? projectAt(call.startFolder ?? call.folder),
  };
  const run = await startRun(session.project, new Deadline(deadlineMs));
  const { problems } = run;
  const cutoff = cutoffOf(session);
  await attempt(problems, () => {
    if (!label) saveLabel(session);
    noteRun(host.name, keyOf(session));
  });
  const result = (await attempt(problems, () => logAndAnswer(call, session, run))) ?? {};
  const { repeats } = call;
  if (repeats !== undefined)
    await attempt(problems, () => keepSaid(session, { about: repeats, text: result.context ?? '' }, cutoff));
  if (call.moment === 'beforeCompaction' || isPruningDue()) await attempt(problems, () => prune(run.config.retention));
  if (problems.length === 0) return result;

  // A project's own patterns may be the very thing that failed.
  const message = clip(oneLine(createRedactor([])([...new Set(problems)].slice(0, 5).join(' '))), 1000);
  await attempt([], () => problemFile({ key: keyOf(session) }).write({ at: Date.now(), message }));
  return { ...result, notice: `${result.notice ?? 'dogear:'} ${clip(message, 300)}` };
}
