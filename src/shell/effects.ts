import type { Switch } from './branch.ts';
import type { Check } from './checks/check.ts';
import type { Output } from './outcome/output.ts';
import type { Fate } from './outcome/trace.ts';
import type { Step } from './syntax/step.ts';
import type { Undoing } from './undo.ts';

export const OUTCOMES = ['ok', 'failed', 'unknown'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export const CHECK_KINDS = ['test', 'lint', 'types', 'build'] as const;
export type CheckKind = (typeof CHECK_KINDS)[number];

/** `tail` keeps the last lines of an output, and a `search` any others. */
export const FILTERS = ['tail', 'search'] as const;
export type Filter = (typeof FILTERS)[number];

export const ACTION_KINDS = [
  'commit',
  'push',
  'tag',
  'merge',
  'pull request',
  'issue',
  'comment',
  'release',
  'publish',
  'deploy',
  'migration',
  'request',
] as const;
export type ActionKind = (typeof ACTION_KINDS)[number];

/**
 * What keeps a command from doing its work at all.
 * - `program`, `script`: the program, or the package script or task, does not exist.
 * - `dependency`: something that it runs or imports does not.
 * - `usage`: it does not know an option or a subcommand.
 * - `folder`: it ran outside the project that it needs.
 * - `setup`: it lacks a build tag, a variable or a permission.
 * - `route`: the server has no such address.
 * - `quoting`: the shell ran what stood in backticks in one of its texts.
 */
export const OBSTACLES = ['program', 'script', 'dependency', 'usage', 'folder', 'setup', 'route', 'quoting'] as const;
export type Obstacle = (typeof OBSTACLES)[number];

export type FileChange = 'created' | 'edited' | 'deleted';

/** First and last line, counted from 1. */
export type LineRange = [number, number];

export interface ShellCommand {
  line: string;
  folder: string;
  dialect: 'posix' | 'powershell';
}

export interface CallResult {
  output: string;
  /** Undefined when the host does not say. A host that only flags errors gives 0 or 1. */
  exitCode?: number;
  /** Killed, timed out or interrupted: whatever it printed, it did not run to its end. */
  cutShort?: boolean;
  /** The host left out part of the output, so it is not the whole of a file that was printed. */
  truncated?: boolean;
  /** The name of one of the host's own tools, other than those that run commands and read or edit files. */
  tool?: string;
}

/** What makes two actions the same one, for those that are not safe to repeat. */
export interface Identity {
  /** `pull request`, `comment`, `POST`. */
  act: string;
  /** A branch, title, number, version or URL. Absent when only the work tree can tell: see `namedBy`. */
  name?: string;
  namedBy?: 'branch' | 'manifest';
  /** The repository, tracker or registry, when the call names it. */
  scope?: string;
  /** Where it ran, when that decides the name or the repository. */
  folder?: string;
}

export interface Action {
  action: ActionKind;
  /** The program and the words that say what it acted on, without bodies, headers or messages: `gh pr merge 212`. */
  command: string;
  outcome: Outcome;
  /** What it left behind: `4be91c2`, `#212`, `v1.2.0`, `origin feat/refunds`, a URL. */
  receipt?: string;
  /** A commit's subject, or the title of a pull request, issue or release. */
  title?: string;
  /** What was done to a thing that was there already, in the past tense: `closed`, `edited`, `queued for merging`. */
  verb?: string;
  /** The repository or tracker that the call or its result names, such as `dev/shop`. */
  repository?: string;
  /** Where the command ran, unless that is on another machine or cannot be told. */
  folder?: string;
  /** The folder as the line names it, if only the shell could work it out. */
  computedFolder?: string;
  identity?: Identity;
  /** The remote's branches and tags that a push reported as moved, or if it failed, as rejected. */
  refs?: string[];
  /** The file in which a version bump sets the version, where the command leaves no doubt. */
  manifest?: string;
  /** It failed only in that an earlier step kept it from running. */
  skipped?: boolean;
  /** The decisive line of a failure. */
  detail?: string;
}

/** What one command line did. Text is whole and unredacted; paths come from `resolvePath`. */
export interface Effects extends Undoing {
  checks: Check[];
  actions: Action[];
  /** `text` is set when the output is exactly that file, or that range of it. */
  reads: { path: string; range?: LineRange; text?: string }[];
  /** Only writes that are known to have run. `text` is the whole new content, when the line spells it out. */
  writes: { path: string; change: FileChange; text?: string }[];
  /** The branch that the line is known to have left checked out. */
  branch?: string;
  switches?: Switch[];
}

/** How a line ran, step by step. */
export interface Course {
  steps: Step[];
  checks: Map<Step, Check>;
  /** The steps that are one-way actions. */
  actions: Step[];
  /** Reads the output, if that has not been needed yet. */
  settled(): { output: Output; fates: Map<Step, Fate> };
}

/** Commands that a project's configuration adds to the built-in tables, each matched by its leading words. */
export interface ExtraCommands {
  checks: string[];
  actions: { command: string; kind: ActionKind }[];
}
