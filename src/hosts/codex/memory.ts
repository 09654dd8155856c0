import * as v from 'valibot';
import { TASK_STATUSES } from '../../record/events.ts';

const text = v.string();
const flag = v.boolean();
const plan = v.array(v.object({ title: text, status: v.picklist(TASK_STATUSES) }));

/** A command that a script runs (`callId`), or a process that it polls (`jobId`). */
const SCRIPT_STEP = v.object({ callId: v.optional(text), jobId: v.optional(text), sure: flag, waitsMs: v.number() });

const SCRIPT = v.object({
  tool: v.literal('script'),
  id: text,
  startedAt: v.number(),
  steps: v.array(SCRIPT_STEP),
  plan: v.optional(plan),
  /** Which parts of a command's result the script's text mentions. */
  shows: v.object({ exitCode: flag, jobId: flag, wholeOutput: flag }),
  /** Set once the script has outlasted a call, and goes on as a cell. */
  cellId: v.optional(text),
  /** Some of the script's output came before the last wait. */
  printedEarly: v.optional(flag),
});

/** A call whose output has not come yet. */
const CALL = v.variant('tool', [
  SCRIPT,
  v.object({ tool: v.picklist(['shell', 'mcp', 'spawn', 'other']), id: text }),
  v.object({ tool: v.picklist(['poll', 'wait', 'sendToAgent', 'closeAgent']), id: text, target: text }),
  v.object({ tool: v.literal('plan'), id: text, plan }),
  v.object({ tool: v.literal('questions'), id: text, questions: v.record(text, text) }),
  v.object({
    tool: v.literal('patch'),
    id: text,
    files: v.array(v.object({ path: text, change: v.picklist(['created', 'edited', 'deleted']) })),
  }),
]);

const COMMAND = v.object({
  callId: text,
  /** The checksum of a script's command line, by which the command's item is recognised. */
  checksum: v.optional(text),
  jobId: v.optional(text),
  /** Legacy files give a long command's output a poll at a time. This is a short, redacted excerpt, kept until it ends. */
  excerpt: v.optional(text),
  /** The command may print a file of secrets, so its excerpt only marks that there was output. */
  hidesOutput: v.optional(flag),
});

export const MEMORY = v.object({
  at: v.number(),
  folder: text,
  branch: v.optional(text),
  /** Whether each command is logged as an item when it exits. */
  paginated: v.optional(flag),
  /** A subagent's own id, while the history copied from its parent is being passed over. */
  awaitsOwnTurn: v.optional(text),
  forkedFrom: v.optional(text),
  planMode: flag,
  turnId: v.optional(text),
  /** Whether the running turn has had a prompt, and any work by the agent. */
  prompted: flag,
  worked: flag,
  /** The ordinal of each user message that was not reverted. */
  turns: v.array(v.number()),
  /** A turn has ended, and no request has come since. */
  idle: v.optional(flag),
  /** While a goal is active, Codex begins one turn after another for it. */
  goal: v.optional(v.object({ checksum: text, objective: text, byUser: flag, active: flag })),
  /** The headings of the plan that was proposed last. */
  proposal: v.optional(text),
  calls: v.array(CALL),
  /** Commands that have not ended. */
  commands: v.array(COMMAND),
  /** Calls that have ended, which a late item must not report again. */
  ended: v.array(text),
  agents: v.array(v.object({ name: text, callId: text })),
});

export type Memory = v.InferOutput<typeof MEMORY>;
export type Call = v.InferOutput<typeof CALL>;
export type Script = v.InferOutput<typeof SCRIPT>;
export type ScriptStep = v.InferOutput<typeof SCRIPT_STEP>;
export type Command = v.InferOutput<typeof COMMAND>;

export function emptyMemory(): Memory {
  const turn = { planMode: false, prompted: false, worked: false };
  return { at: 0, folder: '', ...turn, turns: [], calls: [], commands: [], ended: [], agents: [] };
}
