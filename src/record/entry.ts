// The facts that a record keeps. All their text is redacted and clipped.

import * as v from 'valibot';
import { CONCLUSION_SOURCES } from '../conclusions/claims.ts';
import { ACTION_KINDS, CHECK_KINDS, FILTERS, OBSTACLES, OUTCOMES } from '../shell/effects.ts';
import { asObject } from '../text/json.ts';
import { ORIGIN_KINDS, TASK_STATUSES, USER_WORD_FORMS } from './events.ts';

const text = v.string();
const maybeText = v.optional(v.string());
const outcome = v.picklist(OUTCOMES);

const stamp = {
  at: v.number(),
  /** Counts every turn of the main conversation, undone ones too. */
  turn: v.number(),
  /** The subagent that did it. */
  agentId: maybeText,
};

const file = {
  path: text,
  range: v.optional(v.tuple([v.number(), v.number()])),
  /** Of the whole file as the agent saw it at that moment. */
  fingerprint: maybeText,
};

const OriginSchema = v.object({ kind: v.picklist(ORIGIN_KINDS), name: maybeText });

/** A command or a tool that failed, and what worked in its place. */
export const LessonSchema = v.object({
  /** A later entry with the same key replaces this one. */
  key: text,
  /** Of the latest failure. */
  callId: text,
  failed: text,
  /** `failed` is the name of a tool, and `works` that of a program. */
  tool: v.optional(v.boolean()),
  folder: text,
  error: text,
  obstacle: v.optional(v.picklist(OBSTACLES)),
  /** The word of the command that the error names. */
  culprit: maybeText,
  check: v.optional(v.picklist(CHECK_KINDS)),
  tries: v.number(),
  /** Another form that failed as well. */
  variant: maybeText,
  works: maybeText,
  /** Set if it worked in another folder. */
  worksIn: maybeText,
  /** `works` got past the obstacle, but is not known to have succeeded. */
  unproven: v.optional(v.boolean()),
});
export type Lesson = v.InferOutput<typeof LessonSchema>;

