// The earlier work that a command line takes back.
import { resolvePath } from '../text/paths.ts';
import { wordSet } from '../text/word-set.ts';
import { actionOf } from './actions/recognise.ts';
import { checkOf } from './checks/recognise.ts';
import { redirectedWrites, writesOf } from './files/writes.ts';
import type { Output } from './outcome/output.ts';
import { outcomeOf } from './outcome/settle.ts';
import type { Fate } from './outcome/trace.ts';
import { hasOption, operandsOf, valuesOf } from './syntax/arguments.ts';
import { isRehearsal } from './syntax/command-table.ts';
import { gitFolderOf, gitWords, nameParts, scriptFileOf, tasksOf } from './syntax/scripts.ts';
import type { Step } from './syntax/step.ts';

/** A branch was moved back by so many commits, or to the one with this hash. */
export interface Reset {
  commits?: number;
  to?: string;
}

export interface Undo {
  how: 'restore' | 'clean' | 'stash' | 'unstash' | 'untag' | 'rollback';
  folder: string;
  /** The files and folders that it covers, or the names of the tags. */
  targets: string[];
  /** A stash took new files too. */
  untracked?: boolean;
  /** The files were restored from another commit than HEAD. */
  borrowed?: boolean;
}

export interface Undoing {
  reset?: Reset;
  /** `early` says that the line went on to do more work of the kind that was taken back, or to check borrowed files. */
  undos?: (Undo & { early: boolean })[];
}

const VALUED = wordSet('-m --message -s --source -e --exclude');
const ROLLBACK =
  /\b(?:migrat(?:e|ions?)|alembic|goose|dbmate|liquibase|flyway)\b.* (?:down|downgrade|undo|revert|rollback|zero)\b|\b(?:db|database|ecto) (?:rollback|downgrade)\b|\brollback (?:db|database|migrations?)\b/;
const NO_EXTRAS = { checks: [], actions: [] };
const NOTHING_DONE = /^(?:fatal|error): |^No local changes to save/m;

/** Whether a migration's command goes backwards. */
export function isRollback(command: string): boolean {
  return ROLLBACK.test(nameParts(command.slice(0, 300)).join(' '));
}

export function mayUndo(step: Step): boolean {
  return resetOf(step) !== undefined || undoOf(step) !== undefined;
}

export function undoingIn(steps: Step[], folder: string, output: Output, fates: Map<Step, Fate>): Undoing {
  const undos = steps.flatMap((step, index) => {
    const undo = undoOf(step);
    if (!undo || step.adrift || !tookEffect(undo, fates.get(step), output.sectionOf(step).text)) return [];
    const opensChecks = undo.borrowed && steps.findIndex((other) => checkOf(other, NO_EXTRAS)) > index;
    return { ...undo, early: opensChecks || steps.slice(index + 1).some((later) => redoes(undo, later)) };
  });
  return { reset: resetIn(steps, folder, fates), undos: undos.length ? undos : undefined };
}

function tookEffect({ how }: Undo, fate: Fate | undefined, printed: string): boolean {
  const outcome = outcomeOf(fate);
  // A stash that comes back with conflicts has come back.
  if (how === 'unstash')
    return Boolean(fate?.endings.length) && !/would be overwritten|^No stash entries/m.test(printed);
  if (how === 'rollback') return outcome === 'ok';
  if (how === 'stash' && /^Saved working directory/m.test(printed)) return true;
  if (outcome === 'ok') return how !== 'stash' || !NOTHING_DONE.test(printed);
  return outcome === 'unknown' && Boolean(fate?.ran) && !NOTHING_DONE.test(printed);
}

function redoes({ how }: Undo, step: Step): boolean {
  if (how !== 'untag' && how !== 'rollback') return writesOf(step).length + redirectedWrites(step).length > 0;
  return !undoOf(step) && actionOf(step, NO_EXTRAS)?.kind === (how === 'untag' ? 'tag' : 'migration');
}

export function undoOf(step: Step): Undo | undefined {
  const undo = step.program === 'git' ? gitUndo(step) : rollbackOf(step);
  return undo && !isRehearsal(step) ? undo : undefined;
}

