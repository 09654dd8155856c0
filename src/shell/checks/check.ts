// What makes two runs the same check.

import { wordSet } from '../../text/word-set.ts';
import type { CheckKind, Filter, Outcome } from '../effects.ts';
import { redirectedWrites, writesOf } from '../files/writes.ts';
import { hasOption, typed } from '../syntax/arguments.ts';
import { gitWords } from '../syntax/scripts.ts';
import type { Step } from '../syntax/step.ts';
import { undoOf } from '../undo.ts';
import { type CheckStep, checkOf } from './recognise.ts';

export interface Check {
  check: CheckKind;
  /** The command as a person would type it again, without pipes and redirections: `npm test`. */
  command: string;
  /** Where it ran. Runs with the same command and folder are the same check. */
  folder: string;
  /** It ran in this folder instead, which only the shell could work out. */
  computedFolder?: string;
  outcome: Outcome;
  /** For a pass that no exit status bears out: the filter that its output came through. */
  seenThrough?: Filter;
  /** For a failure: the filters through which it would have looked like a pass. */
  hiddenBy?: Filter[];
  /** The decisive line of a failure. */
  detail?: string;
  /** From the runner's own summary: `212 passed, 3 failed`. */
  counts?: string;
  /** The one command that the script or task ran, by its runner's banner. */
  script?: string;
  /** Whether the work was stashed while it ran. Absent when the line has no stash, and so does not tell. */
  stashed?: boolean;
  /** Whether it ran on files that were changed for a while and put back. Absent when the line does not tell. */
  swapped?: boolean;
  /** It failed before it could check anything, for the reason in `detail`. */
  unstarted?: boolean;
  /** The files that the rest of the line was to write. */
  laterEdits?: string[];
  /** The rest of the line may have rewritten files that it does not name. */
  laterRewrite?: boolean;
}

/** Of mise, and of npm and pnpm. */
const BANNER = /^(?:\[(?<name>[\w:-]+)\] \$|> (?:\S+@\S* )?(?<packageScript>[\w:-]+)(?: \S+)?\n>) (?<command>.+)$/gm;
const TIMING = /^(?:time|g?timeout)$/;
/** Variables that say how a run looks or where its tools are, and not what it tries. */
const NEUTRAL_VARIABLE =
  /^(?:CI|TERM|PATH|DEBUG|COLUMNS|PYTHON(?:UNBUFFERED|DONTWRITEBYTECODE|IOENCODING|UTF8)|NODE_NO_WARNINGS|RUST_(?:LOG|BACKTRACE)|\w*(?:COLOR|CACHE|TELEMETRY|TMP|PAGER)\w*|\w*HOME|CARGO_TARGET_DIR|NVM_DIR)$/i;
const LONGEST_VALUE = 30;
const NOTHING_STASHED = /^No (?:local changes to save|stash entries found)/m;

const GIT_REWRITES = /^(?:pull|merge|rebase|switch|checkout|reset|restore|cherry-pick|revert|apply|am|clean)$/;
const FORMATS = /^(?:--write|--fix|--apply|(?:\w+:)?(?:fmt|format|fix)(?::\w+)?)$/;
const FORMATTERS = wordSet('black isort gofmt goimports rustfmt patch');
/** These write no file, or only those that they name. */
const PLAIN =
  wordSet(`cd pushd popd echo printf true false : [ test export set unset sleep kill wait date pwd ls cat head tail
  grep rg wc sort uniq cut tr awk jq diff sed tee cp mv rm mkdir touch curl gh glab write-host write-output select-object`);

function runsStashed(earlier: Step[], later: Step[], printed: string): boolean | undefined {
  if (NOTHING_STASHED.test(printed) && !/^Saved working directory/m.test(printed)) return undefined;
  const isStash = (step: Step): boolean => /stash$/.test(undoOf(step)?.how ?? '');
  const [before, after] = [earlier.findLast(isStash), later.find(isStash)];
  if (!before) return after && undoOf(after)?.how === 'unstash';
  // A copy may have put the work back.
  const copied = earlier.slice(earlier.indexOf(before)).some(({ program }) => program === 'cp' || program === 'mv');
  return undoOf(before)?.how === 'stash' && !copied;
}

export function rewritesFiles({ program, args }: Step): boolean {
  if (program === 'git') return GIT_REWRITES.test(gitWords(args)[0] ?? '') && !hasOption(args, '-b', '-c');
  if (hasOption(args, '--check') || /^(?:echo|printf|grep|rg|gh|glab)$/.test(program)) return false;
  return FORMATTERS.has(program) || args.some((word) => FORMATS.test(word));
}

/** Any script or generator may, and so may a commit's hooks. */
function mayRewriteFiles(step: Step): boolean {
  if (rewritesFiles(step)) return true;
  if (step.program === 'git') return gitWords(step.args)[0] === 'commit' && !hasOption(step.args, '-n', '--no-verify');
  if (!step.program || PLAIN.has(step.program)) return false;
  const kind = checkOf(step, { checks: [], actions: [] })?.kind;
  return !kind || kind === 'build';
}

/** The variables that make it another check, as they would be typed. */
function settingsOf({ environment }: Step, wrappers: string[]): string[] {
  const settings = environment.filter((setting) => /^\w+=/.test(setting) && !wrappers.includes(setting));
  const values = new Map(settings.map((setting) => [setting.split('=', 1).join(''), setting.replace(/^\w+=/, '')]));
  return [...values]
    .filter(([name, value]) => value && !NEUTRAL_VARIABLE.test(name))
    .map(([name, value]) => `${name}=${value.length > LONGEST_VALUE ? '…' : typed([value])}`);
}

/** With options, a runner may go to other folders or narrow the run, and with several banners it ran more than one thing. */
export function scriptShown({ step, scripted }: CheckStep, printed: string): string | undefined {
  const [task, other] = step.args.filter((word) => word !== 'run');
  if (!scripted || !task || other) return undefined;
  const banners = [...printed.matchAll(BANNER)];
  const { name, packageScript, command } = (banners.length === 1 && banners[0]?.groups) || {};
  return (name ?? packageScript) === task && command && !/[…&|;$<>]/.test(command) ? command : undefined;
}

/** `printed` is the whole line's output. */
export function asCheck({ step, kind }: CheckStep, steps: Step[], outcome: Outcome, printed = ''): Check {
  // A time limit does not make it another check.
  const start = step.wrappers.findIndex((word) => !TIMING.test(word) && !/^(?:env$|-|\d|\w+=)/.test(word));
  const wrappers = start < 0 ? [] : step.wrappers.slice(start);
  const index = steps.indexOf(step);
  // What `tee` keeps of a check's own output is no edit.
  const later = steps.slice(index + 1).filter((other) => !step.pipedTo.includes(other));
  const edits = later
    .flatMap((other) => [...writesOf(other), ...redirectedWrites(other)])
    .map(({ path }) => path)
    .filter((path) => !step.redirections.some((redirection) => redirection.path === path));
  return {
    check: kind,
    command: [...settingsOf(step, wrappers), typed([...wrappers, step.path, ...step.args])].join(' '),
    folder: step.folder,
    computedFolder: step.computedFolder,
    outcome,
    stashed: runsStashed(steps.slice(0, index), later, printed),
    laterEdits: edits.length ? edits : undefined,
    laterRewrite: later.some(mayRewriteFiles) || undefined,
  };
}
