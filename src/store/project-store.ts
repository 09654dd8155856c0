import { join } from 'node:path';
import type { Note } from '../notes/note.ts';
import { NoteSchema } from '../notes/note.ts';
import type { Clock } from '../runtime/clock.ts';
import type { Problems } from '../runtime/problems.ts';
import { hashOf } from '../text/hash.ts';
import type { Cutoffs } from './cutoffs.ts';
import type { StoredFile } from './files.ts';
import { namesIn, StoreFiles } from './files.ts';
import { keyOfLabel, projectPaths } from './layout.ts';
import type { Firing, Handoff, LastSession, Link } from './schemas.ts';
import {
  FiringSchema,
  ForgottenEventsSchema,
  HandoffSchema,
  LastSessionSchema,
  LinkSchema,
  RecentSessionsSchema,
} from './schemas.ts';

const MOST_RECENT_SESSIONS = 6;

/** What the store holds for a project. Notes and a handoff from before a reset are never returned. */
export class ProjectStore {
  readonly paths: ReturnType<typeof projectPaths>;
  private readonly files: StoreFiles;

  constructor(
    home: string,
    private readonly clock: Clock,
    readonly id: string,
    private readonly cutoffs: Cutoffs,
  ) {
    this.paths = projectPaths(home, id);
    this.files = new StoreFiles(home);
  }

  /** Each note has a file of its own, so that two writers at the same moment cannot lose one. */
  private noteFile(name: string): StoredFile<Note> {
    return this.files.json(join(this.paths.notes, name), NoteSchema, 'durable');
  }

  /** The project's notes and those of all its sessions, oldest first. */
  notes(problems?: Problems): Note[] {
    return namesIn(this.paths.notes)
      .filter((name) => name.endsWith('.json'))
      .flatMap((name) => this.noteFile(name).read(problems) ?? [])
      .filter(({ at, session }) => at > this.cutoffs.of(this.id, session))
      .sort((a, b) => a.at - b.at);
  }

  writeNote(note: Note): void {
    this.noteFile(`${note.id}.json`).write(note);
  }

  removeNote({ id }: Note): void {
    this.files.remove(this.noteFile(`${id}.json`).path);
  }

  private get handoffFile(): StoredFile<Handoff> {
    return this.files.json(this.paths.handoff, HandoffSchema, 'durable');
  }

  waitingHandoff(problems?: Problems): Handoff | undefined {
    const handoff = this.handoffFile.read(problems);
    if (!handoff || handoff.expiresAt <= this.clock.now()) return undefined;
    return handoff.at > this.cutoffs.of(this.id, keyOfLabel(handoff.from)) ? handoff : undefined;
  }

  leaveHandoff(handoff: Handoff): void {
    this.handoffFile.write(handoff);
  }

  /** Of several processes that try at once, exactly one gets true. */
  takeHandoff(): boolean {
    return this.files.takeOnce(this.paths.handoff);
  }

  private linkFile(receiverKey: string): StoredFile<Link> {
    return this.files.json(join(this.paths.links, `${receiverKey}.json`), LinkSchema, 'durable');
  }

  /** The link by which a session took over another. A reset of either end cuts it. */
  linkTo(receiverKey: string): Link | undefined {
    const link = this.linkFile(receiverKey).read();
    const isCut = link && [link.from, link.to].some((end) => link.at <= this.cutoffs.of(this.id, keyOfLabel(end)));
    return isCut ? undefined : link;
  }

  private get recentFile(): StoredFile<string[]> {
    return this.files.json(this.paths.recentSessions, RecentSessionsSchema, 'cache');
  }

  /** The keys of the sessions for which hooks have lately run. They spare opening every session of the store. */
  recentSessions(): string[] {
    return this.recentFile.read() ?? [];
  }

  /** Of two sessions that are added at once, one may be missing until its next hook. */
  addRecentSession(key: string): void {
    const keys = this.recentSessions();
    if (!keys.includes(key)) this.recentFile.write([...keys, key].slice(-MOST_RECENT_SESSIONS));
  }

  /** `place` is a hash of a work tree and a branch. */
  lastSessionAt(place: string): StoredFile<LastSession> {
    return this.files.json(join(this.paths.lastSessions, `${place}.json`), LastSessionSchema, 'cache');
  }

  /** Whether another session has taken over this one's work. */
  wasTakenOver(key: string): boolean {
    return namesIn(this.paths.links).some((name) => {
      const link = this.linkTo(name.replace(/\.json$/, ''));
      return link !== undefined && keyOfLabel(link.from) === key;
    });
  }

  /** Each refusal has a file of its own, so that hooks which run at once lose no count. */
  private firingFile(name: string): StoredFile<Firing> {
    return this.files.json(join(this.paths.firings, name), FiringSchema, 'durable');
  }

  firings(): Firing[] {
    return namesIn(this.paths.firings).flatMap((name) => this.firingFile(name).read() ?? []);
  }

  /** Duplicate hooks give the same `call`, and are counted once. */
  addFiring(guard: string, call: string): void {
    this.firingFile(`${hashOf(`${guard}\n${call}`)}.json`).write({ guard, at: this.clock.now() });
  }

  private forgottenFile(name: string): StoredFile<string[]> {
    return this.files.json(join(this.paths.forgottenEvents, name), ForgottenEventsSchema, 'durable');
  }

  addForgottenEvents(checksums: string[]): void {
    this.forgottenFile(`${hashOf(checksums.join())}.json`).write(checksums);
  }

  /** The events of the sessions that were reset one by one. `version` changes with them. They are read on first use. */
  forgottenEvents(): { version: string; has: (checksum: string) => boolean } {
    const names = namesIn(this.paths.forgottenEvents);
    let checksums: Set<string> | undefined;
    const has = (checksum: string): boolean => {
      checksums ??= new Set(names.flatMap((name) => this.forgottenFile(name).read() ?? []));
      return checksums.has(checksum);
    };
    return { version: names.join(), has };
  }

  /** The ids of the relayed changes that were applied. They are the project's, so they outlive a pruned session. */
  appliedChanges(): Set<string> {
    return new Set(namesIn(this.paths.appliedChanges));
  }

  markApplied(changeId: string): void {
    this.files.writeText(join(this.paths.appliedChanges, changeId), '', 'durable');
  }
}
