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

/** The work tree whose next session takes it. */
export function treeOf({ root, from }: Handoff): string {
  return root ?? from.project.root;
}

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

  /** The time of the project's last reset, or -1. */
  get cutoff(): number {
    return this.cutoffs.of(this.id);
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

  private handoffFile(path: string): StoredFile<Handoff> {
    return this.files.json(path, HandoffSchema, 'durable');
  }

  /** A file's name is only a key for writing: its work tree may have moved since. */
  private storedHandoffs(problems?: Problems): { path: string; handoff: Handoff }[] {
    const paths = namesIn(this.paths.handoffs).map((name) => join(this.paths.handoffs, name));
    return [...paths, this.paths.handoff].flatMap((path) => {
      const handoff = this.handoffFile(path).read(problems);
      return handoff ? { path, handoff } : [];
    });
  }

  /** At most one for each work tree. */
  waitingHandoffs(problems?: Problems): Handoff[] {
    return this.storedHandoffs(problems)
      .map(({ handoff }) => handoff)
      .filter(
        ({ at, expiresAt, from }) => expiresAt > this.clock.now() && at > this.cutoffs.of(this.id, keyOfLabel(from)),
      );
  }

  waitingHandoff(root: string, problems?: Problems): Handoff | undefined {
    return this.waitingHandoffs(problems).find((handoff) => treeOf(handoff) === root);
  }

  /** It replaces the one of its work tree. Those that have expired go too. */
  leaveHandoff(left: Handoff): void {
    const own = join(this.paths.handoffs, `${hashOf(treeOf(left))}.json`);
    this.handoffFile(own).write(left);
    for (const { path, handoff } of this.storedHandoffs())
      if (path !== own && (treeOf(handoff) === treeOf(left) || handoff.expiresAt <= left.at)) this.files.remove(path);
  }

  /** Of several processes that try at once, exactly one gets true. */
  takeHandoff(root: string): boolean {
    return this.storedHandoffs().some(({ path, handoff }) => treeOf(handoff) === root && this.files.takeOnce(path));
  }

  /** Takes back whatever waits to hand this session over. */
  takeHandoffsOf(giverKey: string): void {
    for (const handoff of this.waitingHandoffs())
      if (keyOfLabel(handoff.from) === giverKey) this.takeHandoff(treeOf(handoff));
  }

  private linkFile(receiverKey: string): StoredFile<Link> {
    return this.files.json(join(this.paths.links, `${receiverKey}.json`), LinkSchema, 'durable');
  }

  /** The link by which a session took over another. A reset of either end cuts it. */
  linkTo(receiverKey: string): Link | undefined {
    const link = this.linkFile(receiverKey).read();
    return link && !this.isCut(link) ? link : undefined;
  }

  isCut({ at, from, to }: Link): boolean {
    return [from, to].some((end) => at <= this.cutoffs.of(this.id, keyOfLabel(end)));
  }

  links(): Link[] {
    return namesIn(this.paths.links).flatMap((name) => this.linkTo(name.replace(/\.json$/, '')) ?? []);
  }

  /** The links that lead to a session, oldest first. Work may come back to a session, which then counts only once. */
  linksBehind(key: string, last = this.linkTo(key)): Link[] {
    const [links, met]: [Link[], Set<string>] = [[], new Set([key])];
    for (let link = last; link && !met.has(keyOfLabel(link.from)); link = this.linkTo(keyOfLabel(link.from))) {
      met.add(keyOfLabel(link.from));
      links.unshift(link);
    }
    return links;
  }

  /** The keys of the sessions that this one continues, and its own. They share their notes with it. */
  chainKeys(key: string): string[] {
    return [...this.linksBehind(key).map(({ from }) => keyOfLabel(from)), key];
  }

  /** A session continues one other, so this replaces an earlier link to it. */
  writeLink(link: Link): void {
    this.linkFile(keyOfLabel(link.to)).write(link);
  }

  removeLink({ to }: Link): void {
    this.files.remove(this.linkFile(keyOfLabel(to)).path);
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
    return this.links().some(({ from }) => keyOfLabel(from) === key);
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
