// What happens before and after the handler of every hook of a session.

import type { Context } from '../context.ts';
import { createContext } from '../context.ts';
import { fileStats } from '../disk/files.ts';
import { projectAt } from '../disk/project.ts';
import type { HookAnswer, HookCall } from '../hosts/contract/hooks.ts';
import { Deadline } from '../runtime/deadline.ts';
import { Problems } from '../runtime/problems.ts';
import { whileLearningSecrets } from '../session/secrets.ts';
import type { Session } from '../session/session.ts';
import { labelOf, storeOf } from '../session/session.ts';
import { noteHookRun } from '../store/activity.ts';
import { sessionKey, sessionPaths, storeHome } from '../store/layout.ts';
import { followMove } from '../store/moves/follow-move.ts';
import { notePlace } from '../store/moves/places.ts';
import { isPruningDue, prune } from '../store/retention.ts';
import { Store } from '../store/store.ts';
import { reportProblems } from './failures.ts';
import type { HookProcess } from './handler.ts';
import { HOOK_LIMIT_MS } from './handler.ts';
import { noteOpen } from './opening.ts';

/** Work stops this long before the hook's limit, which leaves time to say so. */
const MARGIN_MS = 1500;

interface OpenedHook {
  session: Session;
  context: Context;
}

/** `configRoot` is the work tree whose configuration applies, if that is not the one in which the session began. */
export async function openHook(
  call: HookCall,
  { host, env, clock }: HookProcess,
  limitMs: number,
  configRoot?: string,
): Promise<OpenedHook> {
  const store = new Store(storeHome(env), clock);
  const key = sessionKey(host.name, call.sessionId);
  // A session keeps the project that it began in, wherever the agent goes.
  const label = store.label(key);
  const session: Session = {
    host,
    id: call.sessionId,
    agentId: call.agentId,
    transcript: call.newLogLines ? sessionPaths(store.home, key).log() : (call.transcriptPath ?? label?.transcript),
    project: label?.project ?? projectAt(call.startFolder ?? call.folder),
  };
  const project = { ...session.project, root: configRoot ?? session.project.root };
  const [deadline, problems] = [new Deadline(limitMs, 0), new Problems()];
  return {
    session,
    context: await createContext({ folder: call.folder, env, clock, store, project, deadline, problems }),
  };
}

/** Opens the hook, and notes in the store that it ran. */
export async function beginHook(call: HookCall, hook: HookProcess): Promise<OpenedHook> {
  // First, since the label of a session that is resumed after a move still names the old folder.
  const here = projectAt(call.startFolder ?? call.folder);
  const isNoted = await followMove(new Store(storeHome(hook.env), hook.clock), here);
  const { session, context } = await openHook(call, hook, HOOK_LIMIT_MS - MARGIN_MS);
  const { store } = context;
  await context.problems.attempt(() => {
    const stored = storeOf(session, context);
    // Codex may go on with a session in another file. A path with no file at it must not replace one that is known.
    if (fileStats(session.transcript ?? '') || !store.label(stored.key)) stored.saveLabel(labelOf(session));
    noteOpen(call, session, context);
    noteHookRun(store, session.host.name, stored.key);
    store.project(session.project.id).addRecentSession(stored.key);
    if (!isNoted) notePlace(store, here);
  });
  return { session, context };
}

/** OpenCode keeps no transcript file, so its messages go into a log in the store. Undefined for any other host. */
export async function storeNewMessages(
  { newLogLines }: HookCall,
  session: Session,
  context: Context,
): Promise<true | undefined> {
  if (!newLogLines) return undefined;
  const stored = storeOf(session, context);
  const path = stored.paths.log(session.agentId);
  const lines = await whileLearningSecrets(session, context, (settings) => newLogLines(path, settings));
  stored.appendToLog(lines, session.agentId);
  return true;
}

/** Keeps the answer if the host will ask for it again, prunes the store once a day, and adds the problems to the notice. */
export async function endHook(
  { replayKey }: HookCall,
  session: Session,
  context: Context,
  answer: HookAnswer,
): Promise<HookAnswer> {
  const { store, config, problems } = context;
  if (replayKey !== undefined)
    await problems.attempt(() =>
      storeOf(session, context).saveReplay({ about: replayKey, text: answer.forAgent ?? '' }),
    );
  if (isPruningDue(store)) await problems.attempt(() => prune(store, config.retention));
  if (problems.all.length === 0) return answer;
  return { ...answer, notice: `${answer.notice ?? 'dogear:'} ${await reportProblems(problems.all, session, context)}` };
}
