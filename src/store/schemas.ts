// What the store's JSON files hold. Changing one changes the stored format: see state/README.md.
import * as v from 'valibot';
import { EntrySchema } from '../record/entry.ts';
import { InheritanceSchema, RecordSchema } from '../record/record.ts';

const MovesSchema = v.array(v.object({ from: v.string(), at: v.number() }));

/** Whose session a folder of the store holds. */
export const LabelSchema = v.object({
  host: v.string(),
  id: v.string(),
  transcript: v.optional(v.string()),
  project: v.object({
    id: v.string(),
    root: v.string(),
    mainRoot: v.string(),
    moves: v.optional(MovesSchema),
    mainMoves: v.optional(MovesSchema),
  }),
});
export type Label = v.InferOutput<typeof LabelSchema>;

const { cacheKey, liveTurns, relayed, ...otherFields } = RecordSchema.entries;

/** A record, with the names that format 1 gave to three of its fields. */
export const StoredRecordSchema = v.object({
  recipe: cacheKey,
  standing: liveTurns,
  receipts: relayed,
  ...otherFields,
});
export const RecordSecretsSchema = v.pick(RecordSchema, ['cutoff', 'secrets']);

/** What a person knows a session by. */
const ProfileSchema = v.object({
  /** The name that the user or the host gave it. */
  title: v.optional(v.string()),
  firstRequest: v.optional(v.string()),
  startedAt: v.optional(v.number()),
  lastAt: v.optional(v.number()),
  workTree: v.string(),
  branch: v.optional(v.string()),
  /** Those that it opened. */
  pullRequests: v.array(v.string()),
});
export type Profile = v.InferOutput<typeof ProfileSchema>;

/** What `dogear sessions` shows of a record, so that it need not open each one. */
export const ListingSchema = v.object({
  savedAt: v.number(),
  cutoff: v.number(),
  compactions: v.number(),
  request: v.optional(v.string()),
  /** The hooks of a running session leave it out, to save time. */
  profile: v.optional(ProfileSchema),
});
export type Listing = v.InferOutput<typeof ListingSchema>;

/** The work that an ended session left unfinished, ready for the pointer at the next session's start. */
const LeftOffSchema = v.object({
  at: v.number(),
  about: v.string(),
  pullRequest: v.optional(v.string()),
  plan: v.optional(v.string()),
});
export type LeftOff = v.InferOutput<typeof LeftOffSchema>;

/** What hooks have seen of a session's life. */
export const PresenceSchema = v.object({
  /** The host's process. `space` names the machine and container in which that number means it. */
  client: v.optional(v.object({ pid: v.number(), space: v.string(), isServer: v.optional(v.boolean()) })),
  /** A script began it for one prompt, and no person has resumed it. */
  oneOff: v.optional(v.boolean()),
  endedAt: v.optional(v.number()),
  /** Set once its transcript has been read after the end. `place` is a hash of its last work tree and branch. */
  closing: v.optional(
    v.object({
      place: v.string(),
      leftOff: v.optional(LeftOffSchema),
      /** In place of `leftOff` if nothing seemed open. The pointer needs it should a handoff of the session expire. */
      finished: v.optional(LeftOffSchema),
      /** Nothing was asked in it, or it was a one-off run that edited nothing. */
      isAside: v.optional(v.boolean()),
    }),
  ),
});
export type Presence = v.InferOutput<typeof PresenceSchema>;

/** Of the ended sessions of one work tree and branch, the one that worked last. */
export const LastSessionSchema = v.object({ key: v.pipe(v.string(), v.regex(/^[\w-]+$/)), at: v.number() });
export type LastSession = v.InferOutput<typeof LastSessionSchema>;

/** The last brief that a hook gave. */
export const DeliverySchema = v.object({ at: v.number(), compaction: v.number(), bytes: v.number() });
export type Delivery = v.InferOutput<typeof DeliverySchema>;

/** A brief as the agent got it. That of a handoff has the number 0, since it comes before any compaction. */
export const DeliveredBriefSchema = v.object({ at: v.number(), compaction: v.number(), text: v.string() });
export type DeliveredBrief = v.InferOutput<typeof DeliveredBriefSchema>;

/** A compaction that has begun, and has had no brief yet. One that fails is never reported, so it stays like this. */
export const OpenCompactionSchema = v.object({
  at: v.number(),
  agentId: v.optional(v.string()),
  automatic: v.boolean(),
  /** How many the transcript held when it began. */
  earlier: v.number(),
  /** The record's digests, so that the summary can be redacted without opening the record. */
  secrets: v.array(v.number()),
  /** Redacted. It is empty for good once there is any doubt about which summary is this compaction's. */
  summary: v.optional(v.object({ at: v.number(), text: v.string() })),
});
export type OpenCompaction = v.InferOutput<typeof OpenCompactionSchema>;

/** The last thing that went wrong in a hook. */
export const HookErrorSchema = v.object({ at: v.number(), message: v.string() });
export type HookError = v.InferOutput<typeof HookErrorSchema>;

/** Which version of each key document was on the disk at one moment. */
export const SnapshotSchema = v.object({
  at: v.number(),
  documents: v.array(
    v.object({
      path: v.string(),
      /** Of the text before redaction; of its size and time when it was too large to copy. */
      fingerprint: v.pipe(v.string(), v.regex(/^[0-9a-f]+$/)),
      modifiedAt: v.number(),
    }),
  ),
});
export type Snapshot = v.InferOutput<typeof SnapshotSchema>;

/** The redacted text of one version of a document. The file is named by the fingerprint. */
export const CopySchema = v.object({ text: v.string() });

/** It names the session and holds no text, so that work done after `dogear handoff` is in the brief too. */
export const HandoffSchema = v.object({
  at: v.number(),
  expiresAt: v.number(),
  from: LabelSchema,
  /** The work tree that it waits in, if that of `from` is gone. */
  root: v.optional(v.string()),
});
export type Handoff = v.InferOutput<typeof HandoffSchema>;

/** `to` took over the work of `from`, and continues its record. */
export const LinkSchema = v.object({
  at: v.number(),
  from: LabelSchema,
  to: LabelSchema,
  /** The first turn of `to` that followed, if it had begun already. */
  turn: v.optional(v.number()),
});
export type Link = v.InferOutput<typeof LinkSchema>;

/** It holds for as long as all that it was made from has the hash `key`. */
export const StoredInheritanceSchema = v.object({
  key: v.string(),
  inheritance: InheritanceSchema,
  gaps: v.array(v.string()),
});
export type StoredInheritance = v.InferOutput<typeof StoredInheritanceSchema>;

/** The entries of a record that the repeat guard needs, with a `key` of the same kind. */
export const DeedsSchema = v.object({ key: v.string(), entries: v.array(EntrySchema) });
export type Deeds = v.InferOutput<typeof DeedsSchema>;

export const RecentSessionsSchema = v.array(v.pipe(v.string(), v.regex(/^[\w-]+$/)));

/** Where a project was last seen, and what tells its folder from any other. See disk/folder-identity.ts. */
export const PlaceSchema = v.object({
  mainRoot: v.string(),
  /** Each that the folder at this path has had. A restore or a remount gives it another. */
  marks: v.array(v.string()),
  clonedAt: v.optional(v.number()),
});
export type Place = v.InferOutput<typeof PlaceSchema>;

/** One refusal by a guard. */
export const FiringSchema = v.object({ guard: v.string(), at: v.number() });
export type Firing = v.InferOutput<typeof FiringSchema>;

/** Checksums of a reset session's events, by which a fork's copy of them is known. */
export const ForgottenEventsSchema = v.array(v.string());
