// What the disk says of a session's checks, where the transcript could only guess.

import { join } from 'node:path';
import { rootAt } from '../disk/project.ts';
import { expandHome, realPathOf } from '../disk/real-path.ts';
import { readTextFile } from '../disk/text-file.ts';
import type { RefMove } from '../progress/history.ts';
import { standingChecks } from '../record/checks.ts';
import type { EntryOf } from '../record/entry.ts';
import { type FileState, isOnAnotherBranch } from '../record/files.ts';
import type { SessionState } from '../record/session-state.ts';
import { coverageOf } from '../shell/checks/coverage.ts';
import { spansPackages } from '../shell/checks/read-check.ts';
import { parseLine } from '../shell/syntax/parse-line.ts';
import { asObject, asString, parseJson } from '../text/json.ts';
import { pathWithin, resolvePath } from '../text/paths.ts';

type Check = EntryOf<'check'>;

export const TOP_LEVEL = /^(?:\$\(git rev-parse --show-toplevel\)|`git rev-parse --show-toplevel`)(?=$|\/[^$`]*$)/;

/** Works out the one computed folder that the disk can tell. */
function placed(check: Check): Check {
  const { folder, computedFolder = '' } = check;
  if (!TOP_LEVEL.test(computedFolder)) return check;
  // The root may be spelt another way than the transcript spells the folder.
  const depth = pathWithin(rootAt(expandHome(folder)), realPathOf(expandHome(folder)))?.split('/').length ?? 0;
  const path = `${'../'.repeat(depth)}.${computedFolder.replace(TOP_LEVEL, '')}`;
  return { ...check, folder: resolvePath(folder, path), computedFolder: undefined };
}

const CHOOSES_PACKAGE =
  /(?<=^npm\b.*) (?:-w|--workspace|--prefix)[ =](\S+)|(?<=^(?:pnpm|yarn)\b.*) (?:-F|--filter|-C|--dir|--cwd)[ =](\S+)/g;

function manifestIn(folder: string): Record<string, unknown> {
  const manifest = readTextFile(join(expandHome(folder), 'package.json'));
  return 'text' in manifest ? asObject(parseJson(manifest.text)) : {};
}

/** `npm test -w api` is `npm test` in that package's folder. It is put there only if other checks ran there. */
function inOwnPackage(check: Check, folders: string[]): Check {
  const [choice, other] = check.command.replace(/ -- .*/, '').matchAll(CHOOSES_PACKAGE);
  const name = choice?.[1] ?? choice?.[2];
  if (!choice || !name || other) return check;
  const folder = folders.find(
    (own) =>
      pathWithin(check.folder, own) && (own === resolvePath(check.folder, name) || manifestIn(own).name === name),
  );
  return folder ? { ...check, folder, command: check.command.replace(choice[0], '') } : check;
}

/** npm goes on after a workspace has failed, and ends with the last one's summary. */
function runsWorkspaces({ command, folder }: Check): boolean {
  const { runner, others } = coverageOf(command);
  if (!runner.startsWith('npm ') || others.some((word) => /^(?:-w|--workspace|--prefix)\b/.test(word))) return false;
  const scripts = asObject(manifestIn(folder).scripts);
  const line = asString(scripts[runner.slice('npm '.length)]) ?? '';
  const steps = parseLine({ line, folder, dialect: 'posix' })?.steps ?? [];
  return steps.some((step) => step.program === 'npm' && spansPackages(step));
}

/** Someone brought the stash back by hand, or a script began the work anew, before the check ran. */
function wentOnSinceStash({ stashedSince, at, startedAt = at }: Check, changeTimes: number[]): boolean {
  return stashedSince !== undefined && changeTimes.some((time) => time > stashedSince && time <= startedAt);
}

/** `changeTimes` are those of the files that git calls uncommitted. */
export function judgeChecks(checks: Check[], changeTimes: number[]): Check[] {
  const folders = [...new Set(checks.map(({ folder }) => folder))];
  const judged = checks
    .map((check) => inOwnPackage(placed(check), folders))
    .map((check): Check => {
      const own = wentOnSinceStash(check, changeTimes) ? { ...check, stashed: undefined } : check;
      return own.outcome === 'ok' && own.seenThrough && runsWorkspaces(own) ? { ...own, outcome: 'unknown' } : own;
    });
  return standingChecks(judged);
}

/**
 * Marks the checks that ran on a branch which was left with their code on it. The transcript cannot show a switch that
 * the user or a later session made, but git's log does. `moves` has the newest first.
 */
export function placeChecks(
  { checks, actions }: SessionState,
  files: FileState[],
  moves: RefMove[],
  isInTree: (folder: string) => boolean,
): Check[] {
  const editedAt = Math.min(...files.filter(isOnAnotherBranch).map(({ firstChangedAt = 0 }) => firstChangedAt));
  const switches = moves.flatMap(({ ref, reason, at }) => {
    const from = ref === 'HEAD' && /^checkout: moving from (\S+) to /.exec(reason)?.[1];
    return from ? { from, at } : [];
  });
  return checks.map((check) => {
    const from = switches.findLast(({ at }) => at > check.at)?.from;
    const isLeft =
      check.at > editedAt && isInTree(check.folder) && actions.some(({ heldBy }) => from && heldBy === from);
    return isLeft ? { ...check, otherBranch: check.otherBranch ?? from } : check;
  });
}
