import stringWidth from 'fast-string-width';
import { wrapAnsi } from 'fast-wrap-ansi';
import { dateOn, hourOf, pathOf, timeOn } from '../brief/notation.ts';
import { describeEntry } from '../log/describe.ts';
import type { LocatedMatch } from '../log/rank.ts';
import type { LocatedEntry } from '../log/read.ts';
import type { Hit } from '../log/search.ts';
import type { Clock } from '../runtime/clock.ts';
import { keyOf, nameOfSession, resumeCommandOf, shortIdOf } from '../session/session.ts';
import { fitted } from '../terminal/layout.ts';
import { paint } from '../terminal/print.ts';
import { columnsOf } from '../terminal/width.ts';
import { clip } from '../text/clip.ts';
import { groupBy } from '../text/groups.ts';
import { oneLine, printable } from '../text/printable.ts';

const INDENT = '      ';
const LONGEST_PROJECT_LINE = 300;

export interface View {
  clock: Clock;
  /** The lines are from all over the project, so each has its date, and none is long. */
  isProject: boolean;
  namesSessions: boolean;
}

type Item = Pick<Hit, 'at' | 'agentId' | 'kind' | 'origin'>;

function timeIn({ clock, isProject }: View, at: number): string {
  return isProject ? `${dateOn(clock, at, clock.now())} ${hourOf(clock, at)}` : timeOn(clock, at, clock.now());
}

/** Gives each item its time and kind, in columns. */
function leadsFor(items: Item[], view: View): (item: Item) => string {
  const width = items.reduce((widest, { at }) => Math.max(widest, timeIn(view, at).length), 0);
  return ({ at, agentId, kind, origin }) => {
    // What a subagent is told comes from its parent, and not from a person.
    const label = kind === 'user' && agentId ? 'parent' : (origin?.kind ?? kind);
    const time = paint('dim', timeIn(view, at).padStart(width));
    return `${time} ${paint(label === 'user' ? 'bold' : 'cyan', label.padEnd(10))} ${agentId ? paint('dim', '(subagent) ') : ''}`;
  };
}

/** On a terminal, `text` is broken between words, and `indent` starts its further lines. A pipe gets it whole. */
function hanging(lead: string, text: string, indent: string): string {
  const columns = columnsOf();
  if (!columns || stringWidth(lead + text) <= columns) return lead + text;
  const rowsOf = (rest: string, before: string, hard: boolean): string[] =>
    wrapAnsi(rest, Math.max(20, columns - stringWidth(before)), { hard }).split('\n');
  const [start = ''] = rowsOf(text, lead, lead === indent);
  // A long path or address starts a line of its own, where it is less likely to be broken.
  const first = stringWidth(lead + start) <= columns && text.startsWith(start) ? start : '';
  const rest = rowsOf(text.slice(first.length), indent, true).map((row) => indent + row);
  return [...(first || lead !== indent ? [(lead + first).trimEnd()] : []), ...rest].join('\n');
}

/** Sessions that ran side by side are kept apart, and the one that was at work last comes last. */
export function entryLines(entries: LocatedEntry[], view: View): string[] {
  const leadOf = leadsFor(
    entries.map(({ entry }) => entry),
    view,
  );
  const linesOf = ({ entry, place }: LocatedEntry): string[] => {
    const whole = describeEntry(place, entry);
    const [first = '', ...rest] = (
      view.isProject ? clip(oneLine(whole), LONGEST_PROJECT_LINE) : printable(whole)
    ).split('\n');
    const quote = `${INDENT}> `;
    return [
      hanging(leadOf(entry), first, entry.kind === 'user' ? quote : INDENT),
      ...rest.map((line) => hanging(quote, line, quote)),
    ];
  };
  const sessions = [...groupBy(entries, ({ from }) => keyOf(from.session)).values()];
  return sessions.flatMap((own, index) => {
    const name = view.namesSessions && own[0] && paint('bold', oneLine(nameOfSession(own[0].from.session)));
    return [...(name ? [index ? `\n${name}` : name] : []), ...own.flatMap(linesOf)];
  });
}

/** No host resumes a session by the short id that the lines above give. */
export function resumeLines(items: (LocatedEntry | LocatedMatch)[]): string[] {
  const lines = items.map(
    ({ from: { session } }) => `  ${oneLine(shortIdOf(session))}  ${oneLine(resumeCommandOf(session))}`,
  );
  return lines.length > 0 ? ['', 'To resume:', ...new Set(lines)].map((line) => line && paint('dim', line)) : [];
}

export function hitLines(matches: LocatedMatch[], view: View): string[] {
  const leadOf = leadsFor(
    matches.map(({ hit }) => hit),
    view,
  );
  return matches.flatMap(({ hit, from: { session }, place }) => {
    const name = view.namesSessions
      ? `${paint('yellow', oneLine(`${session.host.name} ${shortIdOf(session)}`))}  `
      : '';
    const lead = leadOf(hit) + name;
    const source = hit.kind === 'file' ? pathOf(place, hit.source ?? '') : oneLine(hit.source ?? '');
    const quote = `${INDENT}${hit.kind === 'user' && !hit.agentId ? '>' : '|'} `;
    return [
      hit.kind === 'file' ? hanging(lead, source, INDENT) : (lead + fitted(source, stringWidth(lead))).trimEnd(),
      ...hit.excerpts.map((text) => hanging(quote, text, quote)),
    ];
  });
}
