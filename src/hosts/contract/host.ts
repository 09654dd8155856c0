import type { HostHooks } from './hooks.ts';
import type { HostSetup } from './setup.ts';
import type { HostTranscripts } from './transcripts.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

/** An agent client. Its parts load on demand, because a hook pays for every byte that it loads. */
export interface Host {
  /** As typed after `--host` and `hook`. */
  name: string;
  title: string;
  /** The session whose agent is running this process from its shell; `{}` when the host does not say which. */
  callingAgent(env: Environment): { sessionId?: string } | undefined;
  /** Names of instruction files that the host puts back by itself after a compaction, fresh from the disk or not. */
  instructionFiles: string[];
  /** Whether the agent's shell is told its session. If not, the commands that a brief names carry `--session`. */
  shellKnowsSession: boolean;
  /** How many bytes of the user's newest prompts the host is sure to carry over a compaction, word for word. */
  keptPromptBytes: number;
  /** True when the client itself runs this hook, and is known to close the hook's input and to read all its output. */
  keepsPipesMoving?(env: Environment): boolean;
  transcripts(): Promise<HostTranscripts>;
  hooks(): Promise<HostHooks>;
  setup(): Promise<HostSetup>;
}
