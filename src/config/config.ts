import type { ExtraCommands } from '../shell/effects.ts';

interface UserCommand {
  /** The folder to which it is limited. */
  project?: string;
  seconds: number;
}

export interface StartCommand extends UserCommand {
  command: string;
  onResume: boolean;
}

export interface FinishStep extends UserCommand {
  command?: string;
  /** A file that gets a copy of the report. `true` asks only for the one in the store. */
  report?: true | string;
}

export const BUILT_IN_GUARDS = ['repeats', 'secret-files'] as const;

/** What a guard refuses: a call that meets any of the lists. */
export interface RuleLists {
  /** Globs, relative to the project. */
  read?: string[];
  edit?: string[];
  commands?: string[];
  tools?: string[];
  /** Regular expressions for the lines that a commit or push adds, in the files that `in` names. */
  added?: string[];
  in?: string[];
}

export interface GuardRule extends RuleLists {
  name: string;
  reason: string;
  whileExists?: string;
}

export interface Guards {
  off: (typeof BUILT_IN_GUARDS)[number][];
  /** Globs of files that hold no secrets, whatever their names say. */
  notSecret: string[];
  rules: GuardRule[];
}

// A new setting goes here and in schema.ts. Checking, merging and messages follow from the schema.
export interface Config {
  /** The most that a brief may take, in UTF-8 bytes. */
  budget: number;
  /** Globs, relative to the project. */
  documents: { include: string[]; exclude: string[] };
  commands: ExtraCommands;
  secretPatterns: string[];
  /** Whether a new session is told that the last one left work unfinished. */
  pointer: boolean;
  guards: Guards;
  retention: { days: number; megabytes: number };
  start: StartCommand[];
  finish: FinishStep[];
}

export const MIN_BUDGET = 1000;
export const MAX_BUDGET = 9500;

export const DEFAULT_CONFIG: Config = {
  budget: 5000,
  documents: { include: [], exclude: [] },
  commands: { checks: [], actions: [] },
  secretPatterns: [],
  pointer: true,
  guards: { off: [], notSecret: [], rules: [] },
  retention: { days: 30, megabytes: 200 },
  start: [],
  finish: [],
};

export interface LoadedConfig {
  config: Config;
  /** One line each, naming the file, the key and the fix. */
  mistakes: string[];
  /** The files that were read. Later ones win. */
  files: ConfigFile[];
}

export interface ConfigFile {
  path: string;
  /** A file is the main checkout's when it is seen from a linked work tree. */
  owner: 'user' | 'main checkout' | 'project';
}
