import { RELAY_MARK } from '../notes/relay/format.ts';
import { relayedChangesIn } from '../notes/relay/in-output.ts';
import type { Redact } from '../secrets/redact.ts';
import { withoutBodies } from '../shell/without-bodies.ts';
import { lastOfEach } from '../text/groups.ts';
import type { NewEntry } from './calls.ts';
import type { EntryOf, FileEntry, Stamp } from './entry.ts';
import type { SessionEvent } from './events.ts';
import { checksumOfEvent } from './events.ts';
import { interpret } from './interpret.ts';
import { ENTRY_KINDS, outlivesRewind } from './kinds.ts';
import type { LearningSettings } from './learn-secrets.ts';
import { learnSecrets, withoutAnsweredSecrets } from './learn-secrets.ts';
import { type Conversation, type OpenCall, type SessionRecord, wasUndone } from './record.ts';
import { RECENT_ENTRIES, thinRecord } from './thin.ts';
import { keptReplyEnd, redactDeep, redactFields } from './wording.ts';

const FEW_ENTRIES = 20;
const MOST_RELAYED = 500;
const MOST_SEEN_TEXTS = 48;
const LONGEST_SEEN_TEXT = 1 << 19;
const LONGEST_MCP_FIELD = 500;

export interface FoldOptions extends LearningSettings {
  /** Keep every entry, for a listing. Such a record is not for the store. */
  whole?: boolean;
  /** Whether a session that was reset had an event with this checksum. A fork of it starts with copies of those. */
  isForgotten?(checksum: string): boolean;
  /** Sees each event since the cut-off, before the record does. */
  observe?(event: SessionEvent, stamp: Stamp): void;
}

/** Folds events into a record, in place. */
export class Fold {
  /**
   * The text of the files that the main agent saw last. Not a Map: its outgrown tables would keep every text
   * that passed through it in memory until a full garbage collection.
   */
  readonly seenTexts: { entry: FileEntry; text: string }[] = [];
  /** A rewind reached into thinned entries: the record is right only if built again, knowing `record.undone`. */
  needsRebuild = false;
  private thinAt: number;
  private added = 0;
  private readonly secretsBefore?: number;

  constructor(
    readonly record: SessionRecord,
    private readonly options: FoldOptions,
  ) {
    this.thinAt = record.entries.length + RECENT_ENTRIES;
    this.secretsBefore = options.secrets?.additions;
  }

  add(given: SessionEvent, conversation: Conversation): void {
    const { record } = this;
    const { agentId } = conversation;
    const event = withoutAnsweredSecrets(given, conversation, this.options.secrets);
    this.learnFrom(event, conversation);
    if (record.keptUntil !== undefined && event.at <= record.keptUntil) {
      this.options.observe?.(event, { at: event.at, turn: 0, agentId });
      return;
    }
    if (agentId === undefined && event.kind === 'turn') record.liveTurns.push([++record.turn, event.at]);
    if (agentId === undefined && event.kind === 'rewind') this.rewind(event.turns, event.at);
    if (agentId === undefined && event.kind === 'turnGoesOn' && record.entries.at(-1)?.kind === 'turnEnd')
      record.entries.pop();
    if (event.kind !== 'place' && (event.at <= record.cutoff || this.isForgottenCopy(event))) return;

    const stamp: Stamp = { at: event.at, turn: agentId === undefined ? record.turn : 0, agentId };
    this.options.observe?.(event, stamp);
    if (agentId === undefined && event.kind === 'compaction') this.amendLastCompaction({ summary: undefined });
    if (agentId === undefined && event.kind === 'keptTail') this.amendLastCompaction({ keptSince: event.since });
    if (event.kind === 'result' && event.output.includes(RELAY_MARK)) this.keepRelayed(event, conversation);
    for (const newEntry of interpret(event, conversation, stamp, this.options)) this.keep(newEntry);
    if (record.entries.length > this.thinAt) this.thinOut();
  }

  /** Redacts what is left open. A few new entries are not worth a thinning until the record is saved. */
  finish(): void {
    if (this.added > FEW_ENTRIES) this.thinOut();
    const { redact } = this.options;
    for (const conversation of this.record.conversations) {
      conversation.open = conversation.open.map((call) => redactDeep(withoutContents(call, redact), redact));
      if (conversation.exchange?.reply) conversation.exchange.reply = keptReplyEnd(conversation.exchange.reply, redact);
      conversation.memory &&= redactDeep(conversation.memory, redact);
    }
    this.keepSecrets();
  }

