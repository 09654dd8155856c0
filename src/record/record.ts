import * as v from 'valibot';
import { RelayedChangeSchema } from '../notes/relay/format.ts';
import { EntrySchema } from './entry.ts';
import { blankLearning, LearningSchema } from './learning/memory.ts';

const started = {
  callId: v.string(),
  at: v.number(),
  turn: v.number(),
  background: v.optional(
    v.object({
      jobId: v.string(),
      outputPath: v.optional(v.string()),
      /** The agent has been shown some of its output. */
      printed: v.optional(v.boolean()),
    }),
  ),
};

/** A call that has no result yet. */
const OpenCallSchema = v.variant('kind', [
  v.object({
    kind: v.literal('command'),
    ...started,
    line: v.string(),
    folder: v.string(),
    dialect: v.picklist(['posix', 'powershell']),
    byUser: v.optional(v.boolean()),
  }),
  v.object({
    kind: v.literal('mcp'),
    ...started,
    server: v.string(),
    tool: v.string(),
    input: v.record(v.string(), v.unknown()),
    /** Set when the tool asks the user something. */
    question: v.optional(v.string()),
  }),
  v.object({
    kind: v.literal('subagent'),
    ...started,
    purpose: v.string(),
    role: v.optional(v.picklist(['workflow', 'schedule'])),
  }),
]);

/** What the user's next message may refer to. */
const ExchangeSchema = v.object({
  /** The agent's last words. */
  reply: v.optional(v.string()),
  /** The agent has spoken since the user did, and since its last call. */
  hasReplied: v.optional(v.boolean()),
  /** The opening of the last request that stood alone. */
  request: v.optional(v.string()),
  /** The agent's last labelled list, and whether the user has picked from it. */
  choices: v.optional(v.array(v.object({ label: v.string(), text: v.string() }))),
  picking: v.optional(v.boolean()),
});

/** Where the reading of the main conversation, or of one subagent's, has got to. */
const ConversationSchema = v.object({
  agentId: v.optional(v.string()),
  /** `mark` is a fingerprint of the bytes just before `offset`, which shows when a file was replaced. */
  files: v.array(v.object({ path: v.string(), offset: v.number(), mark: v.string() })),
  /** Belongs to the host's reader. */
  memory: v.optional(v.unknown()),
  /** The credential that the agent's last message asked about. */
  topic: v.optional(v.picklist(['key', 'password', 'password itself'])),
  folder: v.string(),
  exchange: v.optional(ExchangeSchema),
  open: v.array(OpenCallSchema),
  learning: v.optional(LearningSchema),
});

/** Turns that were rewound, and the time that they took. */
const UndoneSchema = v.object({ firstTurn: v.number(), lastTurn: v.number(), from: v.number(), until: v.number() });

export const RecordSchema = v.object({
  /** A hash of the build and the settings that made it. Under any other, the record is rebuilt. */
  cacheKey: v.string(),
  /** The time of the last reset when it was built. Nothing from that time or before is in it. */
  cutoff: v.number(),
  /** The main conversation is first. */
  conversations: v.array(ConversationSchema),
  turn: v.number(),
  /** Number and starting time of each turn that has not been rewound. */
  liveTurns: v.array(v.tuple([v.number(), v.number()])),
  undone: v.array(UndoneSchema),
  /** Entries up to this turn have been thinned out, so a rewind that far needs a rebuild. */
  thinnedTurn: v.number(),
  entries: v.array(EntrySchema),
  /** What subagents changed, checked and sent. */
  delegated: v.array(EntrySchema),
  /** Changes that the agent asked for from a sandbox, until a hook has applied them. A rewind does not undo one. */
  relayed: v.optional(v.array(RelayedChangeSchema)),
  /** Digests of the values that were masked, by which they are masked again. They outlast a rebuild. */
  secrets: v.optional(v.array(v.number())),
  /** The transcript has lost what it held up to this time, so the entries until then outlast a rebuild. */
  keptUntil: v.optional(v.number()),
  /** Messages and changed files that thinning dropped for good. */
  forgotten: v.number(),
  skippedLines: v.object({ unreadable: v.number(), tooLong: v.number() }),
});

export type OpenCall = v.InferOutput<typeof OpenCallSchema>;
export type Conversation = v.InferOutput<typeof ConversationSchema>;
export type Exchange = v.InferOutput<typeof ExchangeSchema>;
type Undone = v.InferOutput<typeof UndoneSchema>;

/** What the sessions before this one in its chain have done. record/inheritance.ts makes it and joins it on. */
export const InheritanceSchema = v.object({
  /** As they were when the work was taken over. Their turns count back from -1. */
  entries: v.array(EntrySchema),
  /** What those sessions have changed, checked and sent since. */
  later: v.array(EntrySchema),
  /** The heir's first turn that followed the takeover. */
  firstTurn: v.number(),
  forgotten: v.number(),
});
export type Inheritance = v.InferOutput<typeof InheritanceSchema>;

/** `inheritance` is added when a session is loaded, and is not stored with its record. */
export type SessionRecord = v.InferOutput<typeof RecordSchema> & { inheritance?: Inheritance };

export function emptyRecord(cacheKey: string, cutoff: number): SessionRecord {
  return {
    cacheKey,
    cutoff,
    conversations: [],
    turn: 0,
    liveTurns: [],
    undone: [],
    thinnedTurn: -1,
    entries: [],
    delegated: [],
    forgotten: 0,
    skippedLines: { unreadable: 0, tooLong: 0 },
  };
}

/** What a rebuild starts from: nothing, but for what the transcript can no longer give. */
export function restartOf(record: SessionRecord): SessionRecord {
  const { keptUntil } = record;
  if (keptUntil === undefined) return emptyRecord(record.cacheKey, record.cutoff);
  const isKept = ({ at }: { at: number }): boolean => at <= keptUntil;
  // What was learned cannot be wound back, and a lesson without its memory could never be withdrawn.
  const keepsAll = record.entries.every(isKept);
  const entries = record.entries.filter(
    (entry) => isKept(entry) && (keepsAll || (entry.kind !== 'lesson' && entry.kind !== 'tree')),
  );
  const liveTurns = record.liveTurns.filter(([, at]) => isKept({ at }));
  const undone = record.undone.filter(({ until }) => isKept({ at: until }));
  return {
    ...record,
    conversations: record.conversations.map(({ agentId, folder, open, learning }) => ({
      agentId,
      folder,
      learning: learning && (keepsAll ? learning : { ...blankLearning(), edited: true }),
      files: [],
      open: open.filter(isKept),
    })),
    turn: Math.max(entries.at(-1)?.turn ?? 0, liveTurns.at(-1)?.[0] ?? 0, undone.at(-1)?.lastTurn ?? 0),
    liveTurns,
    undone,
    entries,
    delegated: record.delegated.filter(isKept),
    skippedLines: { unreadable: 0, tooLong: 0 },
  };
}

export function conversationOf(record: SessionRecord, agentId: string | undefined): Conversation {
  const known = record.conversations.find((conversation) => conversation.agentId === agentId);
  if (known) return known;
  const conversation: Conversation = { agentId, files: [], folder: '', open: [] };
  record.conversations.push(conversation);
  return conversation;
}

/** A subagent's file does not say which turn started it, so its work is placed by time. */
export function wasUndone(
  undone: Undone[],
  { at, turn, agentId }: { at: number; turn: number; agentId?: string },
): boolean {
  return undone.some((span) =>
    agentId === undefined ? turn >= span.firstTurn && turn <= span.lastTurn : at >= span.from && at < span.until,
  );
}
