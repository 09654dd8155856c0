import type { FoldSettings } from '../../record/calls.ts';
import type { Environment } from '../../runtime/environment.ts';
import type { JsonObject } from '../../text/json.ts';
import type { ToolRequest } from './tool-request.ts';

export type TurnEnding = 'finished' | 'interrupted' | 'failed';

/** What a hook was called for. hooks/moments.ts has a handler for each. */
export type Moment =
  /** `afterClear`: it replaces a session of the same client, which the host does not name. */
  | { moment: 'start'; cause: 'new' | 'fork'; afterClear?: boolean }
  | { moment: 'resume' }
  /** `leavesMarker`: Copilot CLI has no hook after a compaction, so a later `briefIfDue` must deliver the brief. */
  | { moment: 'beforeCompaction'; leavesMarker?: boolean; automatic?: boolean }
  /** A summariser has answered, and the compaction is about to end. Claude Code does not say whose it is. */
  | { moment: 'summarised'; summary: string }
  /** `compactionWritten`: the transcript is sure to hold this compaction already. `unawaited`: the agent may have gone on. */
  | { moment: 'afterCompaction'; compactionWritten: boolean; unawaited?: true }
  /** Copilot CLI: a prompt or a tool's result, which gets the brief if one is due. `failed`: the compaction came to nothing. */
  | { moment: 'briefIfDue'; failed: boolean }
  /** OpenCode: nothing is to be said, and the hook runs only to store the `newLogLines`. */
  | { moment: 'storeMessages' }
  /** The agent has stopped. The transcript may not hold its `lastMessage` yet. */
  | { moment: 'turnEnd'; ending: TurnEnding; lastMessage?: string; error?: string }
  /** The user has cleared or left the session. The host waits only `withinMs`. */
  | { moment: 'sessionEnd'; withinMs: number }
  /** `callId`: the host's id of the call, if it gives one. */
  | { moment: 'beforeTool'; tool: ToolRequest; callId?: string };

export type MomentName = Moment['moment'];

export type HookCall<Name extends MomentName = MomentName> = Extract<Moment, { moment: Name }> & {
  sessionId: string;
  /** Set inside a subagent. */
  agentId?: string;
  /** The main conversation's transcript, which need not exist. */
  transcriptPath?: string;
  /** Where the agent is now. */
  folder: string;
  /** Where the session started, if the host says. */
  startFolder?: string;
  /** Whether plan mode is on, for a host whose transcript shows a change only with the next message. */
  planMode?: boolean;
  /** The host's own process, if it says. */
  clientPid?: number;
  /** Copilot CLI writes its transcript in batches. This is the time of the call, up to which it may not have written yet. */
  calledAt?: number;
  /** The same for duplicate hooks and for no other call, if the host gives such a thing. */
  eventId?: string;
  /** Gemini CLI and OpenCode keep nothing that a hook adds. Calls with the same key get the same text again. */
  replayKey?: string;
  /** OpenCode keeps no transcript file. This gives the lines that dogear's own log, at `path`, still lacks. */
  newLogLines?: (path: string, settings: FoldSettings) => Promise<{ at: number }[]>;
};

export interface HookAnswer {
  /** Text for the model. */
  forAgent?: string;
  /** The summary that the brief in `forAgent` goes with, if that is known. */
  summary?: string;
  /** One line for the user. */
  notice?: string;
  /** The `newLogLines` are stored now, and need not be sent again. */
  messagesStored?: boolean;
  /** Before a tool: the call must not run, and this tells the model why. */
  refusal?: string;
}

/** One place for a hook's text, outside the conversation. A new text replaces the old, and a resume or a fork loses it. */
export interface Slot {
  /** The most that `encode` puts before a text. It comes out of the budget. */
  prefaceBytes: number;
  /** A text as `encode` will write it. */
  spelled(text: string): string;
  /** What a hook that has failed prints, so that an earlier text does not stay. */
  emptying(call: HookCall): string;
}

export interface HostHooks {
  slot?: Slot;
  /** Undefined asks for silence: the event is not ours, or another host is running this host's hooks. */
  decode(payload: JsonObject, env: Environment): HookCall | undefined;
  /** For a host that writes a session's end into its transcript: whether that is the last thing in it. */
  showsEnd?(transcript: string): boolean;
  /** For a host whose sessions can enter another work tree: the folder that this one is in now. */
  currentFolder?(transcript: string): string | undefined;
  /** Exactly what goes to stdout. */
  encode(call: HookCall, answer: HookAnswer, payload: JsonObject): string;
}
