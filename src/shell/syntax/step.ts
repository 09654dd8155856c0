/** One program that a line runs, with its wrappers (`sudo`, `npx`, `uv run`) taken off. */
export interface Step {
  /** In lower case, without folder or `.exe`. Empty for a bare redirection. */
  program: string;
  /** The program as typed: `./scripts/test.sh`. */
  path: string;
  args: string[];
  /** The wrappers' own words, in order. */
  wrappers: string[];
  /** The variables that the line sets for it, as `NAME=value`. A later one overrides an earlier one. */
  environment: string[];
  /** Words whose value the line does not spell out: variables, substitutions, globs. They keep their source text. */
  unexpanded: ReadonlySet<string>;
  /** The last folder known; `adrift` says that the step ran somewhere else. */
  folder: string;
  /** In a container, or after a `cd` that cannot be followed: its paths mean nothing here. */
  adrift: boolean;
  /** After such a `cd`, the folder as the line names it: `$(mktemp -d)`. */
  computedFolder?: string;
  redirections: Redirection[];
  /** A heredoc or here-string, and whether the program gets exactly that text. */
  input?: { text: string; exact: boolean };
  pipedFrom?: Step;
  /** The later steps of its pipeline. */
  pipedTo: Step[];
  /** Inside `$(...)`. */
  captured: boolean;
  /** In a loop whose rounds cannot be counted. */
  repeated: boolean;
  /** In a loop whose rounds are spelt out: the steps of all of them. */
  loop?: Step[];
  background: boolean;
  /** Whose exit status each `$?` in `args` stands for. */
  statuses: Flow[];
}

export interface Redirection {
  stream: 'in' | 'out' | 'error' | 'both';
  append: boolean;
  target: string;
  /** The file, when the target is spelt out and is no device. */
  path?: string;
}

/** How the steps' exit statuses decide what runs next. */
export type Flow =
  | { type: 'step'; step: Step }
  | { type: 'sequence'; parts: Flow[] }
  | { type: 'and' | 'or'; left: Flow; right: Flow }
  | { type: 'if'; test: Flow; yes: Flow; no: Flow }
  /** `maybe` runs any number of times and ends with any status. */
  | { type: 'not' | 'subshell' | 'maybe'; body: Flow }
  /** `ok` is undefined when the status is not spelt out; `of` is the flow whose status is passed on. */
  | { type: 'exit'; ok?: boolean; of?: Flow };

export interface CommandLine {
  /** In the order in which they start. */
  steps: Step[];
  flow: Flow;
}

export const NOTHING: Flow = { type: 'sequence', parts: [] };

export function sends(step: Step, stream: 'out' | 'error'): Redirection | undefined {
  return step.redirections.findLast((redirection) => redirection.stream === stream || redirection.stream === 'both');
}
