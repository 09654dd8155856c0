// What makes two runs the same check.
import type { CheckKind, Outcome } from '../effects.ts';
import { redirectedWrites, writesOf } from '../files/writes.ts';
import { hasOption, typed, wordSet } from '../syntax/arguments.ts';
import { gitWords } from '../syntax/scripts.ts';
import type { Step } from '../syntax/step.ts';
import { undoOf } from '../undo.ts';
import type { CheckStep } from './recognise.ts';

export interface Check {
  check: CheckKind;
  /** The command as a person would type it again, without pipes and redirections: `npm test`. */
  command: string;
  /** Where it ran. Runs with the same command and folder are the same check. */
  folder: string;
  outcome: Outcome;
  /** The decisive line of a failure. */
  detail?: string;
  /** From the runner's own summary: `212 passed, 3 failed`. */
  counts?: string;
  /** Whether the work was stashed while it ran. Absent when the line has no stash, and so does not tell. */
  stashed?: boolean;
  /** The files that the rest of the line was to write. */
  laterEdits?: string[];
  /** The rest of the line may have rewritten files that it does not name. */
  laterRewrite?: boolean;
}

const TIMING = /^(?:time|g?timeout)$/;

const GIT_REWRITES = /^(?:pull|merge|rebase|switch|checkout|reset|restore|cherry-pick|revert|apply|am|clean)$/;
const FORMATS = /^(?:--write|--fix|--apply|(?:\w+:)?(?:fmt|format|fix)(?::\w+)?)$/;
const FORMATTERS = wordSet('black isort gofmt goimports rustfmt patch');

function runsStashed(earlier: Step[], later: Step[]): boolean | undefined {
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

export function asCheck({ step, kind }: CheckStep, steps: Step[], outcome: Outcome): Check {
  // A time limit or a variable does not make it another check.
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
    command: typed([...wrappers, step.path, ...step.args]),
    folder: step.folder,
    outcome,
    stashed: runsStashed(steps.slice(0, index), later),
    laterEdits: edits.length ? edits : undefined,
    laterRewrite: later.some(rewritesFiles) || undefined,
  };
}
