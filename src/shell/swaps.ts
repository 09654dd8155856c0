// Files that a line changes for a while and then puts back, as when it tries a test without the fix.
import { nameOf, pathWithin } from '../text/paths.ts';
import { redirectedWrites, writesOf } from './files/writes.ts';
import { isInline } from './lessons/programs.ts';
import type { Fate } from './outcome/trace.ts';
import { hasOption } from './syntax/arguments.ts';
import { fileAt } from './syntax/scope.ts';
import { gitFolderOf, gitWords } from './syntax/scripts.ts';
import type { Step } from './syntax/step.ts';
import { undoOf } from './undo.ts';

export interface Swap {
  /** A file, or a folder if the line does not name the files. */
  path: string;
  /** From the step that changed it to the one that put it back. */
  steps: Step[];
  /** It came back from git or from the line's own copy, so the line's writes to it came to nothing. */
  exact: boolean;
}

interface Change {
  step: Step;
  paths: string[];
  mayPutBack: boolean;
}

const BRINGS_COMMITS = /^(?:merge|rebase|revert|cherry-pick|am|pull)$/;
const KEEPS_WORK = /^(?:add|commit|push)$/;
const EDITS_IN_PLACE = /^(?:g?sed|perl)$/;
const COPIES = /^(?:cp|mv)$/;

function gitVerbOf({ program, args }: Step): string {
  return (program === 'git' && gitWords(args)[0]) || '';
}

function isPatch(step: Step): boolean {
  return (
    (gitVerbOf(step) === 'apply' || step.program === 'patch') &&
    !hasOption(step.args, '--check', '--cached', '--dry-run')
  );
}

function changeOf(step: Step): Change {
  const verb = gitVerbOf(step);
  const undo = undoOf(step);
  if (undo?.how === 'restore') return { step, paths: undo.targets, mayPutBack: true };
  if (BRINGS_COMMITS.test(verb))
    return { step, paths: [gitFolderOf(step)], mayPutBack: hasOption(step.args, '--abort') };
  if (isPatch(step)) return { step, paths: [verb ? gitFolderOf(step) : step.folder], mayPutBack: true };
  // What other programs print into a file is a log.
  const printed = redirectedWrites(step).filter(({ text }) => verb === 'show' || text !== undefined);
  const paths = [...writesOf(step), ...printed].map(({ path }) => path);
  return { step, paths, mayPutBack: verb === 'show' || COPIES.test(step.program) || EDITS_IN_PLACE.test(step.program) };
}

function isSameCommand(one: Step, other: Step): boolean {
  return one.program === other.program && one.args.join(' ') === other.args.join(' ');
}

/** Whether `back` copies from the place to which an earlier step copied the file. */
function returnsCopy(back: Step, path: string, earlier: Change[]): boolean {
  const endsOf = (step: Step): (string | undefined)[] =>
    COPIES.test(step.program) ? step.args.slice(-2).map((word) => fileAt(step, word)) : [];
  const [copy] = endsOf(back);
  return earlier.some(({ step, paths }) => {
    const [from, to] = endsOf(step);
    return from === path && copy !== undefined && (to === copy || paths.includes(copy));
  });
}

/** Nothing if `next` only goes on with the work: a new output in the place of an old one, or a patch to other files. */
function returnBy(next: Step, first: Step, path: string, earlier: Change[]): 'exact' | 'inexact' | undefined {
  const write = writesOf(first).find((own) => own.path === path);
  if (isPatch(next))
    return isPatch(first) || undoOf(first) || hasOption(next.args, '-R', '--reverse') ? 'inexact' : undefined;
  if (next.program !== 'git') {
    if (returnsCopy(next, path, earlier)) return 'exact';
    return write?.change === 'deleted' ? undefined : 'inexact';
  }
  // Git leaves a new file alone, and only an edit in place shows that the file was there.
  return undoOf(next)?.targets.includes(path) || EDITS_IN_PLACE.test(first.program) ? 'exact' : 'inexact';
}

/** A swap is a change whose next one gives the file the form in which the line leaves it. */
export function swapsIn(steps: Step[], fates: Map<Step, Fate>): Swap[] {
  const changes = steps.filter((step) => fates.get(step)?.endings.includes('ok')).map(changeOf);
  const putBack = changes.filter(({ step, mayPutBack }) => mayPutBack && fates.get(step)?.ran);
  if (putBack.length === 0) return [];
  const named = putBack.flatMap(({ paths }) => paths);
  return changes.flatMap(({ step, paths }, index) => {
    const script = isInline(step) ? [...step.args, step.input?.text].join(' ') : '';
    const changed = script ? named.filter((path) => script.includes(nameOf(path))) : paths;
    return changed.flatMap((path): Swap[] => {
      const reaches = (later: Change, at: number): boolean =>
        at > index && later.paths.some((own) => pathWithin(own, `${path}/`) !== undefined);
      const [next, last] = [changes.find(reaches), changes.findLast(reaches)];
      if (!next || !last || !putBack.includes(next)) return [];
      if (!isSameCommand(next.step, last.step) || isSameCommand(step, last.step)) return [];
      const during = steps.slice(steps.indexOf(step), steps.indexOf(next.step) + 1);
      const how = returnBy(next.step, step, path, changes.slice(0, index + 1));
      return how && !during.some((own) => KEEPS_WORK.test(gitVerbOf(own)))
        ? [{ path, steps: during, exact: how === 'exact' }]
        : [];
    });
  });
}

/** Whether a check saw swapped files. Undefined if the line does not tell, and an earlier call may have swapped some. */
export function ranSwapped(check: Step, steps: Step[], swaps: Swap[]): boolean | undefined {
  if (swaps.some((swap) => swap.steps.includes(check))) return true;
  const restores = steps.slice(0, steps.indexOf(check)).map(undoOf);
  return restores.some((undo) => undo?.how === 'restore' && !undo.borrowed) ? false : undefined;
}
