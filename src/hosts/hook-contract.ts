import type { JsonObject } from '../text/json.ts';
import type { Environment } from './host.ts';

export type Moment =
  | { moment: 'start'; cause: 'new' | 'resume' | 'fork' }
  | { moment: 'beforeCompaction' }
  /** `logged`: the transcript already holds this compaction. */
  | { moment: 'afterCompaction'; logged: boolean };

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
};

export interface HookAnswer {
  /** Text for the model. */
  context?: string;
  /** One line for the user. */
  notice?: string;
}

export interface HostHooks {
  /** Undefined asks for silence: the event is not ours, or another host is running this host's hooks. */
  decode(payload: JsonObject, env: Environment): HookCall | undefined;
  /** Exactly what goes to stdout. */
  encode(call: HookCall, answer: HookAnswer): string;
}
