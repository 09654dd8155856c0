// A report is made to be published, and the path of a home folder gives a person's name away.

import type { Situation } from '../progress/situation.ts';
import { pathWithin } from '../text/paths.ts';
import { literalPattern } from '../text/patterns.ts';

const HOME = /^(?:(?:[A-Za-z]:|\/mnt\/[a-z]|\/[a-z])?\/Users|(?:\/var|\/usr)?\/home)\/[^/]+|^\/root(?=\/|$)/;
const STARTS = String.raw`(?:(?<![\w.~/\\-])|(?<=file:\/\/|\s-[A-Za-z]))`;
const ENDS = String.raw`(?![\w-]|\.\w)`;

/** Windows has either kind of slash. Git Bash writes `C:` as `/c`, and swallows a backslash that is not quoted. */
function spellingsOf(path: string): string {
  if (!/^[A-Za-z]:/.test(path)) return literalPattern(path);
  const rest = path.slice(2).split('/').map(literalPattern).join(String.raw`(?:/|\\{0,2})`);
  return `(?:${path.charAt(0)}:|/${path.charAt(0)})${rest}`;
}

/** The transcript may come from another machine. A path that only a message has may as well be a web route, so it stays. */
function homesOf({ root, formerRoot = root, home, state }: Situation): string[] {
  const paths = [root, formerRoot, ...state.files.keys(), ...state.checks.map(({ folder }) => folder)];
  const homes = new Set([home, ...paths.flatMap((path) => HOME.exec(path)?.[0] ?? [])]);
  return [...homes].filter(({ length }) => length > 1).sort((a, b) => b.length - a.length);
}

/** Writes a home folder as `~`, and the paths of a project in one from the project's root. */
export function homeHider(situation: Situation): (text: string) => string {
  const { root } = situation;
  const homes = homesOf(situation);
  const rules = homes.flatMap((home): [string, string][] => {
    const cut = home.lastIndexOf('/') + 1;
    const starts = [...home.slice(cut)].map((_, index) => literalPattern(home.slice(cut, cut + index + 1)));
    return [
      [`${STARTS}${spellingsOf(home)}${ENDS}`, '~'],
      // A line may have been cut in the middle of the name.
      [`${STARTS}${spellingsOf(home.slice(0, cut))}(?:${starts.join('|')})…`, '…'],
      // Hosts name their folder for a project after its path.
      [String.raw`(?<=[/\\])${home.replace(/[^A-Za-z\d]/g, '-')}(?=-)`, '…'],
    ];
  });
  if (homes.some((home) => pathWithin(home, root)))
    rules.unshift([String.raw`${STARTS}${spellingsOf(root)}(?:/|\\{1,2})(?=[\w.])`, '']);
  const patterns = rules.map(([source, shown]) => [new RegExp(source, /^\w:/.test(root) ? 'gi' : 'g'), shown] as const);
  return (text) => patterns.reduce((rest, [pattern, shown]) => rest.replace(pattern, shown), text);
}