  /** The entry is replaced and not changed, since a copy of the record may share it. */
  private amendLastCompaction(fields: Partial<EntryOf<'compaction'>>): void {
    const { entries } = this.record;
    const index = entries.findLastIndex(({ kind }) => kind === 'compaction');
    const last = entries[index];
    if (last?.kind === 'compaction') entries[index] = { ...last, ...fields };
  }

  private learnFrom(event: SessionEvent, { folder, open }: Conversation): void {
    if (!this.options.secrets) return;
    const call = event.kind === 'result' ? open.findLast(({ callId }) => callId === event.callId) : undefined;
    learnSecrets(this.options.secrets, event, { folder, command: call?.kind === 'command' ? call.line : '' });
  }

  /** A secret may be in earlier entries too: it was used before it was named, or a subagent's file was read later. */
  private keepSecrets(): void {
    const { record } = this;
    const { secrets } = this.options;
    if (!secrets?.additions) return;
    record.secrets = secrets.digests;
    if (secrets.additions === this.secretsBefore) return;
    const mask = (text: string): string => secrets.mask(text);
    for (const entry of [...record.entries, ...record.delegated]) Object.assign(entry, redactDeep(entry, mask));
    for (const conversation of record.conversations) {
      conversation.exchange &&= redactDeep(conversation.exchange, mask);
      conversation.learning &&= redactDeep(conversation.learning, mask);
    }
  }

  private isForgottenCopy(event: SessionEvent): boolean {
    return (
      this.record.entries.every(({ kind }) => kind === 'place') &&
      Boolean(this.options.isForgotten?.(checksumOfEvent(event)))
    );
  }

  private keepRelayed({ callId, output }: { callId: string; output: string }, { open }: Conversation): void {
    const call = open.findLast((candidate) => candidate.callId === callId);
    if (call?.kind !== 'command') return;
    const all = [...(this.record.relayed ?? []), ...redactDeep(relayedChangesIn(output, call), this.options.redact)];
    this.record.relayed = lastOfEach(all, ({ id }) => id).slice(-MOST_RELAYED);
  }

  private keep({ entry, seenText, backdated }: NewEntry): void {
    const { record } = this;
    this.added++;
    if (entry.agentId !== undefined) {
      if (this.options.whole || ENTRY_KINDS[entry.kind].countsFromSubagent) record.delegated.push(entry);
      return;
    }
    if (!outlivesRewind(entry) && wasUndone(record.undone, entry)) return;
    if (backdated) record.entries.splice(record.entries.findLastIndex(({ at }) => at <= entry.at) + 1, 0, entry);
    else record.entries.push(entry);
    if (entry.kind === 'read' || entry.kind === 'write') this.noteSeen(entry, seenText);
  }

  private noteSeen(entry: FileEntry, text: string | undefined): void {
    // Rereading a part of a file leaves what was known of the whole.
    if (text === undefined && entry.kind === 'read') return;
    const known = this.seenTexts.findIndex((seen) => seen.entry.path === entry.path);
    if (known >= 0) this.seenTexts.splice(known, 1);
    if (text === undefined || text.length > LONGEST_SEEN_TEXT) return;
    if (this.seenTexts.push({ entry, text }) > MOST_SEEN_TEXTS) this.seenTexts.shift();
  }

  private rewind(turns: number, at: number): void {
    const { record } = this;
    const [first] = record.liveTurns.splice(Math.max(0, record.liveTurns.length - turns));
    if (!first) return;
    const span = { firstTurn: first[0], lastTurn: record.turn, from: first[1], until: at };
    if (record.undone.some(({ firstTurn, lastTurn }) => firstTurn === span.firstTurn && lastTurn === span.lastTurn))
      return;
    record.undone.push(span);
    record.entries = record.entries.filter((entry) => outlivesRewind(entry) || !wasUndone([span], entry));
    this.needsRebuild ||= span.firstTurn <= record.thinnedTurn;
  }

  private thinOut(): void {
    const { record } = this;
    if (this.options.whole) {
      this.thinAt = Number.POSITIVE_INFINITY;
      return;
    }
    thinRecord(record);
    // In proportion to what stays, so that thinning is linear over a whole session.
    this.thinAt = record.entries.length * 2 + RECENT_ENTRIES;
  }
}

function withoutContents(call: OpenCall, redact: Redact): OpenCall {
  if (call.kind === 'command') return { ...call, line: withoutBodies(call.line) };
  if (call.kind === 'subagent') return call;
  const isShort = (field: unknown): boolean => typeof field !== 'object' && String(field).length <= LONGEST_MCP_FIELD;
  return {
    ...call,
    input: redactFields(
      Object.entries(call.input).filter(([, field]) => isShort(field)),
      redact,
    ),
  };
}
