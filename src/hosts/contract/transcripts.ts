import type { SessionEvent } from '../../record/events.ts';
import type { Environment } from '../../runtime/environment.ts';
import type { JsonObject } from '../../text/json.ts';

export interface SessionIdentity {
  sessionId: string;
  /** The folder in which the session started. */
  folder: string;
  /** A subagent's file, which `find` could not tell by its name. It is not listed as a session. */
  isSubagent?: boolean;
}

/** One file of a session. */
export interface Source {
  path: string;
  /** Set for a subagent's file. The files without it are the main conversation, in order, and share one reader. */
  agentId?: string;
  /** Only the bytes before this offset belong to the session. */
  end?: number;
  /** Why a part of the session cannot be read. */
  gap?: string;
}

/** Turns one conversation's records into events. It never throws, and ignores records that it does not know. */
export interface TranscriptReader {
  /** A transcript that is one JSON document, and not lines, arrives as a single record. */
  read(record: JsonObject): SessionEvent[];
  /**
   * What the next run needs in order to go on from here as if it had never stopped. It is stored, so it is
   * plain JSON that stays small, and it holds no file contents or tool output.
   */
  memory(): unknown;
}

export interface HostTranscripts {
  /** Whose file this is, judged by its content. Undefined for another host's file. */
  identify(path: string): SessionIdentity | undefined;
  /**
   * The files of main sessions on this machine, by their names alone: none is opened.
   * `roots` is a hint for speed: the caller wants only sessions started in or below one of them.
   */
  find(env: Environment, roots?: string[]): string[];
  /**
   * The shell line that the user has just typed with `!`, if that is the last thing they typed. A host gives it the
   * agent's environment and logs it only afterwards, but adds it to its prompt history before it runs.
   */
  typedCommand(env: Environment, now: number): string | undefined;
  sources(path: string): Source[];
  /** The name that the user or the host gave the session, not redacted. It reads a bounded part of the file. */
  titleOf?(path: string, sessionId: string): string | undefined;
  /** For a host whose `sources` searches among other sessions' files: a `sources` for many sessions, which searches once. */
  sourcesInBulk?(): (path: string) => Source[];
  /**
   * `memory` is undefined at the start of a conversation, whose first file is at `path`.
   * Returns undefined when the memory cannot be used, which causes a rebuild.
   * `agentId` is set when a subagent's file is read as a part of its parent's session.
   */
  reader(memory: unknown, path: string, agentId?: string): TranscriptReader | undefined;
  /**
   * For a host that writes a compaction only after its hooks: by a reader's memory, the `keptTail` that an automatic
   * compaction would have now.
   */
  willKeepSince?(memory: unknown): number | undefined;
  /** True for a line that its first bytes show to be of no use, which spares parsing it. */
  skips?(start: string): boolean;
}