function rollbackOf(step: Step): Undo | undefined {
  const { path, args, folder } = step;
  if (!/down|undo|revert|rollback|zero/i.test(`${path} ${args.slice(0, 8).join(' ')}`)) return undefined;
  const named = [...tasksOf(step), scriptFileOf(step) ?? ''].join(' ');
  const rollsBack =
    isRollback(named) || (isRollback([path, ...args].join(' ')) && actionOf(step, NO_EXTRAS)?.kind === 'migration');
  return rollsBack ? { how: 'rollback', folder, targets: [] } : undefined;
}

function gitUndo(step: Step): Undo | undefined {
  const [verb, ...args] = gitWords(step.args);
  if (!/^(?:restore|checkout|reset|clean|stash|tag)$/.test(verb ?? '')) return undefined;
  const folder = gitFolderOf(step);
  const operands = operandsOf(args, VALUED);
  const has = (letter: string, name: string): boolean =>
    hasOption(args, name) || args.some((word) => /^-[a-zA-Z]+$/.test(word) && word.includes(letter));
  const of = (how: Undo['how'], words: string[]): Undo => ({
    how,
    folder,
    targets: (words.length ? words : ['.']).flatMap((word) =>
      step.unexpanded.has(word) ? [] : resolvePath(folder, word),
    ),
  });
  const restoring = (words: string[], source = 'HEAD'): Undo => ({
    ...of('restore', words),
    borrowed: !/^(?:HEAD|@)$/.test(source) || undefined,
  });
  if (has('p', '--patch') || hasOption(args, '--ours', '--theirs')) return undefined;
  switch (verb) {
    case 'tag':
      return has('d', '--delete') ? { how: 'untag', folder, targets: operands } : undefined;
    case 'reset':
      return hasOption(args, '--hard') ? of('restore', []) : undefined;
    case 'clean':
      return has('f', '--force') && !has('n', '--dry-run') && !has('X', '-X') ? of('clean', operands) : undefined;
    case 'restore':
      return operands.length && (!has('S', '--staged') || has('W', '--worktree'))
        ? restoring(operands, valuesOf(args, '-s', '--source')[0])
        : undefined;
    case 'checkout': {
      const paths = checkedOutPaths(args, operands);
      if (paths.length) return restoring(paths, operands.length > paths.length ? operands[0] : undefined);
      return has('f', '--force') ? of('restore', []) : undefined;
    }
    default: {
      const [action = 'push', ...rest] = args[0]?.startsWith('-') ? ['push', ...operands] : operands;
      if (/^(?:pop|apply|branch)$/.test(action)) return { how: 'unstash', folder, targets: [] };
      // `--keep-index` leaves the staged work where it is.
      if ((action !== 'push' && action !== 'save') || has('k', '--keep-index')) return undefined;
      const untracked = has('u', '--include-untracked') || has('a', '--all') || undefined;
      return { ...of('stash', action === 'push' ? rest : []), untracked };
    }
  }
}

/** Without `--`, a first operand counts only if it looks more like a file than like a branch. */
function checkedOutPaths(args: string[], operands: string[]): string[] {
  if (args.includes('--')) return args.slice(args.indexOf('--') + 1);
  if (hasOption(args, '-b', '-B', '-t', '--track', '--orphan', '--detach')) return [];
  return /^\.|\/$|\.[a-wyz]\w{0,5}$/i.test(operands[0] ?? '') ? operands : operands.slice(1);
}

/** Where a `git reset` moves the branch, if the line says. One that names paths moves nothing. */
function resetOf({ program, args }: Step): Reset | undefined {
  const [verb, ...rest] = program === 'git' ? gitWords(args) : [];
  const [target = '', ...paths] = verb === 'reset' && !rest.includes('--') ? operandsOf(rest) : [];
  if (paths.length > 0) return undefined;
  const [, carets, number] = /^(?:HEAD|@)(?:([~^]+)|~(\d{1,3}))$/.exec(target) ?? [];
  if (carets || number) return { commits: carets?.length ?? Number(number) };
  return /^[0-9a-f]{7,40}$/.test(target) ? { to: target } : undefined;
}

/** The reset that the line ran in `folder` before it made any commit. */
function resetIn(steps: Step[], folder: string, fates: Map<Step, Fate>): Reset | undefined {
  const step = steps.find((one) => resetOf(one) || (one.program === 'git' && gitWords(one.args)[0] === 'commit'));
  return step && !step.adrift && gitFolderOf(step) === folder && outcomeOf(fates.get(step)) === 'ok'
    ? resetOf(step)
    : undefined;
}
