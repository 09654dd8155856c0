import type { Environment } from '../../runtime/environment.ts';
import type { JsonObject } from '../../text/json.ts';
import type { HostHooks } from './hooks.ts';
import type { HostSetup } from './setup.ts';
import type { HostTranscripts } from './transcripts.ts';

/** What can be seen of a session as it starts. */
export interface Launch {
  env: Environment;
  /** The first record of its transcript, or an empty one. */
  firstRecord(): JsonObject;
  /** Those with which the client was started. None if that cannot be seen. */
  typedArguments(): string[];
}

/** An agent client. Its transcript reader and its setup load on demand, because most hooks need neither. */
export interface Host {
  /** As typed after `--host` and `hook`. It is also the name of the client's program. */
  name: string;
  title: string;
  /** The host that this one was forked from, whose variables it sets too and whose hooks it can run. */
  forkOf?: Host;
  /** The session whose agent is running this process from its shell; `{}` when the host does not say which. */
  callingAgent(env: Environment): { sessionId?: string } | undefined;
  /** The session in which the user typed this command, on a host whose `!` does not run it as the agent's shell would. */
  typedIn?(env: Environment): string | undefined;
  /**
   * The instruction files that the host puts back by itself after a compaction, fresh from the disk or not. Each path
   * starts at the project's root or at the host's own folder.
   */
  instructionFiles: string[];
  /** Whether the agent's shell is told its session. If not, the commands that a brief names carry `--session`. */
  shellKnowsSession: boolean;
  /** How many bytes of the user's newest prompts the host is sure to carry over a compaction, word for word. */
  keptPromptBytes: number;
  /** What a person types before a session's id to go on with it. */
  resumeCommand: string;
  /** A rewind cuts the transcript's end off. The other hosts log a rewind. */
  rewindsByCutting?: true;
  /** Whether a script runs it for one prompt, with nobody there to carry the work on. */
  isOneOff(launch: Launch): boolean;
  /** Its hooks are told the client's process, so that is not looked for among their ancestors. */
  tellsPid?: true;
  /** Whether a process with these arguments may hold the sessions of several terminals. */
  isServer?(words: string[]): boolean;
  /** Part of the gate tier, so it imports no reader, validator or shell parser. */
  hooks: HostHooks;
  transcripts(): Promise<HostTranscripts>;
  setup(): Promise<HostSetup>;
}