const AnyEntry = v.variant('kind', [
  v.object({ kind: v.literal('read'), ...stamp, ...file }),
  v.object({
    kind: v.literal('write'),
    ...stamp,
    ...file,
    change: v.picklist(['created', 'edited', 'deleted']),
    /** When the call began, if a command wrote the file: it may have left the text as it was. */
    startedAt: v.optional(v.number()),
    /** Its turn was rewound, which may or may not have put the file back. */
    rewound: v.optional(v.boolean()),
  }),
  v.object({
    kind: v.literal('action'),
    ...stamp,
    callId: text,
    action: v.picklist(ACTION_KINDS),
    command: text,
    outcome,
    receipt: maybeText,
    title: maybeText,
    verb: maybeText,
    repository: maybeText,
    folder: maybeText,
    computedFolder: maybeText,
    detail: maybeText,
    cutShort: v.optional(v.boolean()),
    /** An earlier step of its line failed, so it was not tried. */
    skipped: v.optional(v.boolean()),
    byUser: v.optional(v.boolean()),
    refs: v.optional(v.array(text)),
    manifest: maybeText,
    /** When the call of a commit, push or merge began, by which git's logs can be matched to it. Only if it has ended. */
    startedAt: v.optional(v.number()),
    /** For an action that is not safe to repeat. `at` is when the call began. */
    identity: v.optional(
      v.object({
        act: text,
        name: maybeText,
        namedBy: v.optional(v.picklist(['branch', 'manifest'])),
        scope: maybeText,
        folder: maybeText,
        at: v.number(),
      }),
    ),
  }),
  v.object({
    kind: v.literal('command'),
    ...stamp,
    callId: text,
    command: text,
    exitCode: v.optional(v.number()),
    ending: v.picklist(['exited', 'stopped', 'refused', 'unseen']),
  }),
  v.object({
    kind: v.literal('check'),
    ...stamp,
    callId: text,
    check: v.picklist(CHECK_KINDS),
    command: text,
    folder: text,
    outcome,
    detail: maybeText,
    counts: maybeText,
    /** The one command that the script or task ran, by its runner's banner. */
    script: maybeText,
    /** It failed before anything was seen to change a file. */
    beforeEdits: v.optional(v.boolean()),
    /** It was killed or interrupted. */
    cutShort: v.optional(v.boolean()),
    /** It ran while the work was stashed, and so on other code. */
    stashed: v.optional(v.boolean()),
    /** When that stash was made, if the session has not brought it back. */
    stashedSince: v.optional(v.number()),
    /** It ran on files that were put in place for the run, and put back afterwards. */
    swapped: v.optional(v.boolean()),
    /** It failed before it could check anything: its program, script, option or target is not there. */
    unstarted: v.optional(v.boolean()),
    /** It ran on this branch or commit, which the session visited and has come back from. */
    otherBranch: maybeText,
    /** It ran in this folder instead, which only the shell could work out. */
    computedFolder: maybeText,
    /** For a pass that no exit status bears out: the filter that its output came through. */
    seenThrough: v.optional(v.picklist(FILTERS)),
    /** For a failure: the filters through which it would have looked like a pass. */
    hiddenBy: v.optional(v.array(v.picklist(FILTERS))),
    /** The files that the same call wrote after it. */
    laterEdits: v.optional(v.array(text)),
    /** When the call began, if it went on to something that may have rewritten files. */
    startedAt: v.optional(v.number()),
  }),
  v.object({ kind: v.literal('reply'), ...stamp, text, asks: v.boolean() }),
  v.object({
    kind: v.literal('user'),
    ...stamp,
    form: v.picklist(USER_WORD_FORMS),
    text,
    /** In UTF-8 bytes, before clipping. */
    size: v.number(),
    /** How much it is likely to matter later, from 0 to 1. */
    weight: v.number(),
    /** The agent's question, offer or items that it answers, or the call that it refuses. */
    about: maybeText,
    /** The user's own request that it carries on from, as "do it again" does. */
    after: maybeText,
    /** Checksums of its words, by which later messages on the same subject are found. */
    topics: maybeText,
    /** What each of its sentences seems to do, in the code of words/marks.ts. */
    marks: maybeText,
    /** Absent for what the user typed as a message. */
    origin: v.optional(OriginSchema),
    /** It is the first or the last request of a session that was taken over. */
    handedOver: v.optional(v.boolean()),
    /** It only sends a session back to the work that it has taken over. */
    resumes: v.optional(v.boolean()),
  }),
  v.object({
    kind: v.literal('conclusions'),
    ...stamp,
    source: v.picklist(CONCLUSION_SOURCES),
    /** The subagent's purpose. */
    name: maybeText,
    retracts: v.optional(v.boolean()),
    statements: v.array(
      v.object({
        text,
        lead: maybeText,
        weight: v.number(),
        listed: v.optional(v.boolean()),
        foreign: v.optional(v.boolean()),
        fault: v.optional(v.boolean()),
      }),
    ),
  }),
  v.object({ kind: v.literal('lesson'), ...stamp, ...LessonSchema.entries, withdrawn: v.optional(v.boolean()) }),
  /** An id, number or address in use. Without a `source` that printed it, it is that of a pull request or an issue. */
  v.object({
    kind: v.literal('value'),
    ...stamp,
    value: text,
    label: maybeText,
    uses: v.number(),
    source: maybeText,
    printedAt: v.optional(v.number()),
    /** It was one of many that the source printed. */
    listed: v.optional(v.boolean()),
    repository: maybeText,
  }),
  /** A way of running something that was used again and again. */
  v.object({
    kind: v.literal('routine'),
    ...stamp,
    key: text,
    command: text,
    script: maybeText,
    folder: text,
    uses: v.number(),
  }),
  /** A work tree other than the session's folder. */
  v.object({ kind: v.literal('tree'), ...stamp, folder: text, branch: maybeText, removed: v.optional(v.boolean()) }),
  /** The agent asked through a tool, and the dialog closed with no answer. */
  v.object({ kind: v.literal('unanswered'), ...stamp, question: text }),
  /** One that the agent fetched from a tracker. */
  v.object({ kind: v.literal('issue'), ...stamp, id: text, title: text, outline: maybeText }),
  v.object({ kind: v.literal('wake'), ...stamp, by: text }),
  /** Of git: the branch went back by so many commits, or to this one. */
  // The commit `from` was seen with the hash `to`. Without the two, the branch's latest `commits` were rebased.
  v.object({
    kind: v.literal('rewrite'),
    ...stamp,
    folder: text,
    from: maybeText,
    to: maybeText,
    commits: v.optional(v.number()),
  }),
  v.object({ kind: v.literal('reset'), ...stamp, commits: v.optional(v.number()), to: maybeText }),
  v.object({
    kind: v.literal('undo'),
    ...stamp,
    how: v.picklist(['restore', 'clean', 'stash', 'unstash', 'untag', 'rollback']),
    folder: text,
    /** Files and folders, or the names of tags. */
    targets: v.array(text),
    untracked: v.optional(v.boolean()),
    /** The files were restored from another commit than HEAD. */
    borrowed: v.optional(v.boolean()),
  }),
  /** Of git: this branch or commit was checked out. `-` is the one before. */
  v.object({ kind: v.literal('switch'), ...stamp, folder: text, to: text }),
  v.object({ kind: v.literal('turnEnd'), ...stamp, interrupted: v.boolean(), silent: v.optional(v.boolean()) }),
  v.object({ kind: v.literal('place'), ...stamp, folder: text, branch: maybeText }),
  v.object({
    kind: v.literal('todos'),
    ...stamp,
    items: v.array(v.object({ title: text, status: v.picklist(TASK_STATUSES), owner: maybeText })),
  }),
  v.object({ kind: v.literal('subagent'), ...stamp, callId: text, purpose: text, outcome, report: maybeText }),
  v.object({ kind: v.literal('planMode'), ...stamp, on: v.boolean() }),
  v.object({
    kind: v.literal('plan'),
    ...stamp,
    approved: v.boolean(),
    path: maybeText,
    title: maybeText,
    outline: maybeText,
  }),
  v.object({
    kind: v.literal('compaction'),
    ...stamp,
    /** The host's readable summary. Only the latest compaction keeps its own. */
    summary: maybeText,
    /** The opening of each prompt that the host kept. */
    keptPrompts: v.optional(v.array(text)),
    /** The host kept the messages from this time on. */
    keptSince: v.optional(v.number()),
  }),
]);

const BY_KIND = new Map<unknown, (typeof AnyEntry.options)[number]>(
  AnyEntry.options.map((option) => [option.entries.kind.literal, option]),
);

/** A variant tries its options one by one, which is slow over a few thousand entries. */
export const EntrySchema = v.lazy((input) => BY_KIND.get(asObject(input).kind) ?? AnyEntry);

export type Entry = v.InferOutput<typeof EntrySchema>;
export type EntryOf<Kind extends Entry['kind']> = Extract<Entry, { kind: Kind }>;
export type FileEntry = EntryOf<'read' | 'write'>;
export type Stamp = Pick<Entry, 'at' | 'turn' | 'agentId'>;

export function ofKind<Kind extends Entry['kind']>(entries: Entry[], kind: Kind): EntryOf<Kind>[] {
  return entries.filter((entry): entry is EntryOf<Kind> => entry.kind === kind);
}

export function lastOfKind<Kind extends Entry['kind']>(entries: Entry[], kind: Kind): EntryOf<Kind> | undefined {
  return entries.findLast((entry): entry is EntryOf<Kind> => entry.kind === kind);
}
