import type { FoldSettings } from '../../record/calls.ts';
import type { JsonObject } from '../../text/json.ts';
import type { Environment } from './host.ts';
import type { ToolRequest } from './tool-request.ts';

export type TurnEnding = 'finished' | 'interrupted' | 'failed';

export type Moment =
  | { moment: 'start'; cause: 'new' | 'resume' | 'fork' }
  /** `leavesMarker`: no hook fires after this host's compaction, so the next `chance` must deliver the brief. */
  | { moment: 'beforeCompaction'; leavesMarker?: boolean }
  /** The agent has stopped. The transcript may not hold its `lastMessage` yet. */
  | { moment: 'turnEnd'; ending: TurnEnding; lastMessage?: string; error?: string }
  /** The last chance to take receipts from the session's `files`. Nobody hears the answer, and the host waits only `withinMs`. */
  | { moment: 'sessionEnd'; withinMs: number; files: string[] }
  /** A hook that can speak to the model. It does so only if a brief is due. `failed`: the compaction came to nothing. */
  | { moment: 'briefIfDue'; compactionWritten: boolean; failed?: boolean }
  /** Nothing is to be said: the hook runs only to pass on what is `newLogLines`. */
  | { moment: 'storeMessages' }
  /** `callId`: the host's id of the call, if it gives one. */
  | { moment: 'beforeTool'; tool: ToolRequest; callId?: string }
  /** `compactionWritten`: the transcript already holds this compaction. */
  | { moment: 'afterCompaction'; compactionWritten: boolean };

export type HookCall = Moment & {
  sessionId: string;
  /** Set inside a subagent. */
  agentId?: string;
  /** The main conversation's transcript, which need not exist. */
  transcriptPath?: string;
  /** Where the agent is now. */
  folder: string;
  /** Where the session started, if the host says. */
  startFolder?: string;
  /** For a host that writes its transcript in batches: the time of this call, up to which it may not have written yet. */
  calledAt?: number;
  /** For a host that keeps nothing of what a hook adds: calls with the same name get the same bytes again. */
  replayKey?: string;
  /** For a host that keeps no log: the records that ours, at `path`, still lacks. They are stored as they are. */
  newLogLines?: (path: string, settings: FoldSettings) => Promise<{ at: number }[]>;
};

export interface HookAnswer {
  /** Text for the model. */
  context?: string;
  /** One line for the user. */
  notice?: string;
  /** What was `newLogLines` is stored now, and need not be passed on again. */
  messagesStored?: boolean;
  /** Before a tool: the call must not run, and this tells the model why. */
  refusal?: string;
}

export interface HostHooks {
  /** Undefined asks for silence: the event is not ours, or another host is running this host's hooks. */
  decode(payload: JsonObject, env: Environment): HookCall | undefined;
  /** Exactly what goes to stdout. */
  encode(call: HookCall, answer: HookAnswer, payload: JsonObject): string;
}
