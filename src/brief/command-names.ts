// Long commands, cut so that what tells them apart stays.
import { wordsIn } from '../shell/lessons/forms.ts';

const SHORT = 60;
const LONG_PATH = 32;
const MOST_PATHS = 2;

function isPath(word: string): boolean {
  return /^[\w.~/@-][^\s=]*\/[^\s=]*$/.test(word) && !word.includes('://');
}

function withGaps(words: string[], separator: string): string {
  return words.filter((word, index) => word !== '…' || words[index - 1] !== '…').join(separator);
}

/** The end of a path says most. */
function endOf(path: string): string {
  const end = /[^/]+(?:\/\.\.\.|\/)?$/.exec(path)?.[0] ?? path;
  return path.length > LONG_PATH && end.length < path.length - 2 ? `…/${end}` : path;
}

/** The program and its options stay. Of many paths, so do the first ones, and those that no `other` command has. */
export function shortCommand(command: string, others: string[] = []): string {
  if (command.length <= SHORT) return command;
  const words = wordsIn(command).filter(
    (word) => !/^(?:-v+|-q|--verbose|--quiet|-count=1|--no-color|--reporter=.*)$/.test(word),
  );
  const paths = words.slice(1).filter(isPath);
  const shared = new Set(others.filter((other) => other !== command).flatMap(wordsIn));
  const kept = paths.toSorted((a, b) => Number(shared.has(a)) - Number(shared.has(b))).slice(0, MOST_PATHS);
  const isTwin = (path: string): boolean => [...shared].some((word) => word !== path && endOf(word) === endOf(path));
  const shown = words.map((word) =>
    !paths.includes(word) ? word : !kept.includes(word) ? '…' : isTwin(word) ? word : endOf(word),
  );
  return withGaps(shown, ' ');
}

/** A long command, without the stretches that it has in common with `other`, which is shown beside it. */
export function differenceOf(command: string, other: string): string {
  if (command.length <= SHORT) return command;
  const shared = new Set(wordsIn(other));
  const parts = new Set(other.split(/[\s,]/));
  const shown = wordsIn(command).map((word, index) => {
    if (index > 2 && shared.has(word)) return '…';
    if (/\s/.test(word)) return word.length > LONG_PATH ? '…' : word;
    return word.includes(',')
      ? withGaps(
          word.split(',').map((part) => (parts.has(part) ? '…' : part)),
          ',',
        )
      : word;
  });
  return withGaps(shown, ' ');
}
