import type { JsonObject } from '../../text/json.ts';
import type { Environment } from './host.ts';

/** Hooks that are installed only on request: `guard` runs before a tool, `finish` at the end of a turn. */
export type Feature = 'guard' | 'finish';

export type SetupScope = 'user' | 'project';

/** Where a person runs dogear from. */
export interface SetupPlace {
  env: Environment;
  /** The project's root. */
  root: string;
}

/** Our group in one event's list. An event has at most one. */
export interface SharedHook {
  event: string;
  /** Absent for a hook that is always installed. */
  feature?: Feature;
  /** The handler's keys besides `type` and `command`, such as its timeout in the host's unit. */
  options: JsonObject;
}

/** A file of `hooks.<Event>[].hooks[]` groups that the user and other tools write to as well. */
export interface SharedSettings {
  kind: 'shared';
  hooks: SharedHook[];
  /** Whether the host can read the file when it holds comments. They are kept either way. */
  readsComments: boolean;
}

export interface Invocation {
  /** The launcher's path. */
  launcher: string;
  /** The shell line that runs this host's hook. */
  command: string;
}

/** A file that is ours alone. */
export interface OwnFile {
  kind: 'own';
  content(invocation: Invocation, features: Feature[]): string;
  /** The features of a file that any release of dogear wrote. Undefined for someone else's file. */
  featuresIn(text: string): Feature[] | undefined;
}

export interface Diagnostic {
  /** A `problem` keeps dogear from working as it was set up to, and makes `doctor` fail. */
  level: 'ok' | 'warning' | 'problem';
  message: string;
  fix?: string;
}

export interface Inspection extends SetupPlace {
  /** The files that hold our hooks for this host and project. There is none when only the plugin is installed. */
  files: string[];
  /** A JSON settings file's content; empty when it is missing or does not parse. */
  readSettings(path: string): JsonObject;
}

export interface HostSetup {
  /** The client's executable, which answers `--version`. */
  program: string;
  /** The first release that can deliver a brief. */
  minimumVersion: string;
  /** The user's configuration folder. If it exists, the host counts as installed. */
  configFolder(env: Environment): string;
  /** The file that takes our hooks. */
  file(scope: SetupScope, place: SetupPlace): string;
  format: SharedSettings | OwnFile;
  /** True when a hook that fails blocks the agent, so that the command must succeed even without its launcher. */
  blocksOnFailure: boolean;
  /** What runs hook commands on Windows. */
  windowsShell: 'bash' | 'powershell';
  /** What the user needs to know after the hooks changed, such as an approval step. */
  notes?(scope: SetupScope): string[];
  /** For a host that can install dogear as a plugin of its own: the settings file that has it turned on. */
  pluginEnabledIn?(inspection: Inspection): string | undefined;
  /** What `doctor` can learn only with knowledge of this host. */
  inspect?(inspection: Inspection): Diagnostic[] | Promise<Diagnostic[]>;
}
