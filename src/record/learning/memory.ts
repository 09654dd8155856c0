// What must be remembered between calls in order to learn from them. Every list has a limit, and all text is redacted.
import * as v from 'valibot';
import { LessonSchema } from '../entry.ts';

/** A failure that may become a lesson, or has. */
const SetbackSchema = v.object({
  lesson: LessonSchema,
  /** Empty for a tool of the host. */
  program: v.string(),
  /** The number of the call that last failed. */
  call: v.number(),
  /** It has an entry, which must be withdrawn if it stops being true. */
  told: v.boolean(),
  /** It runs the project's code, so an edit may have mended it. */
  own: v.boolean(),
  /** Something that may have mended it has happened since. */
  disturbed: v.boolean(),
});

/** How often something was used, and the number of the call at which an entry last said so. */
const TallySchema = v.object({ key: v.string(), uses: v.number(), toldAt: v.optional(v.number()) });

/** A call that printed values. They are kept as checksums, since most are never used and any may be a secret. */
const SourceSchema = v.object({
  command: v.string(),
  at: v.number(),
  call: v.number(),
  /** Each checksum has a space before it, and after it `=` and its label. */
  printed: v.string(),
  /** It made something or printed only a few values, and so says what they stand for. */
  few: v.boolean(),
});

export const LearningSchema = v.object({
  calls: v.number(),
  /** A file may have been changed. */
  edited: v.boolean(),
  setbacks: v.array(SetbackSchema),
  /** The checksums of the latest things that were run without failing. */
  worked: v.array(v.string()),
  sources: v.array(SourceSchema),
  values: v.array(
    v.object({
      ...TallySchema.entries,
      source: v.optional(v.string()),
      printedAt: v.optional(v.number()),
      label: v.optional(v.string()),
      listed: v.optional(v.boolean()),
    }),
  ),
  routines: v.array(TallySchema),
  /** The latest commits, with the checksum of each one's subject. `doubted` says that a rebase has followed. */
  commits: v.optional(v.array(v.object({ hash: v.string(), subject: v.string(), doubted: v.optional(v.boolean()) }))),
  trees: v.array(v.object({ folder: v.string(), branch: v.optional(v.string()) })),
});

export type Learning = v.InferOutput<typeof LearningSchema>;
export type Setback = v.InferOutput<typeof SetbackSchema>;
type Tally = v.InferOutput<typeof TallySchema>;

export function blankLearning(): Learning {
  return { calls: 0, edited: false, setbacks: [], worked: [], sources: [], values: [], routines: [], trees: [] };
}

const MOST_TALLIES = 40;
const CALLS_BETWEEN_ENTRIES = 10;

/** Counts a use, of `fresh` if its key is new. Returns the tally if it is time for an entry, which not every use needs. */
export function countUse<Item extends Tally>(
  tallies: Item[],
  fresh: Item,
  call: number,
  fewest: number,
): Item | undefined {
  const index = tallies.findIndex(({ key }) => key === fresh.key);
  const [tally = fresh] = index < 0 ? [] : tallies.splice(index, 1);
  if (tallies.push(tally) > MOST_TALLIES) tallies.shift();
  tally.uses++;
  if (tally.uses < fewest || (tally.uses > 3 && call - (tally.toldAt ?? 0) < CALLS_BETWEEN_ENTRIES)) return undefined;
  tally.toldAt = call;
  return tally;
}
