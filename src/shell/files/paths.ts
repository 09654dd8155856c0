import { fileAt } from '../syntax/scope.ts';
import type { Step } from '../syntax/step.ts';

/** The files that the words name for certain. */
export function filesAmong(step: Step, words: string[]): string[] {
  return words.flatMap((word) => (step.unexpanded.has(word) || /[*\n]/.test(word) ? [] : (fileAt(step, word) ?? [])));
}

const SWITCH_OR_PATH =
  /^-(?:path|literalpath|filepath|destination|newname|force|fo|recurse|r|raw|append|nonewline|wait|confirm:.*)$/i;

/** `/s` in `rd /s`, which PowerShell's aliases share with cmd. */
const CMD_SWITCH = /^\/\/?-?[a-z](?::.*)?$/i;

/** A PowerShell cmdlet's operands, with those given by `-Path` or `-Destination`. */
export function cmdletPaths(args: string[]): string[] {
  return args
    .filter((word, index) => {
      const before = args[index - 1] ?? '';
      return (
        !word.startsWith('-') && !CMD_SWITCH.test(word) && (!before.startsWith('-') || SWITCH_OR_PATH.test(before))
      );
    })
    .flatMap((word) => word.split(',').filter(Boolean));
}
