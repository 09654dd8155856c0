import type { Environment } from '../../runtime/environment.ts';
import type { JsonObject } from '../../text/json.ts';

/** Hooks that are installed only on request: `guard` runs before a tool, `finish` at the end of a turn. */
export type Feature = 'guard' | 'finish';

export type SetupScope = 'user' | 'project';

/** Where a person runs dogear from. */
export interface SetupPlace {
  env: Environment;
  /** The project's root. */
  root: string;
  /** The repository's main work tree, which `root` is not in a linked one. */
  mainRoot: string;
}

/** dogear's group of hooks in one event's list. An event has at most one such group. */
export interface SharedHook {
  event: string;
  matcher?: string;
  /** Absent for a hook that is always installed. */
  feature?: Feature;
  /** The first release that knows the event, if that is later than `minimumVersion`. */
  since?: string;
  /** That release came so soon after the minimum that a client which cannot be asked is taken to have it. */
  presumed?: true;
  /** The handler's keys besides `type` and `command`, such as its timeout in the host's unit. */
  options: JsonObject;
}

/** A file of `hooks.<Event>[].hooks[]` groups that the user and other tools write to as well: Claude Code, Codex, Gemini CLI. */
export interface SharedSettings {
  kind: 'shared';
  hooks: SharedHook[];
  /** Whether the host can read the file when it holds comments. Setup keeps the comments either way. */
  readsComments: boolean;
}

export interface Invocation {
  /** The launcher's path. */
  launcher: string;
  /** The store's folder of markers, one for each Copilot CLI session whose brief is due. */
  dueMarkers: string;
  /** The shell line that runs this host's hook. */
  command: string;
}

/** A file that only dogear writes: the hooks file of Copilot CLI, the plugin of OpenCode. */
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

/**
 * How the launcher tells the user that dogear cannot start. It is a shell script, so it picks the hook calls to
 * answer by extended regular expressions on their payloads. Any other call gets no output.
 */
export interface LauncherNotice {
  reply(notice: string): JsonObject;
  always?: string;
  oncePerSession?: string;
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
  /** A folder without which the host does not read the project's file, though that may lie elsewhere. */
  projectFolder?(place: SetupPlace): string;
  format: SharedSettings | OwnFile;
  /** True for Copilot CLI and Gemini CLI, where a failing hook blocks the agent. The command must then succeed even without its launcher. */
  blocksOnFailure: boolean;
  launcherNotice: LauncherNotice;
  /** What the host prefers for hook commands on Windows. `doctor` tests them in it. */
  windowsShell: 'bash' | 'powershell' | 'cmd';
  /** What the user needs to know after the hooks changed, such as an approval step. */
  notes?(scope: SetupScope): string[];
  /** Claude Code and Codex can install dogear as a plugin. Returns the settings file that turns the plugin on. */
  pluginEnabledIn?(inspection: Inspection): string | undefined;
  /** What `doctor` can learn only with knowledge of this host. */
  inspect?(inspection: Inspection): Diagnostic[] | Promise<Diagnostic[]>;
}
