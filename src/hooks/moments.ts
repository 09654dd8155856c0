// Which code answers each moment, for all hosts. This file and its imports are the gate tier, which every hook loads.

import { existsSync } from 'node:fs';
import { loadConfig } from '../config/load.ts';
import { rootAt } from '../disk/project.ts';
import { concernsOf } from '../guards/concerns.ts';
import type { HookAnswer, HookCall, MomentName } from '../hosts/contract/hooks.ts';
import { messageOf } from '../runtime/failure.ts';
import { namesGoneClient } from '../store/gone-client.ts';
import { sessionKey, sessionPaths, storeHome } from '../store/layout.ts';
import { replayedText } from '../store/replay.ts';
import type { Gate, Handler, HookProcess, SessionHandler } from './handler.ts';

const startTier = () => import('./start-tier.ts');
const fullTier = () => import('./full-tier.ts');

const HANDLERS: { [Name in MomentName]: Handler<Name> } = {
  start: inSession(async () => (await startTier()).atStart),
  resume: inSession(async () => (await fullTier()).atResume),
  beforeCompaction: inSession(async () => (await fullTier()).beforeCompaction),
  summarised: async (call, hook) => (await startTier()).keepSummary(call, hook),
  afterCompaction: inSession<'afterCompaction'>(async () => (await fullTier()).afterCompaction),
  briefIfDue: inSession(async () => (await fullTier()).briefIfDue, silenceUnlessDue),
  storeMessages: inSession(async () => (await fullTier()).catchUpRecord),
  turnEnd: inSession(async () => (await fullTier()).atTurnEnd),
  sessionEnd: async (call, hook) => (await startTier()).atSessionEnd(call, hook),
  beforeTool,
};

export function handlerOf<Name extends MomentName>(moment: Name): Handler<Name> {
  return HANDLERS[moment];
}

/** Adds what all the hooks of a session share: its context before the handler, and the store's upkeep after it. */
function inSession<Name extends MomentName>(load: () => Promise<SessionHandler<Name>>, gate?: Gate): Handler<Name> {
  return async (call, hook) => {
    const replayed = replayedAnswer(call, hook);
    // Gemini CLI has no hook for a resume. Its first request then comes from another process.
    if (replayed && namesGoneClient(pathsOf(call, hook).presence)) await (await startTier()).beginHook(call, hook);
    const known = replayed ?? gate?.(call, hook);
    if (known) return known;
    const { beginHook, storeNewMessages, endHook } = await startTier();
    const { session, context } = await beginHook(call, hook);
    let answer: HookAnswer = {};
    try {
      // If the messages cannot be stored there is no answer, since an old request would pass for the latest.
      const messagesStored = await storeNewMessages(call, session, context);
      answer = { ...(await (await load())(call, session, context)), messagesStored };
    } catch (error) {
      context.problems.add(messageOf(error));
    }
    return endHook(call, session, context, answer);
  };
}

function pathsOf({ sessionId }: HookCall, { host, env }: HookProcess): ReturnType<typeof sessionPaths> {
  return sessionPaths(storeHome(env), sessionKey(host.name, sessionId));
}

/** Gemini CLI and OpenCode ask before every request, and get again the text that they got the first time. */
function replayedAnswer(call: HookCall, hook: HookProcess): HookAnswer | undefined {
  const text = call.replayKey === undefined ? undefined : replayedText(pathsOf(call, hook).replay, call.replayKey);
  return text === undefined ? undefined : { forAgent: text || undefined };
}

/** Copilot CLI asks with every prompt and tool result. */
function silenceUnlessDue(call: HookCall, hook: HookProcess): HookAnswer | undefined {
  return existsSync(pathsOf(call, hook).dueMarker) ? undefined : {};
}

/** With guards on, this runs before every tool call. Most calls concern no guard, and end here. */
async function beforeTool(call: HookCall<'beforeTool'>, hook: HookProcess): Promise<HookAnswer> {
  try {
    const root = rootAt(call.startFolder ?? call.folder);
    const { config, mistakes } = await loadConfig(root, hook.env);
    if (mistakes.length === 0 && !concernsOf(call.tool, config.guards)) return {};
    return await (await fullTier()).enforceGuards(call, hook, root);
  } catch (error) {
    (await startTier()).reportHookFailure(hook.host.name, error, hook);
    return { notice: 'dogear: the guards failed, so this call was not checked. `dogear doctor` gives the cause.' };
  }
}
