// The part of pi's interface for extensions that ours uses.
import type { JsonObject } from '../../../text/json.ts';

export interface PiContext {
  cwd: string;
  mode: string;
  /** While the agent works. Esc aborts it. */
  signal?: AbortSignal;
  ui: { notify(message: string, level: 'info' | 'warning'): void };
  sessionManager: {
    getSessionId(): string;
    /** Undefined for a session that is not saved. */
    getSessionFile(): string | undefined;
    /** All of them, in the order of the file. */
    getEntries(): JsonObject[];
    /** Those on the conversation's path, from the root on. */
    getBranch(): JsonObject[];
  };
}

export interface Pi {
  on(event: string, handler: (event: JsonObject, context: PiContext) => Promise<unknown>): unknown;
  appendEntry(customType: string, data: unknown): void;
  sendMessage(message: JsonObject, options: { triggerTurn: false }): void;
}
