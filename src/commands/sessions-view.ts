import { basename } from 'node:path';
import stringWidth from 'fast-string-width';
import { dateOn, hourOf, isSameDay } from '../brief/notation.ts';
import { hostNamed } from '../hosts/list.ts';
import type { Clock } from '../runtime/clock.ts';
import type { SessionOverview } from '../session/overview.ts';
import { shortIdOf } from '../session/session.ts';
import { fitted } from '../terminal/layout.ts';
import { paint } from '../terminal/print.ts';
import { columnsOf, wrapIn } from '../terminal/width.ts';
import { clipStart } from '../text/clip.ts';
import { listSome } from '../text/phrases.ts';
import { oneLine } from '../text/printable.ts';

const USUAL_WIDTH = 80;
const MOST_PULL_REQUESTS = 6;

function datesOf({ startedAt, lastAt, modifiedAt }: SessionOverview, clock: Clock): string {
  const now = clock.now();
  const day = (at: number): string => (isSameDay(clock, at, now) ? 'today' : dateOn(clock, at, now));
  const until = lastAt ?? modifiedAt;
  const from = startedAt ?? until;
  if (!isSameDay(clock, from, until)) return `${day(from)} to ${day(until)} ${hourOf(clock, until)}`;
  return `${day(until)} ${[...new Set([hourOf(clock, from), hourOf(clock, until)])].join('-')}`;
}

/** `root` is the work tree that the list is for, if it is not for all projects. */
function whereOf({ project, workTree = project, branch }: SessionOverview, root: string | undefined): string[] {
  const name = root ? basename(workTree) : workTree;
  const tree = workTree === root || name === branch ? [] : [`in ${name}`];
  return [...(branch ? [branch] : []), ...tree];
}

/** Indented lines, on which each part stays whole. */
function packed(parts: string[], columns: number): string[] {
  const lines: string[] = [];
  for (const part of parts.map((text) => `  ${oneLine(text)}`)) {
    const longer = `${lines.at(-1)}${part}`;
    if (lines.length > 0 && stringWidth(longer) <= columns) lines[lines.length - 1] = longer;
    else lines.push(stringWidth(part) <= columns ? part : `  ${clipStart(part, columns - 2)}`);
  }
  return lines;
}

/** Two lines for each: the short id, when and what, then the whole id and where. What does not fit beside the id takes a third. */
export function sessionLines(sessions: SessionOverview[], root: string | undefined, clock: Clock): string[] {
  const columns = columnsOf() ?? USUAL_WIDTH;
  const lines = sessions.flatMap((session) => {
    const { id, host, live, title, firstRequest, request, continues, pullRequests = [] } = session;
    const dates = `${datesOf(session, clock)}${live ? ', live' : ''}`;
    const about = title ?? firstRequest ?? request ?? (session.workTree ? '(no request)' : '');
    const name = `${host} ${id}`;
    const pulls = pullRequests.length ? [`PR ${listSome(pullRequests, MOST_PULL_REQUESTS)}`] : [];
    const link = continues ? [`continues ${shortIdOf({ id: continues })}`] : [];
    const short = oneLine(shortIdOf(session));
    const details = packed([name, ...whereOf(session, root), ...pulls, ...link], columns);
    return [
      `${paint('yellow', short)}  ${paint(live ? 'green' : 'cyan', dates)}  ${paint('bold', fitted(about, short.length + dates.length + 4, columns))}`.trimEnd(),
      ...details.map((line) => paint('dim', line)),
    ];
  });
  const resumes = [...new Set(sessions.map(({ host }) => host))].map(
    (host) => `\`${hostNamed(host)?.resumeCommand}ID\``,
  );
  return [...lines, '', ...wrapIn(columns, `To go on with one, by its whole id: ${resumes.join(', ')}.`, 0)];
}
