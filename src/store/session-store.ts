import { appendFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import type { SessionRecord } from '../record/record.ts';
import { emptyRecord } from '../record/record.ts';
import type { Clock } from '../runtime/clock.ts';
import type { Problems } from '../runtime/problems.ts';
import { hashOf } from '../text/hash.ts';
import { asObject, asString } from '../text/json.ts';
import { Cutoffs } from './cutoffs.ts';
import type { StoredFile } from './files.ts';
import { namesIn, StoreFiles } from './files.ts';
import { projectPaths, safeName, sessionPaths } from './layout.ts';
import { Markers } from './markers.ts';
import type { Replay } from './replay.ts';
import { replayedText } from './replay.ts';
import type {
  Deeds,
  DeliveredBrief,
  Delivery,
  HookError,
  Label,
  Listing,
  OpenCompaction,
  Presence,
  Snapshot,
  StoredInheritance,
} from './schemas.ts';
import {
  CopySchema,
  DeedsSchema,
  DeliveredBriefSchema,
  DeliverySchema,
  HookErrorSchema,
  LabelSchema,
  ListingSchema,
  OpenCompactionSchema,
  PresenceSchema,
  RecordSecretsSchema,
  SnapshotSchema,
  StoredInheritanceSchema,
  StoredRecordSchema,
} from './schemas.ts';

const MOST_SNAPSHOTS = 50;
const MOST_BRIEFS = 20;

function compactionName({ agentId }: OpenCompaction): string {
  return agentId === undefined ? 'main.json' : `agent-${safeName(agentId)}.json`;
}

/**
 * What the store holds for a session. No record or snapshot from before a reset is returned, and if a reset comes while this is in
 * use, whatever it goes on to write is removed again. So a hook that is already running cannot bring anything back.
 */
export class SessionStore {
  readonly paths: ReturnType<typeof sessionPaths>;
  readonly delivery: StoredFile<Delivery>;
  readonly lastError: StoredFile<HookError>;
  readonly inheritance: StoredFile<StoredInheritance>;
  readonly deeds: StoredFile<Deeds>;
  readonly presence: StoredFile<Presence>;
  readonly markers: Markers;
  private readonly files: StoreFiles;

  constructor(
    private readonly home: string,
    private readonly clock: Clock,
    readonly key: string,
    private readonly projectId: string,
    readonly cutoff: number,
  ) {
    this.paths = sessionPaths(home, key);
    this.files = new StoreFiles(home, () => new Cutoffs(home).of(projectId, key) !== cutoff);
    this.delivery = this.files.json(this.paths.delivery, DeliverySchema, 'cache');
    this.lastError = this.files.json(this.paths.problem, HookErrorSchema, 'cache');
    this.inheritance = this.files.json(this.paths.inheritance, StoredInheritanceSchema, 'cache');
    this.deeds = this.files.json(this.paths.deeds, DeedsSchema, 'cache');
    this.presence = this.files.json(this.paths.presence, PresenceSchema, 'cache');
    this.markers = new Markers(this.paths, this.files, clock);
  }

  /** Whether a reset has forgotten what happened at this time. */
  isForgotten(at: number): boolean {
    return at <= this.cutoff;
  }

  saveLabel(label: Label): void {
    const file = this.files.json(this.paths.label, LabelSchema, 'cache');
    if (JSON.stringify(file.read()) !== JSON.stringify(label)) file.write(label);
  }

  /** A record that will take in no event from before the last reset. */
  newRecord(cacheKey: string): SessionRecord {
    return emptyRecord(cacheKey, this.cutoff);
  }

  /** A record with another `cacheKey` is from another build or configuration, so not fitting the schema is no damage. */
  record(cacheKey: string, agentId?: string, problems?: Problems): SessionRecord | undefined {
    const isOutdated = (content: unknown): boolean => (asString(asObject(content).recipe) ?? cacheKey) !== cacheKey;
    const stored = this.files.json(this.paths.record(agentId), StoredRecordSchema, 'cache').read(problems, isOutdated);
    if (stored?.cutoff !== this.cutoff) return undefined;
    const { recipe, standing, receipts, ...fields } = stored;
    return { cacheKey: recipe, liveTurns: standing, relayed: receipts, ...fields };
  }

  /** The `secrets` of the main conversation's record, whichever build made it. */
  secrets(): number[] {
    const stored = this.files.json(this.paths.record(), RecordSecretsSchema, 'cache').read();
    return (stored?.cutoff === this.cutoff && stored.secrets) || [];
  }

  saveRecord({ cacheKey, liveTurns, relayed, inheritance: _, ...fields }: SessionRecord, agentId?: string): void {
    const file = this.files.json(this.paths.record(agentId), StoredRecordSchema, 'cache');
    file.write({ recipe: cacheKey, standing: liveTurns, receipts: relayed, ...fields });
  }

  listing(problems?: Problems): Listing | undefined {
    const listing = this.files.json(this.paths.listing, ListingSchema, 'cache').read(problems);
    return listing?.cutoff === this.cutoff ? listing : undefined;
  }

  saveListing(facts: Pick<Listing, 'compactions' | 'request' | 'profile'>): void {
    const listing = { savedAt: this.clock.now(), cutoff: this.cutoff, ...facts };
    this.files.json(this.paths.listing, ListingSchema, 'cache').write(listing);
  }

  /**
   * Adds to the conversation that dogear keeps for OpenCode, which may send again what a reset has forgotten. One
   * appending write needs no lock. It starts a new line, so that an earlier write that was cut short spoils no other.
   */
  appendToLog(lines: { at: number }[], agentId?: string): void {
    const text = lines.flatMap((line) => (this.isForgotten(line.at) ? [] : `${JSON.stringify(line)}\n`)).join('');
    const path = this.paths.log(agentId);
    if (text) this.files.writing(path, () => appendFileSync(path, `\n${text}`, { mode: 0o600, flush: true }));
  }

  private snapshotFile(name: string): StoredFile<Snapshot> {
    return this.files.json(join(this.paths.snapshots, name), SnapshotSchema, 'durable');
  }

  /** Oldest first. */
  snapshots(problems: Problems): Snapshot[] {
    return namesIn(this.paths.snapshots)
      .flatMap((name) => this.snapshotFile(name).read(problems) ?? [])
      .filter(({ at }) => !this.isForgotten(at));
  }

  /** Keeps the session's first snapshot and its newest ones, and none that repeats the one before. */
  addSnapshot(documents: Snapshot['documents']): void {
    const [names, at] = [namesIn(this.paths.snapshots), this.clock.now()];
    const ending = `-${hashOf(JSON.stringify(documents))}.json`;
    if (names.at(-1)?.endsWith(ending)) return;
    this.snapshotFile(`${at}${ending}`).write({ at, documents });
    for (const name of names.slice(1, 1 - MOST_SNAPSHOTS)) this.files.remove(this.snapshotFile(name).path);
  }

  /** The sessions of a project share their copies, so each text is stored once. */
  private copyFile(fingerprint: string): StoredFile<{ text: string }> {
    const { copies } = projectPaths(this.home, this.projectId);
    return this.files.json(join(copies, `${fingerprint}.json`), CopySchema, 'durable');
  }

  copy(fingerprint: string, problems: Problems): string | undefined {
    return this.copyFile(fingerprint).read(problems)?.text;
  }

  /** `redactedText` is called only if the copy is not there yet. */
  saveCopy(fingerprint: string, redactedText: () => string): void {
    const file = this.copyFile(fingerprint);
    if (!existsSync(file.path)) file.write({ text: redactedText() });
  }

  private compactionFile(name: string): StoredFile<OpenCompaction> {
    return this.files.json(join(this.paths.compactions, name), OpenCompactionSchema, 'cache');
  }

  /** Those of the main conversation and of all subagents. Each has at most one. */
  openCompactions(): OpenCompaction[] {
    return namesIn(this.paths.compactions)
      .flatMap((name) => this.compactionFile(name).read() ?? [])
      .filter(({ at }) => !this.isForgotten(at));
  }

  saveOpenCompaction(compaction: OpenCompaction): void {
    this.compactionFile(compactionName(compaction)).write(compaction);
  }

  closeCompaction(compaction: OpenCompaction): void {
    this.files.remove(join(this.paths.compactions, compactionName(compaction)));
  }

  private briefFile(name: string): StoredFile<DeliveredBrief> {
    return this.files.json(join(this.paths.briefs, name), DeliveredBriefSchema, 'cache');
  }

  /** Oldest first. */
  deliveredBriefs(problems?: Problems): DeliveredBrief[] {
    return namesIn(this.paths.briefs)
      .flatMap((name) => this.briefFile(name).read(problems) ?? [])
      .filter(({ at }) => !this.isForgotten(at));
  }

  /** Keeps the newest ones. Saving one again replaces it. */
  saveDeliveredBrief(brief: DeliveredBrief): void {
    this.briefFile(`${brief.at}.json`).write(brief);
    for (const name of namesIn(this.paths.briefs).slice(0, -MOST_BRIEFS)) this.files.remove(this.briefFile(name).path);
  }

  saveReplay(replay: Replay): void {
    // Of two duplicate hooks only one gets a waiting handoff, and the other's shorter answer must not replace it.
    if ((replayedText(this.paths.replay, replay.about)?.length ?? -1) < replay.text.length)
      this.files.writeText(this.paths.replay, JSON.stringify(replay), 'cache');
  }

  saveReport(markdown: string): string {
    this.files.writeText(this.paths.report, `${markdown}\n`, 'cache');
    return this.paths.report;
  }
}
