// What a host's adapter turns a transcript into. Text is whole and unredacted, and paths come from `resolvePath`.

import type { CallResult, FileChange, LineRange, ShellCommand } from '../shell/effects.ts';
import { checksumOf } from '../text/checksum.ts';
import type { JsonObject } from '../text/json.ts';

export const TASK_STATUSES = ['done', 'active', 'open', 'dropped'] as const;
export type TaskStatus = (typeof TASK_STATUSES)[number];

export interface TaskItem {
  title: string;
  status: TaskStatus;
  /** Set when the task is another agent's, such as a teammate's. */
  owner?: string;
}

/**
 * - `prompt`: typed to start a turn, or a slash command with its arguments.
 * - `queued`: typed while the agent was working.
 * - `answer`: the reply to a question that the agent asked through a tool.
 * - `refusal`: the reason given for refusing a tool call or a plan.
 */
export const USER_WORD_FORMS = ['prompt', 'queued', 'answer', 'refusal'] as const;
export type UserWordForm = (typeof USER_WORD_FORMS)[number];

/**
 * Who gave the agent a request, when that was not the user typing a message.
 * - `goal`: the user, as a goal that the host holds the agent to over many turns.
 * - `channel`: someone in a chat that is connected to the session.
 * - `schedule`: a timer, with words that were set earlier.
 * - `thread`: another session.
 * - `teammate`: another agent of the same team, such as its lead.
 */
export const ORIGIN_KINDS = ['goal', 'channel', 'schedule', 'thread', 'teammate'] as const;

export interface Origin {
  kind: (typeof ORIGIN_KINDS)[number];
  /** Of the channel, schedule or teammate, if the host gives one. */
  name?: string;
}

export type EventBody =
  /** The agent's folder or branch: sent before all else, and again when either changes. */
  | { kind: 'place'; folder: string; branch?: string }
  /** A point that the user can rewind to. Sent before the prompt that opens the turn. */
  | { kind: 'turn' }
  /** The newest `turns` turns that had not been rewound already are undone. */
  | { kind: 'rewind'; turns: number }
  /** The agent finished its turn, or the user stopped it. */
  | { kind: 'turnEnd'; interrupted: boolean }
  /** The `turnEnd` just sent was premature: the host logs a reply before the calls that come with it. */
  | { kind: 'turnGoesOn' }
  /** The user's own words, or with `origin` a request from elsewhere. `about` is the question answered or the call refused. */
  | { kind: 'user'; form: UserWordForm; text: string; about?: string; origin?: Origin }
  /** A question that the agent asked through a tool was closed with no answer from the user. */
  | { kind: 'unanswered'; question: string }
  /** Something that is no request set the agent to work. `by` names it as a noun: `a CI event`, `a plugin's reminder`. */
  | { kind: 'wake'; by: string }
  /** The agent's words to the user, never its reasoning. */
  | { kind: 'reply'; text: string }
  /** A shell command was issued. A `result` or `refused` with the same id follows, unless it never ends. */
  | ({ kind: 'command'; callId: string; byUser?: boolean } & ShellCommand)
  /** An MCP call was issued; it ends as a command does. */
  | { kind: 'mcp'; callId: string; server: string; tool: string; input: JsonObject }
  /** A subagent, or with `role` a workflow or schedule, was started. It ends as a command does, with its report as the output. */
  | { kind: 'subagent'; callId: string; purpose: string; role?: 'workflow' | 'schedule' }
  /** The call goes on in the background, past the end of the turn if need be. `jobId` is the name that the agent knows. */
  | { kind: 'background'; callId: string; jobId: string; outputPath?: string; printed?: boolean }
  /** A call ended. Sent for any other tool too (search, fetch), so that its output can be searched. */
  | ({ kind: 'result'; callId: string } & CallResult)
  /** The call never ran: the user, a rule or a hook stopped it. */
  | { kind: 'refused'; callId: string }
  /** A successful read. No `range` means the whole file. `text` is what was returned, without line numbers. */
  | { kind: 'read'; callId?: string; path: string; range?: LineRange; text?: string }
  /** A successful change. `range` is the changed lines, and `text` the whole file afterwards, where known. */
  | { kind: 'write'; callId: string; path: string; change: FileChange; range?: LineRange; text?: string }
  /** The host's todo list, whole, after a change to it. */
  | { kind: 'todos'; items: TaskItem[] }
  /** The host's plan mode, in which the agent may not edit, was entered or left. */
  | { kind: 'planMode'; on: boolean }
  /** A plan made in plan mode, or handed to a new session as its first prompt. */
  | { kind: 'plan'; approved: boolean; path?: string; text?: string }
  /** A compaction finished. `summary` is what the agent gets of it, if that is readable, without the host's fixed words. */
  | { kind: 'compaction'; summary: string; keptPrompts?: string[] }
  /** The compaction just sent left the agent the messages from `since` on, word for word. Sent only when that is sure. */
  | { kind: 'keptTail'; since: number };

/** `at` is in epoch milliseconds. */
export type SessionEvent = EventBody & { at: number };

/** The same for an event and for a fork's copy of it. */
export function checksumOfEvent(event: SessionEvent): string {
  return checksumOf(`${event.at} ${event.kind} ${event.kind === 'user' ? event.text : ''}`);
}
